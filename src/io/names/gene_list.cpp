#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "base/fail.hpp"
#include "io/names/names.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

/// The regulators of a network. Or, among the columns that name genes of the matrix, or else among all: symbols, other
/// identifiers, or the first.
std::size_t choose_list_column(const ColumnTable& table, const KnownGenes& known) {
    if (table.headings.size() == 1) return 0;
    const std::vector<std::size_t> scores = known.scores(table);
    const auto network = headed_regulations(table, scores);
    if (network && scores[network->first] > 0) return network->first;
    std::size_t best = 0;
    std::tuple<bool, bool, bool, bool> best_rank;
    for (std::size_t c = 0; c < std::min<std::size_t>(scores.size(), 100); ++c) {
        const Heading kind = kind_of_heading(table.headings[c]);
        const bool is_declared = heads_genes(table.headings[c]) || kind == Heading::identifier;
        const bool has_names = filled_width(table.sample(c)) > 0 && !table.numbers_rows(c);
        const bool could_match = c == 0 || is_declared || !table.holds_numbers(c);
        const std::tuple rank(has_names, could_match && scores[c] > 0, kind == Heading::gene_symbol, is_declared);
        if (rank > best_rank) std::tie(best, best_rank) = std::pair(c, rank);
    }
    return best;
}

GeneList checked_list(GeneList list) {
    std::unordered_set<std::string> seen = {""};
    std::erase_if(list.names, [&](const std::string& name) { return !seen.insert(name).second; });
    if (list.names.empty()) refuse("{} names no genes. Write one name on each line.", list.origin);
    return list;
}

}  // namespace

GeneList gene_list_in(const ColumnTable& table, const KnownGenes& known, ReadingLog& log) {
    if (table.headings.empty()) return checked_list({table.origin});
    const std::size_t column = choose_list_column(table, known);
    if (table.headings.size() > 1)
        log.notes.push_back(fmt::format("The genes of {} are those in its column {}.", table.origin, column + 1));
    return checked_list({table.origin, table.sample(column, table.rows)});
}

GeneList parse_gene_list(const Source& source, const Expression* matrix, ReadingLog& log) {
    const KnownGenes known(matrix);
    const TextTable text = table_of(source);
    const ColumnTable table = find_columns(text, known);
    if (table.rows != 1 || filled_width(table.headings) > 0) return gene_list_in(table, known, log);
    std::size_t line = 0;
    while (text.is_comment(line)) ++line;
    return checked_list({source.origin, text.cells(line)});
}

}  // namespace rewired
