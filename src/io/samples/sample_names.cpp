#include "io/samples/sample_names.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <unordered_set>

#include "base/text.hpp"
#include "io/text/cells.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

bool is_letter(unsigned char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte >= 0x80;
}

std::string exact_spelling(std::string_view name) {
    return std::string(name);
}

std::string r_spelling(std::string_view name) {
    const bool starts_well = !name.empty() && (is_letter(name[0]) || (name[0] == '.' && !is_digits(name.substr(1, 1))));
    std::string spelling = starts_well ? "" : "X";
    for (const char byte : name)
        spelling += is_letter(byte) || (byte >= '0' && byte <= '9') || byte == '_' ? byte : '.';
    return spelling;
}

std::string base_spelling(std::string_view name) {
    constexpr auto endings =
        std::to_array<std::string_view>({".tsv",         ".csv",    ".results", ".genes", ".htseq",         "_counts",
                                         ".count",       "_quant",  ".gz",      ".bam",   ".sam",           ".cram",
                                         ".cel",         ".txt",    ".tab",     ".out",   ".sortedbycoord", "aligned",
                                         "readspergene", ".sorted", "_sorted",  ".sort",  ".markdup",       ".dedup",
                                         ".counts",      ".",       "_"});
    const std::string lower = lower_case(name);
    std::string_view stem = lower;
    for (bool shortened = true; shortened;) {
        const auto ending = std::ranges::find_if(endings, [&](std::string_view end) { return stem.ends_with(end); });
        shortened = ending != endings.end() && ending->size() < stem.size();
        if (shortened) stem.remove_suffix(ending->size());
    }
    // Only a file's name has a folder: in a name such as 109-33/2 the slash is a letter like any other.
    const std::size_t start = stem.size() < name.size() ? stem.find_last_of("/\\") + 1 : 0;
    return r_spelling(name.substr(start, stem.size() - start));
}

constexpr std::array spelling_rules = {exact_spelling, r_spelling, base_spelling, loosest_spelling};

}  // namespace

std::string loosest_spelling(std::string_view name) {
    // A spreadsheet drops the zeros in front of a number.
    while (name.size() > 1 && name[0] == '0' && is_digits(name.substr(0, 20))) name.remove_prefix(1);
    std::string spelling = lower_case(base_spelling(name));
    std::ranges::replace(spelling, '_', '.');
    return spelling;
}

bool could_name_samples(std::string_view heading, const std::vector<std::string>& cells) {
    const Heading kind = kind_of_heading(heading);
    if (kind == Heading::sample_identifier || kind == Heading::identifier) return true;
    const std::span first(cells.data(), std::min<std::size_t>(cells.size(), 64));
    const auto is_measurement = [](const std::string& cell) {
        return cell.size() > 5 && !is_digits(cell) && as_number(cell);
    };
    const std::unordered_set<std::string_view> distinct(first.begin(), first.end());
    return 16 * distinct.size() > first.size() && 2 * std::ranges::count_if(first, is_measurement) < first.size();
}

NameMatches SampleIndex::match_exactly(const std::vector<std::string>& names) {
    NameMatches matches{.samples = std::vector<std::int64_t>(names.size(), -1)};
    apply_rule(0, names, matches);
    matches.exact = matches.found;
    return matches;
}

NameMatches SampleIndex::match(const std::vector<std::string>& names) {
    NameMatches matches = match_exactly(names);
    const std::int64_t most = std::min(names.size(), names_.size());
    for (std::size_t rule = 1; rule < spelling_rules.size() && matches.found < most; ++rule) {
        apply_rule(rule, names, matches);
    }
    return matches;
}

void SampleIndex::apply_rule(std::size_t rule, const std::vector<std::string>& names, NameMatches& matches) {
    const auto spell = spelling_rules[rule];
    if (rule == spellings_.size()) {
        auto& spellings = spellings_.emplace_back();
        for (std::size_t sample = 0; sample < names_.size(); ++sample) {
            const auto [entry, is_new] = spellings.emplace(spell(names_[sample]), sample);
            if (!is_new && names_[entry->second < 0 ? sample : entry->second] != names_[sample]) entry->second = -1;
        }
    }
    std::unordered_set<std::int64_t> barred(matches.samples.begin(), matches.samples.end());
    std::unordered_map<std::int64_t, std::string_view> claimants;
    std::vector<std::pair<std::size_t, std::int64_t>> claims;
    for (std::size_t k = 0; k < names.size(); ++k) {
        if (matches.samples[k] >= 0 || names[k].empty()) continue;
        const auto entry = spellings_[rule].find(spell(names[k]));
        if (entry == spellings_[rule].end()) continue;
        claims.emplace_back(k, entry->second);
        if (claimants.emplace(entry->second, names[k]).first->second != names[k]) barred.insert(entry->second);
    }
    barred.insert(-1);
    for (const auto& [k, sample] : claims) {
        if (!barred.contains(sample)) matches.samples[k] = sample;
    }
    for (const auto& claimant : claimants) matches.found += barred.contains(claimant.first) ? 0 : 1;
}

}  // namespace rewired
