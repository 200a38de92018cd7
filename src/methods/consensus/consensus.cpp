#include <set>

#include "methods/catalog.hpp"
#include "methods/consensus/accounts.hpp"
#include "methods/consensus/arrows.hpp"
#include "methods/consensus/explanations.hpp"
#include "methods/consensus/support.hpp"
#include "numeric/distributions.hpp"

namespace rewired::consensus {
namespace {

/// With more genes the examined pairs alone make the table.
constexpr int most_genes_with_tail = 2000;

/// Gives a pair the correlations that the user would compute.
class EdgeMaker {
public:
    explicit EdgeMaker(const Groups& groups) : network_(groups) {
        for (const float samples : network_.samples) thresholds_.push_back(critical_correlation(0.05, samples));
    }

    [[nodiscard]] Edge operator()(const ScreenedPair& pair, float score) const {
        const auto in = [&](int group) -> double {
            return std::clamp(network_.correlations[group].between(pair.first, pair.second), -1.0F, 1.0F);
        };
        Edge edge{.source = pair.first, .target = pair.second, .score = score};
        int cases = 1, control = 0;
        if (network_.count() > 2) {
            for (int group = 0; group < network_.count(); ++group) edge.in_groups.push_back(in(group));
            const auto [low, high] = std::ranges::minmax_element(edge.in_groups);
            cases = static_cast<int>(high - edge.in_groups.begin());
            control = static_cast<int>(low - edge.in_groups.begin());
        }
        edge.case_value = in(cases);
        edge.control_value = in(control);
        edge.difference = edge.case_value - edge.control_value;
        edge.case_sign = sign_beyond(edge.case_value, thresholds_[cases]);
        edge.control_sign = sign_beyond(edge.control_value, thresholds_[control]);
        return edge;
    }

    [[nodiscard]] const Network& network() const { return network_; }

private:
    Network network_;
    std::vector<double> thresholds_;
};

/// The pairs without evidence follow in the order of their change in correlation.
void add_tail(Fit& fit, const EdgeSpace& space, const EdgeMaker& edge_of, std::int64_t rows) {
    std::set<std::pair<int, int>> present;
    for (const Edge& edge : fit.edges) present.emplace(edge.source, edge.target);
    const PairMeasure size = [](const Contrast& view, float sign) { return view.z() * sign; };
    for (const ScreenedPair& pair : screen_pairs(edge_of.network(), space, size, {.most_pairs = rows})) {
        if (!present.contains({pair.first, pair.second}))
            fit.edges.push_back(edge_of(pair, least_evidence / 2 * pair.evidence / (1 + pair.evidence)));
    }
}

std::vector<Account> gene_accounts_of(const std::vector<Edge>& edges, int genes) {
    std::vector<Account> accounts(genes);
    for (const Edge& edge : edges) {
        if (edge.account.cause == Cause::spread) accounts[edge.account.first] = edge.account;
    }
    return accounts;
}

std::shared_ptr<const Prepared> prepare(const Problem& problem) {
    return std::make_shared<Background>(problem);
}

Fit fit(const Problem& problem) {
    const auto& background = dynamic_cast<const Background&>(*problem.prepared);
    Labelled labelled(problem, background);
    labelled.allow_for_noise();
    Changes changes = find_changes(labelled);
    add_large_changes(changes, labelled);
    weigh_echoes(changes, labelled);
    weigh_spread_and_noise(changes, labelled);
    add_support(changes.each, labelled);
    const std::vector<float> doubts = doubts_of(changes, labelled);
    const std::vector<Arrow> arrows = arrows_of(changes, labelled);
    const std::vector<Account> accounts = explain_changes(changes, labelled, problem.modules);

    const EdgeMaker edge_of(problem.groups);
    Fit fit;
    for (std::size_t k = 0; k < changes.each.size(); ++k) {
        Edge& edge =
            fit.edges.emplace_back(edge_of(changes.each[k], background.evidence.score(changes.each[k].total())));
        edge.doubt = doubts[k];
        edge.arrow = arrows[k];
        edge.account = accounts[k];
    }
    fit.gene_accounts = gene_accounts_of(fit.edges, problem.groups.genes());
    if (problem.groups.genes() <= most_genes_with_tail || problem.space.has_list())
        add_tail(fit, problem.space, edge_of, problem.options.top + std::ssize(fit.edges));
    return fit;
}

std::vector<ScoredPair> scores(const Problem& problem) {
    const auto& background = dynamic_cast<const Background&>(*problem.prepared);
    const Labelled labelled(problem, background);
    Changes changes = find_changes(labelled);
    add_support(changes.each, labelled);
    std::vector<ScoredPair> pairs;
    pairs.reserve(changes.each.size());
    for (const Change& change : changes.each)
        pairs.push_back({change.first, change.second, background.evidence.score(change.total())});
    return pairs;
}

double memory(const ProblemSize& size, const Options& options) {
    // A copy without the hidden causes, and two in bytes.
    constexpr double bytes_per_value = 6, bytes_per_candidate = 16;
    return 2 * CorrelationBlocks::memory(size.genes) +
           size.genes * (bytes_per_value * (size.case_samples + size.control_samples) +
                         bytes_per_candidate * std::min<double>(size.genes, candidates_option(options)));
}

}  // namespace
}  // namespace rewired::consensus

namespace rewired {

Method consensus_method() {
    return {
        .name = "consensus",
        .description =
            "Each pair of genes was scored by the odds that its relation differs between the groups, with hidden "
            "common causes and each gene's neighbours held fixed. A pair was set aside where a stronger edge, a "
            "module, a gene's spread or noise accounted for its change.",
        .citation =
            "Fisher (1921) Metron 1:3-32; neighbourhood regressions after Meinshausen and Buehlmann (2006) Annals "
            "of Statistics 34:1436-1462; directions after Wang et al. (2018) NeurIPS 31",
        .measure = "correlation",
        .options = {candidates_option.listed()},
        .memory = consensus::memory,
        .estimator = Scored{.fit = consensus::fit, .scores = consensus::scores, .prepare = consensus::prepare},
        .features = {Feature::cis_edges, Feature::detectable_change, Feature::intervals, Feature::forecast,
                     Feature::explanations, Feature::several_groups, Feature::trait, Feature::sums, Feature::modules}};
}

}  // namespace rewired
