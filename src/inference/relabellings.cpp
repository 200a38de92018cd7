#include "inference/relabellings.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "inference/permutation_null.hpp"
#include "inference/q_values.hpp"
#include "numeric/kernels/product.hpp"

namespace rewired {
namespace {

constexpr int enough_reaching = 100;
constexpr Index labellings_at_once = 1000;

/// Equal for the rows that have the same value of the condition.
std::vector<int> condition_values(const PooledScores& pooled) {
    std::vector<int> weights;
    for (const auto& shares : pooled.shares.rowwise()) weights.push_back(std::bit_cast<int>(shares.sum()));
    return crossed(pooled.groups, weights);
}

}  // namespace

PermutationScheme::PermutationScheme(const PooledScores& pooled, PooledDesign design, std::uint64_t seed)
    : design_(std::move(design)),
      slots_({design_.units, design_.strata}, condition_values(pooled)),
      unsplit_{"", {""}, std::vector<int>(pooled.rows.size())},
      seed_(seed),
      worth_(pooled.total_effective() / static_cast<double>(pooled.values.rows())),
      sizes_(Eigen::Map<const Eigen::VectorXi>(slots_.sizes.data(), std::ssize(slots_.sizes)).cast<double>()),
      shares_(pooled.shares.cast<double>()) {}

Matrix PermutationScheme::contrasts_of(const std::vector<int>& sources) const {
    Matrix shares = shares_(sources, Eigen::indexing::all);
    for (auto group : shares.colwise()) group /= std::max(group.dot(sizes_), 1e-30);
    Matrix contrasts = shares.rightCols(groups() - 1).colwise() - shares.col(0);
    for (Index k = 0; k < contrasts.cols(); ++k) {
        auto contrast = contrasts.col(k);
        for (Index earlier = 0; earlier < k; ++earlier)
            contrast -= contrast.cwiseProduct(sizes_).dot(contrasts.col(earlier)) * contrasts.col(earlier);
        contrast /= std::sqrt(std::max(contrast.cwiseAbs2().dot(sizes_), 1e-30));
    }
    return std::sqrt(worth_) * contrasts;
}

Matrix PermutationScheme::real_contrasts() const {
    return std::sqrt(design_.freedom_share) * contrasts_of(slots_.first_samples);
}

Matrix PermutationScheme::permuted_contrasts(std::int64_t permutation) const {
    Random random(seed_, "permutation", permutation);
    return contrasts_of(reorder_slots(slots_, unsplit_, random));
}

Samples PermutationScheme::block_sums(Samples contributions) const {
    const Index rows = contributions.rows();
    const std::vector<int> stratum_sizes = level_sizes(design_.strata);
    Eigen::VectorXf means(std::ssize(stratum_sizes));
    for (auto column : contributions.colwise()) {
        // Labels move only within strata, so what sets the strata apart would be the same offset in every labelling.
        if (means.size() == 1) {
            column.array() -= column.mean();
        } else {
            means.setZero();
            for (Index row = 0; row < rows; ++row) means[design_.strata[row]] += column[row];
            for (Index row = 0; row < rows; ++row)
                column[row] -= means[design_.strata[row]] / static_cast<float>(stratum_sizes[design_.strata[row]]);
        }
        const float variance = column.squaredNorm() / static_cast<float>(rows - 1);
        column *= variance > 1e-9F ? 1 / std::sqrt(variance) : 0;
    }
    if (blocks() == rows) return contributions;
    Samples sums = Samples::Zero(blocks(), contributions.cols());
    for (Index column = 0; column < sums.cols(); ++column) {
        for (Index row = 0; row < rows; ++row) sums(slots_.of_sample[row], column) += contributions(row, column);
    }
    return sums;
}

Relabellings::Relabellings(const PermutationScheme& scheme, std::int64_t first, Index count) : labellings_(count + 1) {
    contrasts_.assign(scheme.groups() - 1, Samples(labellings_, scheme.blocks()));
    parallel_blocks(labellings_, 64, [&](Index begin, Index end) {
        for (Index row = begin; row < end; ++row) {
            const Matrix contrasts = row == 0 ? scheme.real_contrasts() : scheme.permuted_contrasts(first + row - 1);
            for (Index k = 0; k < contrasts.cols(); ++k)
                contrasts_[k].row(row) = contrasts.col(k).cast<float>().transpose();
        }
    });
}

void Relabellings::z_scores(const Eigen::Ref<const Samples>& block_sums, Samples& out) const {
    out.resize(labellings_, block_sums.cols());
    multiply(out, contrasts_.front(), block_sums);
    if (contrasts_.size() == 1) {
        out = out.cwiseAbs();
        return;
    }
    out = out.cwiseAbs2();
    Samples next(out.rows(), out.cols());
    for (const Samples& contrast : std::span(contrasts_).subspan(1)) {
        multiply(next, contrast, block_sums);
        out += next.cwiseAbs2();
    }
    out = out.cwiseSqrt();
}

std::vector<double> observed_z_scores(const PermutationScheme& scheme, const Samples& block_sums) {
    Samples z;
    Relabellings(scheme, 0, 0).z_scores(block_sums, z);
    return {z.data(), z.data() + z.size()};
}

FamilyTest test_family(const PermutationScheme& scheme, const Samples& block_sums, std::span<const double> observed,
                       std::int64_t permutations) {
    FamilyTest test{std::vector<double>(observed.size(), 1), {}, {std::ranges::max(observed)}};
    ScoreCounts null;
    Samples z;
    for (std::int64_t done = 0; done < permutations; done += labellings_at_once) {
        Relabellings(scheme, done, std::min(labellings_at_once, permutations - done)).z_scores(block_sums, z);
        const Samples permuted = z.bottomRows(z.rows() - 1);
        null += ScoreCounts({permuted.data(), permuted.data() + permuted.size()});
        for (const float top : permuted.rowwise().maxCoeff().eval()) test.top_scores.push_back(top);
        for (Index k = 0; k < z.cols(); ++k)
            test.p_values[k] += static_cast<double>(
                (permuted.col(k).array() >= static_cast<float>(least_reaching(observed[k]))).count());
    }
    test.q_values = q_values_from_chance(expected_by_chance(null, permutations, observed, 0));
    for (std::size_t k = 0; k < observed.size(); ++k) {
        test.p_values[k] /= static_cast<double>(1 + permutations);
        test.q_values[k] = std::max(test.q_values[k], test.p_values[k]);
    }
    return test;
}

std::vector<double> sequential_p_values(const PermutationScheme& scheme, Samples block_sums,
                                        std::span<const double> observed, std::int64_t most, double most_work) {
    std::vector<double> p_values(observed.size(), missing);
    std::vector<int> reaching(observed.size());
    // The statistic in each column that is still in use.
    std::vector<std::size_t> open(observed.size());
    std::iota(open.begin(), open.end(), 0);
    std::int64_t done = 0;
    for (double work = 0; !open.empty() && done < most && work < most_work;) {
        const Relabellings batch(scheme, done, std::min(labellings_at_once, most - done));
        parallel_blocks(std::ssize(open), 48, [&](Index begin, Index end) {
            Samples z;
            batch.z_scores(block_sums.middleCols(begin, end - begin), z);
            for (Index column = begin; column < end; ++column) {
                const std::size_t statistic = open[column];
                const auto reach = static_cast<float>(least_reaching(observed[statistic]));
                int count = reaching[statistic];
                Index row = 0;
                while (count < enough_reaching && ++row < z.rows()) count += z(row, column - begin) >= reach ? 1 : 0;
                reaching[statistic] = count;
                if (count == enough_reaching) p_values[statistic] = count / static_cast<double>(done + row);
            }
        });
        done += batch.permutations();
        work += static_cast<double>(batch.permutations() * block_sums.rows() * std::ssize(open));
        Index kept = 0;
        for (Index column = 0; column < std::ssize(open); ++column) {
            if (reaching[open[column]] == enough_reaching) continue;
            block_sums.col(kept) = block_sums.col(column);
            open[kept++] = open[column];
        }
        open.resize(kept);
    }
    for (const std::size_t statistic : open)
        p_values[statistic] = (1 + reaching[statistic]) / static_cast<double>(1 + done);
    return p_values;
}

}  // namespace rewired
