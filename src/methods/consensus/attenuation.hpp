#pragma once

#include <vector>

#include "methods/consensus/evidence.hpp"

namespace rewired::consensus {

/// Noise weakens every relation of a group, and most those of the genes whose variance it raises. This is a straight
/// line from a pair's variances to the log ratio of its correlations. All views are on the common scale.
class Attenuation {
public:
    /// Fits the line to those of the pairs whose relation is worth `price`.
    Attenuation(std::vector<Contrast> pairs, float price);

    /// The correlation in the group that is set apart over that in the rest, if the pair did not change.
    [[nodiscard]] float operator()(const Contrast& view) const;

private:
    double level_ = 0;
    double slope_ = 0;
};

}  // namespace rewired::consensus
