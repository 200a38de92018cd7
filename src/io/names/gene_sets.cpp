#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/fail.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/names/names.hpp"
#include "io/text/row_sample.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

/// Whether the second cells of the lines are genes about as often as the third.
bool lacks_descriptions(const std::vector<GeneSet>& sets, const KnownGenes& known) {
    constexpr std::size_t most_sets = 1000;
    const std::span first(sets.data(), std::min(sets.size(), most_sets));
    std::unordered_map<std::string_view, int> uses;
    for (const GeneSet& set : first) {
        for (const std::string& gene : set.genes) ++uses[gene];
    }
    std::size_t seconds = 0, thirds = 0;
    for (const GeneSet& set : first) {
        seconds += set.description != set.name && (known.has(set.description) || uses.contains(set.description));
        thirds += !set.genes.empty() && (known.has(set.genes[0]) || uses[set.genes[0]] > 1);
    }
    return 2 * seconds > thirds;
}

std::vector<GeneSet> read_gmt(const TextTable& table, const KnownGenes& known, ReadingLog& log) {
    check_memory(table.origin, 1.0 * sizeof(std::string) * std::ranges::count(table.text.view, '\t'));
    std::vector<GeneSet> sets;
    for (std::size_t record = 0; record < table.records.size(); ++record) {
        if (table.is_comment(record)) continue;
        const Cells cells = table.cells(record);
        if (cells.size() < 2 || cells[0].empty()) {
            refuse(
                "{} is not a gene set. Give GMT, where each line has a name, a description and then the genes, with "
                "tabs between them, or a table with a set and a gene in each row.",
                table.place(record));
        }
        sets.push_back({cells[0], cells[1], {cells.begin() + 2, cells.end()}});
        std::erase(sets.back().genes, "");
    }
    if (!lacks_descriptions(sets, known)) return sets;
    log.notes.push_back(
        fmt::format("{} has genes where GMT has descriptions, so they count as members.", table.origin));
    for (GeneSet& set : sets) {
        if (!set.description.empty()) set.genes.insert(set.genes.begin(), std::exchange(set.description, {}));
    }
    return sets;
}

/// As msigdbr, decoupler and clusterProfiler head it.
std::optional<std::size_t> headed_sets(const ColumnTable& table) {
    return table.headed({"gsname", "geneset", "term", "pathway", "set", "source", "tf"});
}

/// In GMT each line is another set. In a long table a set has many lines.
bool is_long(const ColumnTable& table) {
    constexpr std::size_t most_columns = 50;
    if (table.headings.size() < 2 || table.headings.size() > most_columns) return false;
    if (headed_sets(table)) return true;
    // Sets may be named by numbers, and their descriptions are then often all the same.
    const bool is_numbered = table.numbers_rows(0) && count_distinct(table.sample(1, 100'000)) > 1;
    const Cells first = table.sample(is_numbered ? 1 : 0, 100'000);
    return table.headings.size() == 2 || 2 * count_distinct(first) <= first.size();
}

std::pair<std::size_t, std::size_t> choose_set_columns(const ColumnTable& table, const KnownGenes& known) {
    const std::vector<std::size_t> scores = known.scores(table);
    std::optional<std::size_t> sets = headed_sets(table), genes;
    const auto rank = [&](std::size_t c) {
        const std::string& heading = table.headings[c];
        return std::tuple(scores[c], kind_of_heading(heading) == Heading::gene_symbol,
                          heads_genes(heading) || bare_word(heading) == "target", !table.holds_numbers(c),
                          count_distinct(table.sample(c)));
    };
    for (std::size_t c = 0; c < scores.size(); ++c) {
        if (c != sets && (!genes || rank(c) > rank(*genes))) genes = c;
    }
    for (std::size_t c = 0; !sets && c < scores.size(); ++c) {
        if (c != genes && !table.numbers_rows(c) && !heads_genes(table.headings[c])) sets = c;
    }
    if (!sets || !genes) refuse("{} lacks a column of sets or of genes. Head them geneset and gene.", table.origin);
    return {*sets, *genes};
}

}  // namespace

std::vector<GeneSet> gene_sets_in(const ColumnTable& table, const KnownGenes& known, ReadingLog& log) {
    const auto [set_column, gene_column] = choose_set_columns(table, known);
    const auto descriptions = table.headed({"gsdescription", "description"});
    std::vector<GeneSet> sets;
    std::unordered_map<std::string, std::size_t> places;
    for (std::size_t row = 0; row < table.rows; ++row) {
        check_cancelled();
        const std::string name = table.cell(row, set_column);
        std::string gene = table.cell(row, gene_column);
        if (name.empty() || gene.empty() || gene == "NA") continue;
        const auto [place, is_new] = places.try_emplace(name, sets.size());
        if (is_new) sets.push_back({name, descriptions ? table.cell(row, *descriptions) : ""});
        sets[place->second].genes.push_back(std::move(gene));
    }
    if (sets.empty()) refuse("{} has no set with genes. Give a set and a gene in each row.", table.origin);
    for (GeneSet& set : sets) {  // msigdbr has a row for each identifier of a gene.
        std::ranges::sort(set.genes);
        set.genes.erase(std::ranges::unique(set.genes).begin(), set.genes.end());
    }
    log.notes.push_back(fmt::format("Read {} from column {} of {}, with the genes in column {}.",
                                    count_of(sets.size(), "gene set"), set_column + 1, table.origin, gene_column + 1));
    return sets;
}

std::vector<GeneSet> parse_gene_sets(const Source& source, const Expression* matrix, ReadingLog& log) {
    const KnownGenes known(matrix);
    const TextTable text = table_of(source);
    if (const ColumnTable table = find_columns(text, known); is_long(table)) return gene_sets_in(table, known, log);
    std::vector<GeneSet> sets =
        read_gmt(text.delimiter == '\t' ? text : cut_into_rows(text.origin, text.text, '\t'), known, log);
    if (std::ranges::all_of(sets, [](const GeneSet& set) { return set.genes.empty(); })) {
        refuse("{} has no set with genes. In GMT, they follow the name and the description on each line.",
               source.origin);
    }
    return sets;
}

}  // namespace rewired
