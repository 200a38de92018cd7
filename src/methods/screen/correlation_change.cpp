#include "methods/screen/correlation_change.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <tuple>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "numeric/distributions.hpp"
#include "numeric/kernels/pair_scan.hpp"

namespace rewired {
namespace {

/// The best pairs offered so far. The order is total, so what is kept does not depend on the order of the offers.
class BestPairs {
public:
    BestPairs(std::int64_t most, const FisherZ& z) : most_(most), z_(z) {}

    /// A pair whose gap is smaller than this cannot be among the best.
    [[nodiscard]] float least_gap() const { return least_gap_; }

    void offer(const std::vector<CorrelatedPair>& pairs) {
        const std::scoped_lock lock(lock_);
        pairs_.insert(pairs_.end(), pairs.begin(), pairs.end());
        if (std::ssize(pairs_) > 2 * most_) trim();
    }

    std::vector<CorrelatedPair> take() {
        if (std::ssize(pairs_) > most_) trim();
        return std::move(pairs_);
    }

private:
    void trim() {
        std::nth_element(pairs_.begin(), pairs_.begin() + most_, pairs_.end(), [](const auto& a, const auto& b) {
            return std::tie(b.score, a.first, a.second) < std::tie(a.score, b.first, b.second);
        });
        least_gap_ = static_cast<float>(std::tanh(pairs_[most_].score * z_.standard_error()));
        pairs_.resize(most_);
    }

    std::int64_t most_;
    FisherZ z_;
    std::mutex lock_;
    std::vector<CorrelatedPair> pairs_;
    std::atomic<float> least_gap_ = 0;
};

}  // namespace

CorrelationTest::CorrelationTest(const Groups& groups)
    : case_samples(static_cast<float>(groups.effective_cases())),
      control_samples(static_cast<float>(groups.effective_controls())),
      z(case_samples, control_samples),
      case_threshold(critical_correlation(0.05, case_samples)),
      control_threshold(critical_correlation(0.05, control_samples)) {}

Edge CorrelationTest::edge(int source, int target, float in_cases, float in_control, double score) const {
    const double a = std::clamp(in_cases, -1.0F, 1.0F);
    const double b = std::clamp(in_control, -1.0F, 1.0F);
    return {source, target, a, b, a - b, score, sign_beyond(a, case_threshold), sign_beyond(b, control_threshold)};
}

std::vector<ScoredPair> scored_pairs(const std::vector<CorrelatedPair>& pairs) {
    std::vector<ScoredPair> scores;
    scores.reserve(pairs.size());
    for (const CorrelatedPair& pair : pairs) scores.push_back({pair.first, pair.second, pair.score});
    return scores;
}

std::vector<CorrelatedPair> most_changed_pairs(const GroupCorrelations& correlations, const EdgeSpace& space,
                                               std::int64_t most) {
    constexpr Index tile = 384;
    BestPairs best(most, correlations.z);
    parallel_blocks(correlations.cases.genes(), tile, [&](Index begin, Index end) {
        Eigen::MatrixXf case_scratch;
        Eigen::MatrixXf control_scratch;
        std::vector<int> positions(tile);
        std::vector<CorrelatedPair> found;
        for (Index row = 0; row < end; row += tile) {
            check_cancelled();
            const Index rows = std::min(tile, end - row);
            const auto cases = correlations.cases.block(row, rows, begin, end - begin, case_scratch);
            const auto control = correlations.control.block(row, rows, begin, end - begin, control_scratch);
            found.clear();
            for (int second = begin; second < end; ++second) {
                const float* a = cases.col(second - begin).data();
                const float* b = control.col(second - begin).data();
                const auto count =
                    scan_pairs(a, b, std::min(rows, second - row), {.gap = best.least_gap()}, positions.data());
                for (const int k : std::span(positions).first(count)) {
                    const int first = row + k;
                    if (!space.allows_pair(first, second)) continue;
                    found.push_back({first, second, a[k], b[k], std::abs(correlations.z(a[k], b[k]))});
                }
            }
            best.offer(found);
        }
    });
    return best.take();
}

}  // namespace rewired
