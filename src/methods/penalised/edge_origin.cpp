#include "methods/penalised/edge_origin.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "numeric/glasso/graphical_lasso.hpp"

namespace rewired {
namespace {

/// The voting penalties, as multiples of the usual sqrt(log(genes) / samples).
constexpr std::array vote_multiples = {2.0, 1.6, 1.25, 1.0, 0.8};

/// One group's partial correlation of an edge at each penalty; NaN where the fit did not converge.
using Ballots = std::array<double, vote_multiples.size()>;

struct LocalPair {
    Index first = 0, second = 0;
};

/// Fits one group among `genes`, and reads these pairs of positions among them.
std::vector<Ballots> fit_ballots(const CorrelationPair& correlations, Side side, const std::vector<int>& genes,
                                 const std::vector<LocalPair>& pairs, double usual_penalty) {
    const Matrix correlation = correlations.block(side, genes, genes);
    std::vector<Ballots> ballots(pairs.size());
    GraphicalLassoFit fit;
    for (std::size_t vote = 0; vote < vote_multiples.size(); ++vote) {
        fit = graphical_lasso(correlation, vote_multiples[vote] * usual_penalty, {.tolerance = 1e-3}, &fit);
        for (std::size_t k = 0; k < pairs.size(); ++k) {
            ballots[k][vote] =
                fit.ending == Ending::converged ? fit.partial_correlation(pairs[k].first, pairs[k].second) : missing;
        }
    }
    return ballots;
}

void count_ballots(Edge& edge, const Ballots& cases, const Ballots& control) {
    const auto lean = [&](std::size_t vote) {
        const double margin = std::abs(cases[vote]) - std::abs(control[vote]);
        return static_cast<int>(margin > 0) - static_cast<int>(margin < 0);
    };
    int majority = 0;
    for (std::size_t vote = 0; vote < cases.size(); ++vote) majority += lean(vote);
    edge.case_value = edge.control_value = missing;
    for (std::size_t vote = 0; vote < cases.size(); ++vote) {
        if (std::isnan(cases[vote] + control[vote]) || (majority != 0 && lean(vote) * majority <= 0)) continue;
        edge.case_value = cases[vote];
        edge.control_value = control[vote];
    }
    edge.case_sign = sign_beyond(edge.case_value);
    edge.control_sign = sign_beyond(edge.control_value);
}

/// For each gene of an edge: itself and the genes most correlated with it in each group.
std::vector<std::vector<int>> neighbourhoods(const std::vector<Edge>& edges, const CorrelationPair& correlations) {
    constexpr int neighbours = 12;
    std::vector<int> all(correlations.genes());
    std::iota(all.begin(), all.end(), 0);
    std::vector<std::vector<int>> around(all.size());
    for (const Edge& edge : edges) {
        around[edge.source] = {edge.source};
        around[edge.target] = {edge.target};
    }
    std::vector<int> ends = all;
    std::erase_if(ends, [&](int gene) { return around[gene].empty(); });
    parallel_blocks(std::ssize(ends), 256, [&](Index begin, Index end) {
        for (const Side side : {Side::x, Side::y}) {
            const Matrix block = correlations.block(side, all, std::span(ends).subspan(begin, end - begin));
            for (Index k = begin; k < end; ++k) {
                const double* column = block.col(k - begin).data();
                std::array<int, neighbours + 1> nearest{};
                std::partial_sort_copy(all.begin(), all.end(), nearest.begin(), nearest.end(),
                                       [&](int a, int b) { return std::abs(column[a]) > std::abs(column[b]); });
                around[ends[k]].insert(around[ends[k]].end(), nearest.begin(), nearest.end());
            }
        }
    });
    return around;
}

}  // namespace

void trace_origins(Fit& fit, const CorrelationPair& correlations, Side cases, double samples) {
    if (fit.edges.empty()) return;
    // The cap keeps the votes of small groups from all being empty.
    const double usual_penalty = std::min(0.45, std::sqrt(std::log(correlations.genes()) / samples));
    const auto trace = [&](std::span<Edge> edges, const std::vector<int>& genes) {
        const auto position = [&](int gene) { return std::ranges::lower_bound(genes, gene) - genes.begin(); };
        std::vector<LocalPair> pairs;
        for (const Edge& edge : edges) pairs.push_back({position(edge.source), position(edge.target)});
        const std::array sides = {cases, cases == Side::x ? Side::y : Side::x};
        std::array<std::vector<Ballots>, 2> ballots;
        parallel_for(2,
                     [&](Index k) { ballots[k] = fit_ballots(correlations, sides[k], genes, pairs, usual_penalty); });
        for (std::size_t k = 0; k < edges.size(); ++k) count_ballots(edges[k], ballots[0][k], ballots[1][k]);
    };

    constexpr int most_genes_fitted_whole = 1000;
    if (correlations.genes() <= most_genes_fitted_whole) {
        std::vector<int> genes(correlations.genes());
        std::iota(genes.begin(), genes.end(), 0);
        trace(fit.edges, genes);
    } else {
        const std::vector<std::vector<int>> around = neighbourhoods(fit.edges, correlations);
        parallel_for(std::ssize(fit.edges), [&](Index k) {
            std::vector<int> genes = around[fit.edges[k].source];
            genes.insert(genes.end(), around[fit.edges[k].target].begin(), around[fit.edges[k].target].end());
            std::ranges::sort(genes);
            genes.erase(std::unique(genes.begin(), genes.end()), genes.end());
            trace({&fit.edges[k], 1}, genes);
        });
    }
    const auto untraced =
        std::ranges::count_if(fit.edges, [](const Edge& edge) { return std::isnan(edge.case_value); });
    if (untraced > 0) {
        fit.notes.push_back(
            fmt::format("No graphical lasso converged for {}, whose case and control are therefore NA. "
                        "A larger --shrinkage helps.",
                        count_of(untraced, "edge")));
    }
}

}  // namespace rewired
