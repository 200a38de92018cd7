#pragma once

#include <span>
#include <vector>

#include "rewired/options.hpp"
#include "study/prepare/layer.hpp"
#include "study/remarks.hpp"

namespace rewired {

/// A gene or omics feature that goes into the analysis.
struct ChosenGene {
    /// Its number in each of the layers that it was chosen from.
    std::vector<int> rows;
    GeneSummary summary{};
};

/// The genes that the options select and that every platform can test, in the order of their names.
std::vector<ChosenGene> choose_genes(std::span<const Layer> platforms, const Study& study, const Options& options,
                                     Remarks& remarks);

/// Summarises the candidates and keeps those that every platform can test. `prefix` goes before the names set aside.
void screen_genes(std::vector<ChosenGene>& candidates, std::span<const Layer> platforms, const std::string& prefix,
                  Remarks& remarks);

/// Whether each gene is in the list. Notes how many of its names match, and refuses a list of which none does.
std::vector<bool> match_list(const GeneList& list, const std::vector<std::string>& genes,
                             const std::vector<std::string>& aliases, std::string_view place,
                             std::vector<std::string>& notes);

}  // namespace rewired
