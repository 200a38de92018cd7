#pragma once

#include <string>
#include <vector>

#include "rewired/results.hpp"

namespace rewired {

/// How the results were made, in words for a paper.
struct MethodsText {
    std::string paragraph;
    /// The paragraph cites the first as [1].
    Texts references;
};

/// Every option that shaped the results is stated: in a sentence of its own, or else in a closing list.
MethodsText methods_text(const Results& results);

/// The groups in the order in which sentences and figures name them: of two, the cases come first.
std::vector<GroupSize> groups_as_named(const RunRecord& record);

/// False for the options that only say where and how fast the work is done.
bool shapes_results(const OptionDescription& option);

/// An option's value as a paper gives it, with the names of files but not their folders.
Texts stated_words(const Options& options, const OptionDescription& option);

}  // namespace rewired
