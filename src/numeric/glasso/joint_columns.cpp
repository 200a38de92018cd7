#include "numeric/glasso/joint_columns.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/progress.hpp"

namespace rewired {

bool JointColumnAscent::handles(const JointPenalty& penalty) {
    return penalty.kind == Joining::fused || penalty.kind == Joining::group;
}

JointColumnAscent::JointColumnAscent(const MatrixPair& correlations, const JointPenalty& penalty,
                                     const std::vector<int>& genes, MatrixPair& precisions, MatrixPair& covariances)
    : correlations_(correlations),
      penalty_(penalty),
      genes_(genes),
      precisions_(precisions),
      covariances_(covariances),
      problem_{.fused = penalty.kind == Joining::fused},
      size_(static_cast<int>(genes.size())),
      fitted_{Vector(size_), Vector(size_)},
      taken_(size_),
      listed_(size_) {}

template <typename Test>
std::span<const int> JointColumnAscent::untaken(Test test) {
    int* const listed = listed_.data();
    const char* const taken = taken_.data();
    std::size_t count = 0;
    for (int other = 0, size = size_; other < size; ++other) {
        listed[count] = other;
        count += static_cast<int>(test(other)) & ~taken[other];
    }
    return {listed, count};
}

double JointColumnAscent::sweep(double tolerance, double& budget) {
    double largest = 0;
    for (int gene = 0; gene < size_; ++gene) {
        start_gene(gene);
        const double *first = &precisions_[0](0, gene), *second = &precisions_[1](0, gene);
        for (const int other : untaken([=](int k) { return std::abs(first[k]) + std::abs(second[k]) > 0; }))
            add_term(gene, other);
        do {
            if (!descend(gene, tolerance, budget)) return missing;
        } while (admit_terms(gene));
        largest = std::max(largest, store(gene));
    }
    return largest;
}

double JointColumnAscent::sweep_some(std::span<const int> visited, const Neighbours& neighbours, double tolerance,
                                     double& budget, Vector& stirred) {
    double largest = 0;
    for (const int gene : visited) {
        start_gene(gene);
        for (const int other : neighbours[gene]) add_term(gene, other);
        if (!descend(gene, tolerance, budget)) return missing;
        for (const int other : others_) {
            stirred[other] += std::max(std::abs(fitted_[0][other] - covariances_[0](other, gene)),
                                       std::abs(fitted_[1][other] - covariances_[1](other, gene)));
        }
        const double change = store(gene);
        stirred[gene] += change;
        largest = std::max(largest, change);
    }
    return largest;
}

void JointColumnAscent::start_gene(int gene) {
    check_cancelled();
    problem_.terms.clear();
    others_.clear();
    in_grams_ = 0;
    std::ranges::fill(taken_, 0);
    taken_[gene] = 1;
    problem_.diagonal = {precisions_[0](gene, gene), precisions_[1](gene, gene)};
    problem_.diagonal_joining = problem_.fused ? penalty_.on(genes_[gene], genes_[gene]).joining : 0;
}

void JointColumnAscent::add_term(int gene, int other) {
    taken_[other] = 1;
    others_.push_back(other);
    problem_.terms.push_back({{precisions_[0](other, gene), precisions_[1](other, gene)},
                              {correlations_[0](other, gene), correlations_[1](other, gene)},
                              penalty_.on(genes_[other], genes_[gene])});
}

void JointColumnAscent::complete_grams() {
    const Index count = std::ssize(others_);
    if (count > problem_.stride) {
        in_grams_ = 0;
        // An odd number of cache lines spreads a row over all sets of the cache.
        problem_.stride = AlignedNumbers::padded(count + 16) | 8;
        for (AlignedNumbers& gram : problem_.grams) gram.set_zero(problem_.stride * problem_.stride);
    }
    const Index stride = problem_.stride;
    for (int group = 0; group < 2; ++group) {
        double* const gram = problem_.grams[group].data();
        for (Index k = in_grams_; k < count; ++k) {
            const double* column = &covariances_[group](0, others_[k]);
            for (Index row = 0; row <= k; ++row) gram[k * stride + row] = gram[row * stride + k] = column[others_[row]];
        }
    }
    in_grams_ = count;
}

bool JointColumnAscent::descend(int gene, double tolerance, double& budget) {
    const Index count = std::ssize(others_);
    complete_grams();
    const int passes = descend_pairs(problem_, tolerance);
    const Index cycles_a_term = passes * (30 + count / 4) + 3 * count + size_ / 2;
    budget -= static_cast<double>((count + 8) * cycles_a_term);
    for (int group = 0; group < 2; ++group) {
        weighted_.clear();
        for (Index k = 0; k < count; ++k) {
            const double value = problem_.terms[k].value[group];
            if (value != 0) weighted_.push_back({others_[k], -value / problem_.diagonal[group]});
        }
        Vector& fitted = fitted_[group];
        sum_columns(covariances_[group], weighted_, fitted.data());
        // This variance keeps the matrix positive definite, however rough the descent was.
        fitted[gene] = 1 / problem_.diagonal[group];
        for (const auto& [other, weight] : weighted_) fitted[gene] += weight * fitted[other];
    }
    return budget > 0 && std::isfinite(problem_.diagonal.first + problem_.diagonal.second);
}

/// Adds the genes that most violate the optimality conditions, if any do.
bool JointColumnAscent::admit_terms(int gene) {
    const double *first = &correlations_[0](0, gene), *second = &correlations_[1](0, gene);
    const auto gaps = [&](int k) { return EntryPair{first[k] - fitted_[0][k], second[k] - fitted_[1][k]}; };
    const auto may_violate = [&, penalty = penalty_, own = genes_[gene]](int k) {
        return std::max(std::abs(gaps(k).first), std::abs(gaps(k).second)) > penalty.on(genes_[k], own).sparsity;
    };
    violators_.clear();
    for (const int other : untaken(may_violate)) {
        const auto [a, b] = gaps(other);
        if (!can_cut(penalty_, genes_[other], genes_[gene], a, b))
            violators_.emplace_back(std::abs(a) + std::abs(b), other);
    }
    const auto admitted = std::min(violators_.size(), others_.size() + 16);
    std::ranges::nth_element(violators_, violators_.begin() + admitted, std::greater<>());
    for (std::size_t k = 0; k < admitted; ++k) add_term(gene, violators_[k].second);
    return admitted > 0;
}

double JointColumnAscent::store(int gene) {
    double change = 0;
    for (int group = 0; group < 2; ++group) {
        Matrix &precision = precisions_[group], &covariance = covariances_[group];
        change = std::max(change, overwrite(&covariance(0, gene), fitted_[group].data(), size_));
        covariance.row(gene) = fitted_[group].transpose();
        precision(gene, gene) = problem_.diagonal[group];
        for (std::size_t k = 0; k < others_.size(); ++k)
            precision(gene, others_[k]) = precision(others_[k], gene) = problem_.terms[k].value[group];
    }
    return change;
}

}  // namespace rewired
