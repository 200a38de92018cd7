#include "methods/classic/dce.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "methods/method.hpp"
#include "numeric/distributions.hpp"

namespace rewired {
namespace {

enum LinkClass { same_signed, differently_signed, switched };
constexpr std::array link_class_names = {"same", "diff", "switched"};

LinkClass class_of(const Link& link, const Coexpression& coexpression) {
    if (link.in_cases * link.in_control >= 0) return same_signed;
    const bool in_both = std::abs(link.in_cases) > coexpression.case_threshold &&
                         std::abs(link.in_control) > coexpression.control_threshold;
    return in_both ? switched : differently_signed;
}

struct FoldPoint {
    float position = 0;
    float height = 0;
};

/// The stronger correlation against its ratio to the weaker, or the reverse where the signs differ.
FoldPoint fold_point(const Link& link, LinkClass link_class) {
    // A gene that is constant in one group has correlations of exactly zero.
    constexpr float least_correlation = 1e-6F;
    const float stronger = std::max(std::abs(link.in_cases), std::abs(link.in_control));
    const float weaker = std::min(std::abs(link.in_cases), std::abs(link.in_control));
    const float fold = stronger / std::max(weaker, least_correlation);
    return link_class == same_signed ? FoldPoint{stronger, fold} : FoldPoint{fold, stronger};
}

struct LimitCurve {
    double constant = 0;
    double slope = 0;

    [[nodiscard]] bool is_below(FoldPoint point) const { return point.height > constant + slope / point.position; }
};

LimitCurve fit_limit_curve(std::vector<FoldPoint> points, int bins) {
    if (points.empty()) return {};
    std::ranges::sort(points, {}, &FoldPoint::position);
    const std::size_t width = (points.size() + bins - 1) / bins;
    std::vector<double> edges = {points.front().position};
    for (std::size_t rank = width; rank <= points.size() && std::ssize(edges) < bins; rank += width) {
        edges.push_back(points[rank - 1].position);
    }
    edges.push_back(points.back().position + 1.0);

    std::vector<double> reciprocals, heights;
    auto begin = points.begin();
    for (std::size_t bin = 1; bin < edges.size(); ++bin) {
        const auto end = std::ranges::lower_bound(begin, points.end(), edges[bin], {}, &FoldPoint::position);
        if (begin == end) continue;
        const auto top_tenth = begin + (end - begin - 1) / 10;
        std::ranges::nth_element(begin, top_tenth, end, std::greater(), &FoldPoint::height);
        reciprocals.push_back(2 / (edges[bin - 1] + edges[bin]));
        heights.push_back(top_tenth->height);
        begin = end;
    }
    const Eigen::Map<Eigen::ArrayXd> x(reciprocals.data(), std::ssize(heights)), y(heights.data(), std::ssize(heights));
    const double slope = x.size() < 2 ? 0 : ((x - x.mean()) * y).sum() / (x - x.mean()).square().sum();
    return {y.mean() - slope * x.mean(), slope};
}

LimitCurve limit_curve_of(const Coexpression& coexpression, LinkClass link_class, int bins) {
    std::vector<FoldPoint> points;
    points.reserve(coexpression.links.size());
    for (const Link& link : coexpression.links) {
        if (class_of(link, coexpression) == link_class) points.push_back(fold_point(link, link_class));
    }
    return fit_limit_curve(std::move(points), bins);
}

/// The published p-value treats a gene's links as independent, which they are not, so it is given only as a score.
Numbers enrichment_scores(const Integers& links, const Integers& differential, double share) {
    Numbers scores;
    for (std::size_t gene = 0; gene < links.size(); ++gene) {
        const double tail = differential[gene] == 0 ? 1 : binomial_upper_tail(differential[gene], links[gene], share);
        scores.push_back(-std::log10(std::max(tail, std::numeric_limits<double>::min())));
    }
    return scores;
}

Table differential_link_table(std::vector<Link> links, const Coexpression& coexpression) {
    std::ranges::stable_sort(links, std::greater(),
                             [](const Link& link) { return std::abs(link.in_cases - link.in_control); });
    Integers sources, targets;
    Numbers cases, control;
    Texts classes;
    for (const Link& link : std::span(links).first(std::min<std::size_t>(links.size(), most_scored_pairs))) {
        sources.push_back(link.first);
        targets.push_back(link.second);
        cases.push_back(link.in_cases);
        control.push_back(link.in_control);
        classes.emplace_back(link_class_names[class_of(link, coexpression)]);
    }
    return {{{"source", sources}, {"target", targets}, {"case", cases}, {"control", control}, {"class", classes}}};
}

Fit fit_dce(const Problem& problem) {
    const Coexpression coexpression = coexpressed_links(problem);
    Fit fit = differential_links(coexpression, problem.groups.genes(), 20);
    fit.edges = link_edges(coexpression);
    return fit;
}

}  // namespace

Fit differential_links(const Coexpression& coexpression, int genes, int bins) {
    const std::array curves = {limit_curve_of(coexpression, same_signed, bins),
                               limit_curve_of(coexpression, differently_signed, bins)};
    Integers links(genes), differential(genes);
    std::array by_class = {links, links, links};
    std::vector<Link> found;
    for (const Link& link : coexpression.links) {
        const LinkClass link_class = class_of(link, coexpression);
        const bool differs = link_class == switched || curves[link_class].is_below(fold_point(link, link_class));
        if (differs) found.push_back(link);
        for (const int gene : {link.first, link.second}) {
            ++links[gene];
            differential[gene] += differs;
            by_class[link_class][gene] += differs;
        }
    }
    const double share = static_cast<double>(found.size()) / std::max<double>(coexpression.links.size(), 1);
    Fit fit;
    fit.gene_statistics = {{{"dce_score", enrichment_scores(links, differential, share)},
                            {"dce_links", links},
                            {"dce_differential", differential},
                            {"dce_same", by_class[same_signed]},
                            {"dce_diff", by_class[differently_signed]},
                            {"dce_switched", by_class[switched]}}};
    fit.tables["dce_links"] = differential_link_table(std::move(found), coexpression);
    return fit;
}

Method dce_method() {
    return {.name = "dce",
            .description =
                "Pairs that were coexpressed in either group were ranked by the change in their correlation, and "
                "each gene was scored by its share of the pairs beyond a limit fold change (DCe).",
            .citation = coexpression_citation,
            .measure = "correlation",
            .options = {filter_option.listed(), cutoff_option.listed()},
            .memory = coexpression_memory,
            .estimator = Scored{fit_dce, coexpression_scores}};
}

}  // namespace rewired
