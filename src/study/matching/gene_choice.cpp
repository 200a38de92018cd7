#include "study/matching/gene_choice.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "numeric/distributions.hpp"
#include "study/matching/names.hpp"

namespace rewired {
namespace {

constexpr Index genes_in_a_block = 32;

std::string describe_flaw(Flaw flaw, int groups) {
    switch (flaw) {
        case Flaw::mostly_missing:
            return "missing in too many samples of a group";
        case Flaw::constant:
            return groups == 2 ? "constant in both groups" : "constant in every group";
        case Flaw::constant_in_one_group:
            return "constant in one group";
        default:
            return "too rarely detected in a group to test";
    }
}

void drop_genes(const std::string& reason, const std::vector<std::string>& names, Remarks& remarks) {
    if (names.empty()) return;
    set_aside(remarks.genes_set_aside, reason, names);
    remarks.notes.push_back(
        fmt::format("Set aside {} as {}: {}.", count_of(std::ssize(names), "gene"), reason, examples(names)));
}

GeneList pathway_genes(const std::vector<GeneSet>& sets, const Options& options, std::vector<std::string>& notes) {
    if (sets.empty())
        refuse("--pathway needs the gene sets to take '{}' from. Give them with --gene-sets", options.pathway);
    const std::string key = lower_case(options.pathway);
    std::vector<std::string> similar;
    std::vector<const GeneSet*> candidates;
    for (const GeneSet& set : sets) {
        if (lower_case(set.name).find(key) == std::string::npos) continue;
        similar.push_back(set.name);
        candidates.push_back(&set);
    }
    if (candidates.empty()) {
        refuse("no gene set has '{}' in its name. They have names such as '{}'", options.pathway, sets[0].name);
    }
    const GeneSet& set = *candidates[find_name(options.pathway, similar, "pathway", "the file of gene sets", notes)];
    return {fmt::format("pathway '{}'", set.name), set.genes};
}

/// Adds each candidate's row on a further platform, and drops those that it lacks.
void match_platform(std::vector<ChosenGene>& candidates, const Measurements& first, const Measurements& platform,
                    Remarks& remarks) {
    const GeneIndex index(platform.genes(), platform.aliases());
    std::vector<std::string> absent;
    for (ChosenGene& gene : candidates) {
        const std::string& name = first.genes()[gene.rows[0]];
        const std::vector<int> found = index.find(name);
        gene.rows.push_back(found.empty() ? -1 : found[0]);
        if (found.empty()) absent.push_back(name);
    }
    std::erase_if(candidates, [](const ChosenGene& gene) { return gene.rows.back() < 0; });
    drop_genes("absent from " + platform.origin(), absent, remarks);
}

/// Among thousands of rare genes, some are absent from one group by chance. With two or three donors no test of levels
/// has power, but the cells can still show that a gene is off.
bool surely_switches(const GeneSummary& gene, std::size_t genes) {
    constexpr double level = 0.05;
    return gene.silence && (gene.q_value <= level || gene.silence->p_value * static_cast<double>(genes) <= level);
}

void keep_most_variable(std::vector<ChosenGene>& genes, std::int64_t count) {
    std::ranges::stable_sort(genes, std::greater{}, [](const ChosenGene& gene) { return gene.summary.log_spread; });
    genes.resize(std::min(count, std::ssize(genes)));
    std::ranges::sort(genes, {}, [](const ChosenGene& gene) { return gene.rows[0]; });
}

}  // namespace

std::vector<bool> match_list(const GeneList& list, const std::vector<std::string>& genes,
                             const std::vector<std::string>& aliases, std::string_view place,
                             std::vector<std::string>& notes) {
    const GeneIndex index(genes, aliases);
    const std::set<std::string> names(list.names.begin(), list.names.end());
    std::vector<bool> listed(genes.size());
    std::vector<std::string> unmatched;
    std::int64_t loosely = 0;
    for (const std::string& name : names) {
        const std::vector<int> found = index.find(name);
        for (const int gene : found) listed[gene] = true;
        if (found.empty()) unmatched.push_back(name);
        loosely += static_cast<int>(!found.empty() && genes[found[0]] != name);
    }
    if (names.empty()) refuse("{} names no gene. Give one name a line", list.origin);
    if (unmatched.size() == names.size()) {
        refuse("none of the names in {} ({}) is among {} ({}). Use the same kind of identifier in both", list.origin,
               examples(unmatched, 3), place, examples(genes, 3));
    }
    std::string note = fmt::format("Matched {} of {} in {} to {}", names.size() - unmatched.size(),
                                   count_of(std::ssize(names), "name"), list.origin, place);
    if (loosely > 0) note += fmt::format(", {} of them in another letter case or by alias", loosely);
    notes.push_back(note + (unmatched.empty() ? "." : "; not " + examples(unmatched) + "."));
    return listed;
}

void screen_genes(std::vector<ChosenGene>& candidates, std::span<const Layer> platforms, const std::string& prefix,
                  Remarks& remarks, std::vector<ChosenGene>* silent) {
    parallel_blocks(std::ssize(candidates), genes_in_a_block, [&](Index begin, Index end) {
        for (ChosenGene& gene : std::span(candidates).subspan(begin, end - begin)) {
            gene.summary = platforms[0].summarise(gene.rows[0]);
            for (std::size_t k = 1; k < platforms.size() && gene.summary.flaw == Flaw::none; ++k) {
                gene.summary.flaw = platforms[k].summarise(gene.rows[k]).flaw;
            }
        }
    });
    std::vector<double> p_values;
    p_values.reserve(candidates.size());
    for (const ChosenGene& gene : candidates)
        p_values.push_back(gene.summary.flaw == Flaw::none || gene.summary.silence ? gene.summary.change.p_value
                                                                                   : missing);
    const std::vector<double> q_values = benjamini_hochberg(p_values);
    std::map<Flaw, std::vector<std::string>> flawed;
    std::vector<ChosenGene> kept;
    for (std::size_t k = 0; k < candidates.size(); ++k) {
        ChosenGene& gene = candidates[k];
        gene.summary.q_value = q_values[k];
        if (silent != nullptr && surely_switches(gene.summary, p_values.size())) {
            silent->push_back(std::move(gene));
        } else if (gene.summary.flaw == Flaw::none) {
            kept.push_back(std::move(gene));
        } else {
            flawed[gene.summary.flaw].push_back(prefix + platforms[0].measurements().genes()[gene.rows[0]]);
        }
    }
    for (const auto& [flaw, names] : flawed)
        drop_genes(describe_flaw(flaw, platforms[0].group_count()), names, remarks);
    candidates = std::move(kept);
}

GeneChoice choose_genes(std::span<const Layer> platforms, const Study& study, const Options& options,
                        Remarks& remarks) {
    const Measurements& first = platforms[0].measurements();
    std::vector<ChosenGene> genes(first.gene_count());
    for (int gene = 0; gene < first.gene_count(); ++gene) genes[gene].rows = {gene};
    const auto check_count = [&](const std::string& step, std::string_view fix) {
        if (genes.size() >= 2) return;
        refuse("{} has {} {}, and a network needs at least two. {}", first.origin(),
               count_of(std::ssize(genes), "gene"), step, fix);
    };
    const auto keep_listed = [&](const GeneList& list) {
        const auto listed =
            match_list(list, first.genes(), first.aliases(), "the genes of " + first.origin(), remarks.notes);
        std::erase_if(genes, [&](const ChosenGene& gene) { return !listed[gene.rows[0]]; });
        check_count("left after " + list.origin, "List more genes");
    };
    check_count("with a name", "Check the file with `rewired inspect`");
    if (study.genes) keep_listed(*study.genes);
    if (!options.pathway.empty()) keep_listed(pathway_genes(study.gene_sets, options, remarks.notes));
    for (const Layer& platform : platforms.subspan(1)) {
        match_platform(genes, first, platform.measurements(), remarks);
        check_count("in common with " + platform.measurements().origin(), "Name the genes alike on every platform");
    }
    std::vector<ChosenGene> silent;
    screen_genes(genes, platforms, "", remarks, &silent);
    check_count("that can be tested", "The others are constant, off, rarely detected or mostly missing in a group");
    if (options.ttest) {
        const auto tested = std::ssize(genes);
        std::erase_if(genes, [&](const ChosenGene& gene) { return !(gene.summary.change.p_value < *options.ttest); });
        check_count(fmt::format("with a t-test below {}", *options.ttest), "Raise --ttest");
        remarks.notes.push_back(
            fmt::format("Kept {} of {} by a t-test below {}.", genes.size(), count_of(tested, "gene"), *options.ttest));
    }
    if (options.top_variable && *options.top_variable < std::ssize(genes)) {
        remarks.notes.push_back(fmt::format("Kept the {} most variable of {}.", *options.top_variable,
                                            count_of(std::ssize(genes), "gene")));
        keep_most_variable(genes, *options.top_variable);
    }
    return {std::move(genes), std::move(silent)};
}

}  // namespace rewired
