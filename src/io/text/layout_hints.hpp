#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "rewired/options.hpp"
#include "rewired/study.hpp"

namespace rewired {

/// What the options and the sample table say, to tell a table's names from its numbers.
class LayoutHints {
public:
    /// `samples` may be null, and must otherwise outlive the hints.
    LayoutHints(const Options& options, const SampleTable* samples);

    /// A quick judgement by spelling alone.
    [[nodiscard]] bool is_sample(std::string_view name) const;
    /// How many different samples these are.
    [[nodiscard]] std::size_t count_samples(const std::vector<std::string>& names) const;
    [[nodiscard]] bool is_design_column(std::string_view name) const;
    [[nodiscard]] const Options& options() const { return options_; }
    [[nodiscard]] const SampleTable* samples() const { return samples_; }

private:
    Options options_;
    const SampleTable* samples_;
    std::vector<std::string> design_;
    std::unordered_set<std::string> spellings_;
};

}  // namespace rewired
