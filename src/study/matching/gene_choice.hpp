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

/// Both in the order of their names.
struct GeneChoice {
    /// Those that the options select and that every platform can test.
    std::vector<ChosenGene> tested;
    /// Those that are off in one group and on in another.
    std::vector<ChosenGene> silent;
};

GeneChoice choose_genes(std::span<const Layer> platforms, const Study& study, const Options& options, Remarks& remarks);

/// Summarises the candidates and keeps those that every platform can test. `prefix` goes before the names set aside.
/// Genes that switch on or off move to `silent`, if that is given.
void screen_genes(std::vector<ChosenGene>& candidates, std::span<const Layer> platforms, const std::string& prefix,
                  Remarks& remarks, std::vector<ChosenGene>* silent = nullptr);

/// Whether each gene is in the list. Notes how many of its names match, and refuses a list of which none does.
std::vector<bool> match_list(const GeneList& list, const std::vector<std::string>& genes,
                             const std::vector<std::string>& aliases, std::string_view place,
                             std::vector<std::string>& notes);

}  // namespace rewired
