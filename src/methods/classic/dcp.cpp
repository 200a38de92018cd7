#include <cmath>

#include "methods/classic/coexpression.hpp"
#include "methods/method.hpp"

namespace rewired {
namespace {

Fit fit_dcp(const Problem& problem) {
    const Coexpression coexpression = coexpressed_links(problem);
    Numbers change(problem.groups.genes());
    Integers links(problem.groups.genes());
    for (const Link& link : coexpression.links) {
        const double difference = link.in_cases - link.in_control;
        for (const int gene : {link.first, link.second}) {
            change[gene] += difference * difference;
            ++links[gene];
        }
    }
    for (std::size_t gene = 0; gene < change.size(); ++gene) {
        change[gene] = links[gene] == 0 ? missing : std::sqrt(change[gene] / links[gene]);
    }
    return {.edges = link_edges(coexpression), .gene_statistics = {{{"dcp_change", change}, {"dcp_links", links}}}};
}

}  // namespace

Method dcp_method() {
    return {.name = "dcp",
            .description =
                "Pairs that were coexpressed in either group were ranked by the change in their correlation, and "
                "each gene was scored by the root mean square of its pairs' changes (DCp).",
            .citation = coexpression_citation,
            .measure = "correlation",
            .options = {filter_option.listed(), cutoff_option.listed()},
            .memory = coexpression_memory,
            .estimator = Scored{fit_dcp, coexpression_scores}};
}

}  // namespace rewired
