#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace rewired::consensus {

/// Each account's misfit to one pair: minus twice its log likelihood.
template <std::size_t Count>
using Misfits = std::array<float, Count>;

template <std::size_t Count>
std::array<double, Count> account_probabilities(const Misfits<Count>& misfits,
                                                const std::array<double, Count>& counts) {
    const float least = std::ranges::min(misfits);
    std::array<double, Count> shares{};
    double sum = 0;
    for (std::size_t k = 0; k < Count; ++k) sum += shares[k] = counts[k] * std::exp((least - misfits[k]) / 2);
    for (double& share : shares) share /= sum;
    return shares;
}

/// `prior` plus the number of these pairs that each account holds for, by expectation and maximisation. So a study that
/// shows no sign of a nuisance pays little for the guard against it.
template <std::size_t Count>
std::array<double, Count> account_counts(std::span<const Misfits<Count>> pairs,
                                         const std::array<double, Count>& prior) {
    constexpr int steps = 20;
    std::array<double, Count> counts = prior;
    for (int step = 0; step < steps; ++step) {
        std::array<double, Count> next = prior;
        for (const Misfits<Count>& misfits : pairs)
            std::ranges::transform(next, account_probabilities(misfits, counts), next.begin(), std::plus());
        counts = next;
    }
    return counts;
}

}  // namespace rewired::consensus
