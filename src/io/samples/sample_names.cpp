#include "io/samples/sample_names.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>
#include <unordered_set>

#include "base/text.hpp"
#include "io/text/cells.hpp"
#include "io/text/row_sample.hpp"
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

/// Without the folder and the endings, if it is the name of a file.
std::string_view stem_of(std::string_view name) {
    std::string_view stem = name;
    for (std::size_t dot = stem.rfind('.'); dot != std::string_view::npos && dot > 0; dot = stem.rfind('.')) {
        if (!is_file_ending(stem.substr(dot + 1))) break;
        stem = stem.substr(0, dot);
    }
    // Only a file's name has a folder: in a name such as 109-33/2 the slash is a letter like any other.
    return stem.size() < name.size() ? stem.substr(stem.find_last_of("/\\") + 1) : name;
}

std::string base_spelling(std::string_view name) {
    return r_spelling(stem_of(name));
}

constexpr std::array spelling_rules = {exact_spelling, r_spelling, base_spelling, loosest_spelling};

using Claims = std::vector<std::pair<std::size_t, std::int64_t>>;

/// Gives each name the sample that it claims, unless that is taken or another name claims it too.
void grant(const Claims& claims, const std::vector<std::string>& names, NameMatches& matches) {
    if (claims.empty()) return;
    std::unordered_set<std::int64_t> barred(matches.samples.begin(), matches.samples.end());
    std::unordered_map<std::int64_t, std::string_view> claimants;
    for (const auto& [k, sample] : claims) {
        if (claimants.emplace(sample, names[k]).first->second != names[k]) barred.insert(sample);
    }
    barred.insert(-1);
    for (const auto& [k, sample] : claims) {
        if (!barred.contains(sample)) matches.samples[k] = sample;
    }
    for (const auto& claimant : claimants) matches.found += barred.contains(claimant.first) ? 0 : 1;
}

/// Finds which of some names stands within a longer one.
class WordIndex {
public:
    explicit WordIndex(const std::vector<std::string>& names) {
        for (std::size_t k = 0; k < names.size(); ++k) {
            const auto [entry, is_new] = places_.emplace(fmt::to_string(fmt::join(name_words(names[k]), ".")), k);
            if (!is_new && entry->second >= 0 && names[entry->second] != names[k]) entry->second = -1;
        }
    }

    /// The name with the most words, or -1 if there is none or a choice. A number counts only where it starts a file's
    /// name, since most names hold some number.
    [[nodiscard]] std::int64_t find_within(std::string_view name) const {
        constexpr std::size_t most_words = 40;
        const std::vector<std::string> words = name_words(name);
        const std::string_view stem = stem_of(name);
        std::int64_t found = -1;
        std::size_t longest = 0;
        for (std::size_t first = words.size() - std::min(words.size(), most_words); first < words.size(); ++first) {
            std::string key;
            for (std::size_t count = 1; first + count <= words.size() && count < words.size(); ++count) {
                key += (count > 1 ? "." : "") + words[first + count - 1];
                const auto entry = places_.find(key);
                if (entry == places_.end() || count < longest) continue;
                if (is_digits(key) && (stem.size() == name.size() || !stem.starts_with(key))) continue;
                found = count > longest || found == entry->second ? entry->second : -1;
                longest = count;
            }
        }
        return found;
    }

private:
    std::unordered_map<std::string, std::int64_t> places_;
};

}  // namespace

std::string loosest_spelling(std::string_view name) {
    // A spreadsheet drops the zeros in front of a number.
    while (name.size() > 1 && name[0] == '0' && is_digits(name.substr(0, 20))) name.remove_prefix(1);
    std::string spelling = lower_case(base_spelling(name));
    std::ranges::replace(spelling, '_', '.');
    return spelling;
}

std::vector<std::string> name_words(std::string_view name) {
    const auto is_upper = [&](std::size_t at) { return name[at] >= 'A' && name[at] <= 'Z'; };
    const auto is_lower = [&](std::size_t at) { return at < name.size() && name[at] >= 'a' && name[at] <= 'z'; };
    if (name.starts_with('X') && is_digits(name.substr(1, 1))) name.remove_prefix(1);  // As R spells 1a.
    std::vector<std::string> words;
    for (std::size_t at = 0, start = 0; at <= name.size(); ++at) {
        const bool is_gap = at == name.size() || (!is_letter(name[at]) && !is_digits(name.substr(at, 1)));
        if (!is_gap && !(is_upper(at) && is_lower(at + 1))) continue;
        if (at > start) words.push_back(lower_case(name.substr(start, at - start)));
        start = is_gap ? at + 1 : at;
    }
    return words;
}

bool is_file_ending(std::string_view word) {
    return is_any_word(word, {"bam", "sam", "cram", "cel", "txt", "tsv", "csv", "tab", "gz"});
}

bool are_row_numbers(std::string_view heading, const std::vector<std::string>& cells) {
    // The last three are what R calls such a column once it has been read back.
    return (kind_of_heading(heading) == Heading::unnamed || is_any_word(heading, {"x", "v1", "...1"})) &&
           counts_rows(cells);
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
    if (matches.found < most) match_within(names, matches);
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
    Claims claims;
    for (std::size_t k = 0; k < names.size(); ++k) {
        if (matches.samples[k] >= 0 || names[k].empty()) continue;
        const auto entry = spellings_[rule].find(spell(names[k]));
        if (entry != spellings_[rule].end()) claims.emplace_back(k, entry->second);
    }
    grant(claims, names, matches);
}

void SampleIndex::match_within(const std::vector<std::string>& names, NameMatches& matches) const {
    // Beside names that match as they are, WT_1_treated is another sample than WT_1. Only a file's name may differ so.
    const bool is_last_resort = matches.found == 0;
    const auto may_hold = [&](const std::string& name) { return is_last_resort || stem_of(name).size() < name.size(); };
    // Samples with a file each are few, and longer lists are genes or cells.
    constexpr std::size_t most_files = 15'000;
    if (std::max(names.size(), names_.size()) > most_files) return;
    const WordIndex given(names), own(names_);
    std::unordered_map<std::string_view, std::int64_t> holders;
    for (std::size_t sample = 0; sample < names_.size(); ++sample) {
        const std::int64_t k = may_hold(names_[sample]) ? given.find_within(names_[sample]) : -1;
        if (k >= 0 && !holders.emplace(names[k], sample).second) holders[names[k]] = -1;
    }
    Claims claims;
    for (std::size_t k = 0; k < names.size(); ++k) {
        if (matches.samples[k] >= 0) continue;
        const auto holder = holders.find(names[k]);
        claims.emplace_back(k, holder != holders.end() ? holder->second
                               : may_hold(names[k])    ? own.find_within(names[k])
                                                       : -1);
    }
    NameMatches widened = matches;
    grant(claims, names, widened);
    if (!is_last_resort || 2 * widened.found >= std::min(count_distinct(names), names_.size()))
        matches = std::move(widened);
}

}  // namespace rewired
