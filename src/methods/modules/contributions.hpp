#pragma once

#include <vector>

#include "methods/modules/modules.hpp"

// To first order, a correlation in a group is its pooled value plus the group's mean of one number for each sample: the
// sample's contribution (influence). Those numbers do not depend on the labels, so a permutation only adds them up
// anew.
namespace rewired {

/// To the correlation of two columns of mean square 1, which is `correlation` over the pooled samples.
template <typename First, typename Second>
auto correlation_contributions(const First& first, const Second& second, float correlation) {
    return first.array() * second.array() - correlation / 2 * (first.array().square() + second.array().square());
}

/// How closely genes go together: the mean correlation of two of them, each signed and weighted as in their score.
struct Coherence {
    double pooled = 0;
    std::vector<double> in_groups;
    Eigen::VectorXf contributions;
};

Coherence coherence_of(const PooledScores& pooled, const Module& module);

/// These genes, weighted by their first principal component over the pooled samples.
Module as_module(const Samples& values, std::vector<int> genes);

}  // namespace rewired
