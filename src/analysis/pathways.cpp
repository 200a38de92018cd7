#include "analysis/pathways.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <sstream>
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

constexpr auto matched_sets_table = "data/gene_sets";
constexpr std::string_view match_note_start = "Gene sets: ";
/// No name in a GMT file can hold a tab.
constexpr char member_separator = '\t';

/// Finds the members of gene sets among the tested genes, which the features of other omics layers are not.
class TestedGenes {
public:
    /// `aliases` and `layers` may be empty.
    TestedGenes(const Texts& names, const Texts& aliases, const Texts& layers) : index_(names, aliases) {
        for (std::size_t row = 0; row < names.size(); ++row) {
            if (layers.empty() || layers[row] == expression_layer) all_.push_back(row);
        }
    }

    explicit TestedGenes(const Table& genes)
        : TestedGenes(genes.get<Texts>("gene"), column_or_none(genes, "alias"), column_or_none(genes, "layer")) {}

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
    static Texts column_or_none(const Table& table, const std::string& name) {
        return table.find(name) != nullptr ? table.get<Texts>(name) : Texts{};
    }

    GeneIndex index_;
    GeneRows all_;
};

Texts names_at(const Texts& names, const GeneRows& rows) {
    Texts chosen;
    for (const std::size_t row : rows) chosen.push_back(names[row]);
    return chosen;
}

std::vector<GeneRows> matched_members(const Table& sets, const TestedGenes& genes) {
    std::vector<GeneRows> members;
    for (const std::string& joined : sets.get<Texts>("genes")) {
        std::istringstream parts(joined);
        Texts names;
        for (std::string name; std::getline(parts, name, member_separator);) names.push_back(name);
        members.push_back(genes.rows_of(names));
    }
    return members;
}

struct RewiredGenes {
    Flags any, mostly_case, mostly_control;
};

/// A selected edge belongs to the group in which the relation is larger in size.
RewiredGenes rewired_genes(const Table& edges, const Texts& names) {
    const Flags& selected = edges.get<Flags>("selected");
    const Numbers& in_case = edges.get<Numbers>("case");
    const Numbers& in_control = edges.get<Numbers>("control");
    std::unordered_map<std::string_view, int> case_leads;
    for (const char* end : {"source", "target"}) {
        const Texts& ends = edges.get<Texts>(end);
        for (std::size_t row = 0; row < selected.size(); ++row) {
            if (!selected[row]) continue;
            const double lead = std::abs(in_case[row]) - std::abs(in_control[row]);
            case_leads[ends[row]] += (lead > 0) - (lead < 0);
        }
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

void add_p_and_q(Table& pathways, const std::string& prefix, const Numbers& p_values) {
    pathways.set({prefix + "p_value", p_values});
    pathways.set({prefix + "q_value", benjamini_hochberg(p_values)});
}

void add_over_representation(Table& pathways, const std::string& prefix, const std::vector<GeneRows>& sets,
                             const GeneRows& background, const Flags& marked) {
    const auto marked_count = std::ssize(marked_among(background, marked));
    Integers hits;
    Numbers expected, p_values;
    for (const GeneRows& set : sets) {
        check_cancelled();
        hits.push_back(std::ssize(marked_among(set, marked)));
        expected.push_back(static_cast<double>(marked_count * set.size()) / static_cast<double>(background.size()));
        p_values.push_back(
            hypergeometric_upper_tail(hits.back(), marked_count, std::ssize(set), std::ssize(background)));
    }
    pathways.set({prefix + "hits", hits});
    if (prefix.empty()) pathways.set({"expected", expected});
    add_p_and_q(pathways, prefix, p_values);
}

Table most_enriched_first(const Table& pathways) {
    const Numbers& enrichment = pathways.get<Numbers>("p_value");
    const Numbers& rewiring = pathways.get<Numbers>("rewiring_p_value");
    const Texts& names = pathways.get<Texts>("pathway");
    std::vector<std::size_t> order(pathways.rows());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t row) {
        return std::tuple(enrichment[row], std::fmin(rewiring[row], 1), std::string_view(names[row]));
    });
    return pathways.take(order);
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

void test_gene_sets(Results& results, const std::vector<GeneSet>& gene_sets) {
    const Texts& names = results.genes().get<Texts>("gene");
    const TestedGenes tested(results.genes());
    Texts set_names, descriptions, members;
    Integers sizes;
    Flags matched(names.size());
    for (const GeneSet& set : gene_sets) {
        const GeneRows rows = tested.rows_of(set.genes);
        if (rows.empty()) continue;
        for (const std::size_t row : rows) matched[row] = true;
        set_names.push_back(set.name);
        descriptions.push_back(set.description);
        sizes.push_back(std::ssize(set.genes));
        members.push_back(fmt::format("{}", fmt::join(names_at(names, rows), std::string(1, member_separator))));
    }
    if (set_names.empty()) refuse_unmatched(gene_sets, names);

    std::vector<std::string>& notes = results.record.notes;
    std::erase_if(notes, [](const std::string& note) { return note.starts_with(match_note_start); });
    notes.push_back(fmt::format("{}matched {} of the {} tested, in {} of the {} given.", match_note_start,
                                count_of(std::ranges::count(matched, true), "gene"), tested.all().size(),
                                count_of(std::ssize(set_names), "set"), gene_sets.size()));
    results.tables[matched_sets_table] = {
        {{"pathway", set_names}, {"description", descriptions}, {"size", sizes}, {"genes", members}}};
    refresh_pathways(results);
}

void refresh_pathways(Results& results) {
    if (!results.tables.contains(matched_sets_table)) return;
    const Table& saved = results.tables.at(matched_sets_table);
    const Texts& names = results.genes().get<Texts>("gene");
    const TestedGenes genes(results.genes());
    const std::vector<GeneRows> sets = matched_members(saved, genes);
    const GeneRows& background = genes.all();
    const RewiredGenes rewired = rewired_genes(results.edges(), names);

    Integers tested;
    Texts hit_names;
    for (const GeneRows& set : sets) {
        tested.push_back(std::ssize(set));
        hit_names.push_back(fmt::format("{}", fmt::join(names_at(names, marked_among(set, rewired.any)), ", ")));
    }
    Table pathways{{saved.at("pathway"), saved.at("description"), saved.at("size"), {"tested", tested}}};
    add_over_representation(pathways, "", sets, background, rewired.any);
    add_over_representation(pathways, "case_", sets, background, rewired.mostly_case);
    add_over_representation(pathways, "control_", sets, background, rewired.mostly_control);
    add_p_and_q(pathways, "rewiring_", gene_set_p_values(results, sets));
    pathways.set({"genes", hit_names});
    results.tables["pathways"] = most_enriched_first(pathways);
}

}  // namespace rewired
