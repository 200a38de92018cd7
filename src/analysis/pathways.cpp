#include "analysis/pathways.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <unordered_map>

#include "analysis/group_relations.hpp"
#include "analysis/pathways/module_labels.hpp"
#include "analysis/pathways/saved_scores.hpp"
#include "base/fail.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "inference/gene_set_test.hpp"
#include "inference/modules/set_coherence.hpp"
#include "numeric/distributions.hpp"

namespace rewired {
namespace {

constexpr std::string_view match_note_start = "Gene sets: ";
constexpr std::int64_t fewest_tested_genes = 5;

struct RewiredGenes {
    Flags any, mostly_case, mostly_control;
};

/// A selected edge belongs to the group in which the relation is larger in size.
RewiredGenes rewired_genes(const Sheet<EdgeRow>& edges, const TestedGenes& tested) {
    std::unordered_map<std::string_view, int> case_leads;
    for (const EdgeRow& edge : edges.rows) {
        if (!edge.selected) continue;
        const double lead = std::abs(edge.case_value) - std::abs(edge.control_value);
        for (const std::string* end : {&edge.source, &edge.target}) case_leads[*end] += (lead > 0) - (lead < 0);
    }
    RewiredGenes genes;
    for (const Texts& probes : tested.probes()) {
        bool any = false;
        int lead = 0;
        for (const std::string& probe : probes) {
            const auto found = case_leads.find(probe);
            if (found == case_leads.end()) continue;
            any = true;
            lead += found->second;
        }
        genes.any.push_back(any);
        genes.mostly_case.push_back(lead > 0);
        genes.mostly_control.push_back(lead < 0);
    }
    return genes;
}

GeneNumbers marked_among(GeneNumbers genes, const Flags& marked) {
    std::erase_if(genes, [&](int gene) { return !marked[gene]; });
    return genes;
}

struct TestColumns {
    double PathwayRow::* p_value;
    double PathwayRow::* q_value;
};

void fill_q_values(std::vector<PathwayRow>& pathways, TestColumns test) {
    Numbers p_values;
    for (const PathwayRow& pathway : pathways) p_values.push_back(pathway.*test.p_value);
    const Numbers q_values = benjamini_hochberg(p_values);
    for (std::size_t set = 0; set < pathways.size(); ++set) pathways[set].*test.q_value = q_values[set];
}

void test_over_representation(std::vector<PathwayRow>& pathways, std::int64_t PathwayRow::* hits,
                              double PathwayRow::* p_value, const std::vector<GeneNumbers>& sets, const Flags& marked) {
    const auto marked_count = std::ranges::count(marked, true);
    for (std::size_t set = 0; set < sets.size(); ++set) {
        check_cancelled();
        PathwayRow& pathway = pathways[set];
        pathway.*hits = std::ssize(marked_among(sets[set], marked));
        pathway.*p_value = hypergeometric_upper_tail(pathway.*hits, marked_count, pathway.tested, std::ssize(marked));
    }
}

/// Empty sets are not tested.
void test_coherence_of_sets(Findings& findings, const TestedGenes& genes, const std::vector<GeneNumbers>& sets) {
    const SavedScores saved = load_scores(findings, genes.probes());
    const PermutationScheme scheme(saved.pooled, saved.design, findings.record.options.seed);
    const std::vector<SetChange> changes = test_set_coherence(saved.pooled, scheme, sets);
    const GroupRelations relations(saved.condition);
    auto sheet = relations.sheet<PathwayRow>();
    sheet.parts.insert(with_coherence);
    sheet.rows = std::move(findings.pathways->rows);
    for (std::size_t set = 0; set < sets.size(); ++set) {
        PathwayRow& row = sheet.rows[set];
        if (sets[set].empty()) {
            row.in_groups.assign(sheet.groups.size(), missing);
            row.p_value = row.case_p_value = row.control_p_value = missing;
            continue;
        }
        relations.fill(row, changes[set].in_groups);
        row.score = changes[set].score;
        row.rewiring_p_value = changes[set].p_value;
        row.competitive_p_value = changes[set].competitive_p_value;
    }
    std::ranges::stable_sort(sheet.rows, {}, [](const PathwayRow& row) {
        return std::tuple(std::fmin(row.rewiring_p_value, 2), -std::fmax(row.score, 0), std::string_view(row.pathway));
    });
    findings.pathways = std::move(sheet);
}

/// A folder of format 1 keeps no scores of samples, but perhaps those of its genes in each permutation.
void test_scores_of_genes(Findings& findings, const TestedGenes& tested, const std::vector<GeneNumbers>& sets) {
    std::vector<PathwayRow>& pathways = findings.pathways->rows;
    if (findings.gene_null) {
        std::unordered_map<std::string_view, GeneScores> by_name;
        for (const GeneNullRow& row : findings.gene_null->rows) by_name[row.gene].permuted = row.scores;
        for (const GeneRow& row : findings.genes.rows) by_name[row.gene].observed = row.score;
        std::vector<GeneScores> genes;
        for (const Texts& probes : tested.probes()) genes.push_back(by_name.at(probes.front()));
        for (std::size_t set = 0; set < sets.size(); ++set)
            pathways[set].rewiring_p_value = gene_set_p_value(genes, {sets[set].begin(), sets[set].end()});
    }
    std::ranges::stable_sort(pathways, {}, [](const PathwayRow& row) {
        return std::tuple(row.p_value, std::fmin(row.rewiring_p_value, 1), std::string_view(row.pathway));
    });
}

[[noreturn]] void refuse_unmatched(const std::vector<GeneSet>& gene_sets, const Texts& tested) {
    const auto filled = std::ranges::find_if(gene_sets, [](const GeneSet& set) { return !set.genes.empty(); });
    if (filled == gene_sets.end()) refuse("--gene-sets lists no genes. Give a GMT file with one set on each line.");
    refuse(
        "--gene-sets names none of the tested genes. The sets have names such as {}, and the data has {}. Use gene "
        "sets for the same species and the same kind of identifier.",
        examples(filled->genes, 3), examples(tested, 3));
}

}  // namespace

void check_gene_sets(const std::vector<GeneSet>& gene_sets, const Cohort& cohort) {
    const TestedGenes tested(cohort.genes, cohort.aliases, cohort.layers);
    if (std::ranges::all_of(gene_sets, [&](const GeneSet& set) { return tested.named(set.genes).empty(); }))
        refuse_unmatched(gene_sets, cohort.genes);
}

void test_gene_sets(Findings& findings, const std::vector<GeneSet>& gene_sets) {
    const TestedGenes tested(findings.genes);
    std::vector<GeneSetRow> sets;
    Flags matched(tested.count());
    for (const GeneSet& set : gene_sets) {
        const GeneNumbers genes = tested.named(set.genes);
        if (genes.empty()) continue;
        for (const int gene : genes) matched[gene] = true;
        sets.push_back({set.name, set.description, std::ssize(set.genes), Members::of(tested.names_of(genes))});
    }
    if (sets.empty()) {
        Texts names;
        for (const GeneRow& row : findings.genes.rows) names.push_back(row.gene);
        refuse_unmatched(gene_sets, names);
    }

    std::vector<std::string>& notes = findings.record.notes;
    std::erase_if(notes, [](const std::string& note) { return note.starts_with(match_note_start); });
    notes.push_back(fmt::format("{}matched {} of the {} tested, in {} of the {} given.", match_note_start,
                                count_of(std::ranges::count(matched, true), "gene"), tested.count(),
                                count_of(std::ssize(sets), "set"), gene_sets.size()));
    findings.gene_sets = {std::move(sets)};
    refresh_pathways(findings);
}

void test_gene_sets(Results& results, const std::vector<GeneSet>& gene_sets) {
    if (results.record.kind != ResultsKind::comparison)
        refuse("--gene-sets are tested in the results of one comparison. Name the folder of a run, or of one level.");
    Findings findings = findings_of(results);
    test_gene_sets(findings, gene_sets);
    results = results_of(std::move(findings));
}

void refresh_pathways(Findings& findings) {
    if (!findings.gene_sets) return;
    show_progress("Testing gene sets", 0);
    const TestedGenes genes(findings.genes);
    const RewiredGenes rewired = rewired_genes(findings.edges, genes);
    const double rewired_share = static_cast<double>(std::ranges::count(rewired.any, true)) / genes.count();

    std::vector<GeneNumbers> sets;
    std::vector<PathwayRow>& pathways = findings.pathways.emplace().rows;
    pathways.reserve(findings.gene_sets->rows.size());
    for (const GeneSetRow& saved : findings.gene_sets->rows) {
        const GeneNumbers& set = sets.emplace_back(genes.named(saved.genes.names()));
        pathways.push_back(
            {.pathway = saved.pathway,
             .description = saved.description,
             .size = saved.size,
             .tested = std::ssize(set),
             .expected = rewired_share * static_cast<double>(set.size()),
             .genes = fmt::format("{}", fmt::join(genes.names_of(marked_among(set, rewired.any)), ", "))});
    }
    using Row = PathwayRow;
    test_over_representation(pathways, &Row::hits, &Row::p_value, sets, rewired.any);
    test_over_representation(pathways, &Row::case_hits, &Row::case_p_value, sets, rewired.mostly_case);
    test_over_representation(pathways, &Row::control_hits, &Row::control_p_value, sets, rewired.mostly_control);
    if (findings.saved_scores) {
        for (GeneNumbers& set : sets) {
            if (std::ssize(set) < fewest_tested_genes) set.clear();
        }
        test_coherence_of_sets(findings, genes, sets);
    } else {
        test_scores_of_genes(findings, genes, sets);
    }
    for (const TestColumns test : {TestColumns{&Row::p_value, &Row::q_value},
                                   {&Row::case_p_value, &Row::case_q_value},
                                   {&Row::control_p_value, &Row::control_q_value},
                                   {&Row::rewiring_p_value, &Row::rewiring_q_value},
                                   {&Row::competitive_p_value, &Row::competitive_q_value}})
        fill_q_values(findings.pathways->rows, test);
    label_modules(findings, genes, sets);
    show_progress("Testing gene sets", 1);
}

}  // namespace rewired
