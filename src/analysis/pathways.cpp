#include "analysis/pathways.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>
#include <unordered_map>

#include "base/fail.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "inference/gene_set_test.hpp"
#include "numeric/distributions.hpp"
#include "study/matching/names.hpp"
#include "study/prepare/columns.hpp"

namespace rewired {
namespace {

/// Rows of the table `genes`, in order.
using GeneRows = std::vector<std::size_t>;

constexpr std::string_view match_note_start = "Gene sets: ";

Texts each_gene(const Sheet<GeneRow>& genes, std::string GeneRow::* member) {
    Texts texts;
    for (const GeneRow& gene : genes.rows) texts.push_back(gene.*member);
    return texts;
}

/// Finds the members of gene sets among the tested genes, which the features of other omics layers are not.
class TestedGenes {
public:
    /// `aliases` and `layers` may be empty.
    TestedGenes(const Texts& names, const Texts& aliases, const Texts& layers) : index_(names, aliases) {
        for (std::size_t row = 0; row < names.size(); ++row) {
            if (layers.empty() || layers[row] == expression_layer) all_.push_back(row);
        }
    }

    explicit TestedGenes(const Sheet<GeneRow>& genes)
        : TestedGenes(each_gene(genes, &GeneRow::gene), each_gene(genes, &GeneRow::alias),
                      each_gene(genes, &GeneRow::layer)) {}

    [[nodiscard]] const GeneRows& all() const { return all_; }

