#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "inference/penalty_path.hpp"
#include "methods/method.hpp"

namespace rewired {

/// The share of each group that a subsample keeps. The bound on the instability is set for halves: larger subsamples
/// share so much that noise looks stable.
inline constexpr double subsample_share = 0.5;

/// Which pairs one subsample has at which of the penalties.
struct SubsampleSupport {
    std::vector<std::int64_t> pairs;
    /// For each pair, a bit for each penalty.
    std::vector<std::uint64_t> present;
    std::int32_t penalties_solved = 0;
    /// The next penalty did not converge.
    bool failed = false;

    template <typename Archive>
    void serialize(Archive& archive) {
        archive(pairs, present, penalties_solved, failed);
    }
};

/// Takes one subsample down a list of falling penalties. It keeps the problem's references.
class SubsampleWalk {
public:
    SubsampleWalk(const Method& method, const Problem& subsample);

    /// False if it does not get there, as the solver fails or the edges are too many.
    bool descend_to(double penalty);

    [[nodiscard]] SubsampleSupport support() const;
    /// Past this many edges it stops. That depends on nothing but the size of the problem.
    [[nodiscard]] std::int64_t most_edges() const { return most_edges_; }

private:
    Problem problem_;
    std::unique_ptr<PenalisedModel> model_;
    std::int64_t most_edges_;
    double largest_;
    PathPoint point_;
    std::map<std::int64_t, std::uint64_t> present_;
    int solved_ = 0;
};

SubsampleSupport fit_subsample(const Method& method, const Problem& subsample, const std::vector<double>& penalties);

struct SubsamplePlan {
    /// Those that every subsample is solved at, falling.
    std::vector<double> penalties;
    /// The first subsamples, if they were fitted to see how far the penalties need go.
    std::vector<SubsampleSupport> pilots{};
    /// The pilots showed that no smaller penalty would be chosen.
    bool past_hope = false;
};

/// `subsample` gives the groups of the subsample with that number.
SubsamplePlan plan_subsamples(const Method& method, const Problem& problem,
                              const std::function<Groups(int)>& subsample);

}  // namespace rewired
