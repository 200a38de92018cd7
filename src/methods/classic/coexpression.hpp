#pragma once

#include <vector>

#include "methods/method.hpp"

namespace rewired {

inline const MethodOption<std::string> filter_option{
    .name = "filter", .placeholder = "WORD", .help = "How pairs are kept", .usual = "q", .choices = {"q", "percent"}};
inline const MethodOption<double> cutoff_option{"cutoff", "X",   "The filter's q-value or share of pairs",
                                                0.25,     1e-12, 1};

/// A pair of genes and its correlation in each group.
struct Link {
    int first = 0;
    int second = 0;
    float in_cases = 0;
    float in_control = 0;
};

/// The pairs that DCp and DCe keep: those whose correlation exceeds the threshold in at least one group.
struct Coexpression {
    /// Sorted by `first`, then `second`.
    std::vector<Link> links;
    float case_threshold = 0;
    float control_threshold = 0;
};

/// Filters the allowed pairs by `--filter` and `--cutoff`.
Coexpression coexpressed_links(const Problem& problem);

/// The links as edges, scored by the size of their difference.
std::vector<Edge> link_edges(const Coexpression& coexpression);

std::vector<ScoredPair> coexpression_scores(const Problem& problem);
double coexpression_memory(const ProblemSize& size, const Options& options);

inline constexpr std::string_view coexpression_citation =
    "Yu H, Liu BH, Ye ZQ, Li C, Li YX, Li YY (2011). Link-based quantitative methods to identify differentially "
    "coexpressed genes and gene pairs. BMC Bioinformatics 12:315.";

}  // namespace rewired
