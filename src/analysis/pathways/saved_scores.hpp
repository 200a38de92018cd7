#pragma once

#include "inference/relabellings.hpp"
#include "results/findings.hpp"
#include "study/cohort.hpp"

// Gene sets are tested from what a results folder keeps of the scores, so that `rewired report --gene-sets` gives
// what the run would have given.
namespace rewired {

void save_scores(Findings& findings, const Cohort& cohort, const Groups& observed);

struct SavedScores {
    Condition condition;
    PooledScores pooled;
    PooledDesign design;
};

/// Column k of the result is the mean of the rows of `probes[k]`, which are named as in genes.tsv.
SavedScores load_scores(const Findings& findings, const std::vector<Texts>& probes);

}  // namespace rewired
