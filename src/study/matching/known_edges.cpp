#include "study/matching/known_edges.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "study/matching/names.hpp"

namespace rewired {

void apply_prior(const Prior& prior, Cohort& cohort) {
    const GeneIndex index(cohort.genes, cohort.aliases);
    double heaviest = 0;
    for (const Regulation& regulation : prior.regulations) heaviest = std::max(heaviest, regulation.weight);
    std::vector<KnownEdge> edges;
    std::int64_t matched = 0;
    for (const auto& [regulator, target, sign, weight] : prior.regulations) {
        const std::size_t before = edges.size();
        for (const int source : index.find(regulator)) {
            for (const int column : index.find(target))
                edges.push_back({source, column, static_cast<float>(weight / heaviest), sign});
        }
        matched += edges.size() > before ? 1 : 0;
    }
    cohort.space.keep_listed(std::move(edges));
    if (cohort.space.listed().empty()) {
        const Regulation first = prior.regulations.empty() ? Regulation{} : prior.regulations.front();
        refuse(
            "No regulation of {} joins two genes that may be tested. It has names such as {} and {}, and the data has "
            "{}. Use a prior for the same species and kind of identifier, or give --annotation.",
            prior.origin, first.regulator, first.target, examples(cohort.genes, 3));
    }
    cohort.notes.push_back(fmt::format("Of the {} in {}, {} join two genes in use, and only those are tested as edges.",
                                       count_of(std::ssize(prior.regulations), "regulation"), prior.origin, matched));
}

}  // namespace rewired