    [[nodiscard]] GeneRows rows_of(const std::vector<std::string>& members) const {
        std::set<std::size_t> rows;
        for (const std::string& member : members) {
            for (const std::size_t row : index_.find(member)) {
                if (std::ranges::binary_search(all_, row)) rows.insert(row);
            }
        }
        return {rows.begin(), rows.end()};
    }

private:
    GeneIndex index_;
    GeneRows all_;
};

Texts names_at(const Texts& names, const GeneRows& rows) {
    Texts chosen;
    for (const std::size_t row : rows) chosen.push_back(names[row]);
    return chosen;
}

struct RewiredGenes {
    Flags any, mostly_case, mostly_control;
};

/// A selected edge belongs to the group in which the relation is larger in size.
RewiredGenes rewired_genes(const Sheet<EdgeRow>& edges, const Texts& names) {
    std::unordered_map<std::string_view, int> case_leads;
    for (const EdgeRow& edge : edges.rows) {
        if (!edge.selected) continue;
        const double lead = std::abs(edge.case_value) - std::abs(edge.control_value);
        for (const std::string* end : {&edge.source, &edge.target}) case_leads[*end] += (lead > 0) - (lead < 0);
    }
    RewiredGenes genes;
    for (const std::string& name : names) {
        const auto lead = case_leads.find(name);
        genes.any.push_back(lead != case_leads.end());
        genes.mostly_case.push_back(genes.any.back() && lead->second > 0);
        genes.mostly_control.push_back(genes.any.back() && lead->second < 0);
    }
    return genes;
}

GeneRows marked_among(GeneRows rows, const Flags& marked) {
    std::erase_if(rows, [&](std::size_t row) { return !marked[row]; });
    return rows;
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

void test_over_representation(std::vector<PathwayRow>& pathways, std::int64_t PathwayRow::* hits, TestColumns test,
                              const std::vector<GeneRows>& sets, const GeneRows& background, const Flags& marked) {
    const auto marked_count = std::ssize(marked_among(background, marked));
    for (std::size_t set = 0; set < sets.size(); ++set) {
        check_cancelled();
        PathwayRow& pathway = pathways[set];
        pathway.*hits = std::ssize(marked_among(sets[set], marked));
        pathway.*test.p_value =
            hypergeometric_upper_tail(pathway.*hits, marked_count, pathway.tested, std::ssize(background));
    }
    fill_q_values(pathways, test);
}

void test_rewiring(std::vector<PathwayRow>& pathways, const std::vector<GeneRows>& sets, const Findings& findings) {
    if (findings.gene_null) {
        std::unordered_map<std::string_view, std::span<const double>> permuted;
        for (const GeneNullRow& row : findings.gene_null->rows) permuted.emplace(row.gene, row.scores);
        std::vector<GeneEvidence> genes;
        for (const GeneRow& gene : findings.genes.rows) genes.push_back({gene.score, permuted.at(gene.gene)});
        for (std::size_t set = 0; set < sets.size(); ++set)
            pathways[set].rewiring_p_value = gene_set_p_value(genes, sets[set]);
    }
    fill_q_values(pathways, {&PathwayRow::rewiring_p_value, &PathwayRow::rewiring_q_value});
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
    if (std::ranges::all_of(gene_sets, [&](const GeneSet& set) { return tested.rows_of(set.genes).empty(); }))
        refuse_unmatched(gene_sets, cohort.genes);
}

void test_gene_sets(Findings& findings, const std::vector<GeneSet>& gene_sets) {
    const Texts names = each_gene(findings.genes, &GeneRow::gene);
    const TestedGenes tested(findings.genes);
    std::vector<GeneSetRow> sets;
    Flags matched(names.size());
    for (const GeneSet& set : gene_sets) {
        const GeneRows rows = tested.rows_of(set.genes);
        if (rows.empty()) continue;
        for (const std::size_t row : rows) matched[row] = true;
        sets.push_back({set.name, set.description, std::ssize(set.genes), {names_at(names, rows)}});
    }
    if (sets.empty()) refuse_unmatched(gene_sets, names);

    std::vector<std::string>& notes = findings.record.notes;
    std::erase_if(notes, [](const std::string& note) { return note.starts_with(match_note_start); });
    notes.push_back(fmt::format("{}matched {} of the {} tested, in {} of the {} given.", match_note_start,
                                count_of(std::ranges::count(matched, true), "gene"), tested.all().size(),
                                count_of(std::ssize(sets), "set"), gene_sets.size()));
    findings.gene_sets = {std::move(sets)};
    refresh_pathways(findings);
}

void test_gene_sets(Results& results, const std::vector<GeneSet>& gene_sets) {
    Findings findings = findings_of(results);
    test_gene_sets(findings, gene_sets);
    results = results_of(std::move(findings));
}

void refresh_pathways(Findings& findings) {
    if (!findings.gene_sets) return;
    const Texts names = each_gene(findings.genes, &GeneRow::gene);
    const TestedGenes genes(findings.genes);
    const GeneRows& background = genes.all();
    const RewiredGenes rewired = rewired_genes(findings.edges, names);
    const std::size_t rewired_count = marked_among(background, rewired.any).size();

    std::vector<GeneRows> sets;
    std::vector<PathwayRow>& pathways = findings.pathways.emplace().rows;
    for (const GeneSetRow& saved : findings.gene_sets->rows) {
        const GeneRows& set = sets.emplace_back(genes.rows_of(saved.genes.names));
        pathways.push_back(
            {.pathway = saved.pathway,
             .description = saved.description,
             .size = saved.size,
             .tested = std::ssize(set),
             .expected = static_cast<double>(rewired_count * set.size()) / static_cast<double>(background.size()),
             .genes = fmt::format("{}", fmt::join(names_at(names, marked_among(set, rewired.any)), ", "))});
    }
    using Row = PathwayRow;
    test_over_representation(pathways, &Row::hits, {&Row::p_value, &Row::q_value}, sets, background, rewired.any);
    test_over_representation(pathways, &Row::case_hits, {&Row::case_p_value, &Row::case_q_value}, sets, background,
                             rewired.mostly_case);
    test_over_representation(pathways, &Row::control_hits, {&Row::control_p_value, &Row::control_q_value}, sets,
                             background, rewired.mostly_control);
    test_rewiring(pathways, sets, findings);
    std::ranges::stable_sort(pathways, {}, [](const Row& row) {
        return std::tuple(row.p_value, std::fmin(row.rewiring_p_value, 1), std::string_view(row.pathway));
    });
}

}  // namespace rewired
