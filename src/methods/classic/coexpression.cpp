#include "methods/classic/coexpression.hpp"

#include <algorithm>
#include <cmath>

#include "base/progress.hpp"
#include "methods/screen/strongest_pairs.hpp"
#include "numeric/correlation/correlation_blocks.hpp"
#include "numeric/distributions.hpp"

namespace rewired {
namespace {

std::vector<Link> allowed_links(const Problem& problem) {
    constexpr int panel = 256;
    const CorrelationBlocks cases(problem.groups.cases()), control(problem.groups.control());
    const int genes = problem.groups.genes();
    std::vector<Link> links;
    if (problem.space.is_whole()) links.reserve(static_cast<std::size_t>(genes) * (genes - 1) / 2);
    Eigen::MatrixXf case_scratch, control_scratch;
    for (int start = 0; start < genes; start += panel) {
        check_cancelled();
        const int rows = genes - start, columns = std::min(panel, rows);
        const auto in_cases = cases.block(start, rows, start, columns, case_scratch);
        const auto in_control = control.block(start, rows, start, columns, control_scratch);
        for (int column = 0; column < columns; ++column) {
            for (int row = column + 1; row < rows; ++row) {
                if (!problem.space.allows_pair(start + column, start + row)) continue;
                links.push_back({start + column, start + row, std::clamp(in_cases(row, column), -1.0F, 1.0F),
                                 std::clamp(in_control(row, column), -1.0F, 1.0F)});
            }
        }
    }
    return links;
}

/// The size that a correlation must exceed to have a Benjamini-Hochberg q-value below `cutoff`. The number that pass
/// is the largest k such that k pass at level `cutoff * k / pairs`, which is reached from above without any p-value.
float q_threshold(const std::vector<Link>& links, float Link::* correlation, double samples, double cutoff) {
    std::vector<float> passing;
    passing.reserve(links.size());
    for (const Link& link : links) passing.push_back(std::abs(link.*correlation));
    for (;;) {
        check_cancelled();
        const double share = std::max<double>(passing.size(), 1) / std::max<double>(links.size(), 1);
        const auto threshold = static_cast<float>(critical_correlation(cutoff * share, samples));
        std::size_t kept = 0;
        for (const float size : passing) {
            passing[kept] = size;
            kept += size > threshold;
        }
        if (kept == passing.size()) return threshold;
        passing.resize(kept);
    }
}

/// The stronger correlation of the pair at rank `share * pairs`.
float percent_threshold(const std::vector<Link>& links, double share) {
    std::vector<float> sizes;
    sizes.reserve(links.size());
    for (const Link& link : links) sizes.push_back(std::max(std::abs(link.in_cases), std::abs(link.in_control)));
    const auto rank = static_cast<std::size_t>(share * sizes.size());
    if (rank == 0) return 1;
    std::ranges::nth_element(sizes, sizes.begin() + rank - 1, std::greater());
    return sizes[rank - 1];
}

std::vector<ScoredPair> strongest_links(const std::vector<Link>& links) {
    StrongestPairs strongest;
    for (const Link& link : links) strongest.add(link.first, link.second, std::abs(link.in_cases - link.in_control));
    return std::move(strongest).take();
}

}  // namespace

Coexpression coexpressed_links(const Problem& problem) {
    Coexpression kept{allowed_links(problem)};
    const double cutoff = cutoff_option(problem.options);
    if (filter_option(problem.options) == "percent") {
        kept.case_threshold = kept.control_threshold = percent_threshold(kept.links, cutoff);
    } else {
        kept.case_threshold = q_threshold(kept.links, &Link::in_cases, problem.groups.cases().rows(), cutoff);
        kept.control_threshold = q_threshold(kept.links, &Link::in_control, problem.groups.control().rows(), cutoff);
    }
    std::erase_if(kept.links, [&](const Link& link) {
        return std::abs(link.in_cases) <= kept.case_threshold && std::abs(link.in_control) <= kept.control_threshold;
    });
    return kept;
}

std::vector<Edge> link_edges(const Coexpression& coexpression) {
    std::vector<Edge> edges;
    for (const ScoredPair& pair : strongest_links(coexpression.links)) {
        const Link& link =
            *std::ranges::lower_bound(coexpression.links, std::pair(pair.source, pair.target), {},
                                      [](const Link& each) { return std::pair(each.first, each.second); });
        edges.push_back(edge_between(pair, link.in_cases, link.in_control, coexpression.case_threshold,
                                     coexpression.control_threshold));
    }
    return edges;
}

std::vector<ScoredPair> coexpression_scores(const Problem& problem) {
    return strongest_links(coexpressed_links(problem).links);
}

double coexpression_memory(const ProblemSize& size, const Options&) {
    // Beside each link: its size while filtering, or its point while DCe fits a curve.
    constexpr double bytes_a_pair = sizeof(Link) + 2 * sizeof(float);
    return bytes_a_pair * size.genes * size.genes / 2 + 2 * CorrelationBlocks::memory(size.genes) +
           StrongestPairs::memory(size.genes);
}

}  // namespace rewired
