#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace rewired {

/// What is left of a sample's name under the loosest rule of `SampleIndex`.
std::string loosest_spelling(std::string_view name);

/// The words of a name in lower case. They end at punctuation, and before a capitalised word as in S1Aligned.
std::vector<std::string> name_words(std::string_view name);

/// Such as "bam" or "gz".
bool is_file_ending(std::string_view word);

/// Whether a column is the row numbers that R or pandas wrote.
bool are_row_numbers(std::string_view heading, const std::vector<std::string>& cells);

/// False for a column of measurements or of a few labels, which is not worth comparing in every spelling.
bool could_name_samples(std::string_view heading, const std::vector<std::string>& cells);

struct NameMatches {
    /// For each name that was looked up, its sample, or -1.
    std::vector<std::int64_t> samples;
    /// How many different samples were found, and how many of those by their exact name.
    std::int64_t found = 0;
    std::int64_t exact = 0;
};

/// Finds samples by name: exactly, then as R's `make.names` spells them, then without regard to letter case,
/// punctuation and a file's folder and ending, and last as whole words within a longer name. A looser rule applies
/// only to the samples that are left, and only where it leaves no choice.
class SampleIndex {
public:
    /// The names must outlive the index.
    explicit SampleIndex(const std::vector<std::string>& names) : names_(names) {}

    NameMatches match_exactly(const std::vector<std::string>& names);
    NameMatches match(const std::vector<std::string>& names);

private:
    void apply_rule(std::size_t rule, const std::vector<std::string>& names, NameMatches& matches);
    void match_within(const std::vector<std::string>& names, NameMatches& matches) const;

    const std::vector<std::string>& names_;
    /// For each rule that has been needed, the sample of each spelling, or -1 if several share it.
    std::vector<std::unordered_map<std::string, std::int64_t>> spellings_;
};

}  // namespace rewired
