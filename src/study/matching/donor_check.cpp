#include "study/matching/donor_check.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace rewired {
namespace {

constexpr std::array donor_words = {"donor",     "patient", "subject", "individual", "participant", "person",
                                    "volunteer", "animal",  "mouse",   "rat",        "pair",        "twin",
                                    "indiv",     "ind",     "subj",    "pt"};
constexpr std::array identifier_words = {"",     "id",   "ids",     "no",    "nr",         "num", "number",
                                         "name", "code", "barcode", "label", "identifier", "idch"};

std::string letters_of(const std::string& text) {
    std::string letters = lower_case(text);
    std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
    return letters;
}

/// True for `Patient ID` and `donor_7`, but not for `donor_age`.
bool names_donors(const std::string& text) {
    const std::string letters = letters_of(text);
    return std::ranges::any_of(donor_words, [&](std::string_view word) {
        if (!letters.starts_with(word)) return false;
        const std::string_view rest = std::string_view(letters).substr(word.size());
        return rest == "ch" || std::ranges::find(identifier_words, rest) != identifier_words.end();
    });
}

}  // namespace

void check_for_donors(const SampleColumn& column, const std::string& origin, const Condition& condition,
                      std::vector<std::string>& notes) {
    constexpr double most_repeats = 0.1;
    if (!names_donors(column.name)) return;
    const std::vector<int> values = condition.values();
    std::map<std::string, std::set<int>> donors;
    std::int64_t samples = 0;
    bool are_pairs = true;
    for (std::size_t sample = 0; sample < values.size(); ++sample) {
        if (column.cells[sample].empty()) continue;
        ++samples;
        are_pairs = donors[column.cells[sample]].insert(values[sample]).second && are_pairs;
    }
    const std::int64_t repeats = samples - std::ssize(donors);
    if (repeats == 0 || donors.size() < 2) return;
    const std::string finding = fmt::format("column '{}' of {} holds {} for {}", column.name, origin,
                                            count_of(std::ssize(donors), "donor"), count_of(samples, "sample"));
    if (1.0 * repeats / values.size() < most_repeats) {
        notes.push_back(
            fmt::format("The {}. So few repeats were taken as independent; --unit ties them together.", finding));
        return;
    }
    refuse(
        "{}. Samples of one donor are not independent, and counting them so makes false edges. Add --{} '{}', or "
        "--unit none if they really are independent",
        finding, are_pairs ? "paired" : "unit", column.name);
}

}  // namespace rewired
