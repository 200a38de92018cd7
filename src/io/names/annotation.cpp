#include <algorithm>
#include <unordered_map>

#include "base/fail.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "io/names/gene_models.hpp"
#include "io/names/names.hpp"
#include "io/text/cells.hpp"
#include "io/text/compression.hpp"
#include "io/text/row_sample.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

/// GEO puts /// between the genes of a probe, and in `gene_assignment` writes each as "accession // symbol // ...".
Cells symbols_in(std::string_view cell) {
    Cells symbols;
    while (!cell.empty()) {
        std::string_view gene = cell.substr(0, cell.find("///"));
        cell.remove_prefix(std::min(cell.size(), gene.size() + 3));
        if (const std::size_t second = gene.find("//"); second != std::string_view::npos)
            gene = gene.substr(second + 2, gene.find("//", second + 2) - second - 2);
        gene = trimmed(gene);
        if (!bare_word(gene).empty() && (!is_missing_label(gene) || gene == "nan")) symbols.emplace_back(gene);
    }
    return symbols;
}

/// The column that is headed so, or else the only other one that could hold names.
std::optional<std::size_t> choose_symbol_column(const ColumnTable& table, std::size_t identifiers) {
    std::vector<std::size_t> headed, unheaded;
    for (std::size_t c = 0; c < std::min<std::size_t>(table.headings.size(), 100); ++c) {
        const std::string word = bare_word(table.headings[c]);
        Cells cells = table.sample(c);
        std::erase_if(cells, [](const std::string& cell) { return symbols_in(cell).empty(); });
        if (cells.empty() || table.holds_numbers(c)) continue;
        const auto is_phrase = [](const std::string& cell) {
            return symbols_in(cell)[0].find(' ') != std::string::npos;
        };
        if (2 * std::ranges::count_if(cells, is_phrase) > cells.size()) continue;
        if (word.ends_with("symbol") || word == "geneassignment" || kind_of_heading(word) == Heading::gene_symbol) {
            headed.push_back(c);
        } else if (c != identifiers && kind_of_heading(word) != Heading::gene_property &&
                   (table.headings.size() == 2 || 4 * count_distinct(cells) > cells.size())) {
            unheaded.push_back(c);
        }
    }
    std::ranges::stable_partition(headed,
                                  [&](std::size_t c) { return bare_word(table.headings[c]).ends_with("symbol"); });
    if (!headed.empty()) return std::ranges::count(headed, identifiers) > 0 ? identifiers : headed[0];
    if (unheaded.size() < 2) return unheaded.empty() ? std::nullopt : std::optional(unheaded[0]);
    refuse(
        "{} could have the symbols in column {} (such as {}) or in column {} (such as {}). Head the right one "
        "'symbol'.",
        table.origin, unheaded[0] + 1, shown(table.cell(0, unheaded[0])), unheaded[1] + 1,
        shown(table.cell(0, unheaded[1])));
}

/// The table of a SOFT file, which may go on to the tables of its samples.
TextTable platform_table(const Source& source, Bytes text) {
    text.view = text.view.substr(0, text.view.find("!platform_table_end"));
    TextTable table = cut_into_rows(source.origin, text, '\t');
    std::erase_if(table.records, [](const Record& line) { return line.text[0] == '^' || line.text[0] == '!'; });
    return table;
}

}  // namespace

Annotation annotation_in(const ColumnTable& table, const Expression& matrix, ReadingLog& log) {
    const KnownGenes known(&matrix);
    const std::vector<std::size_t> scores = known.scores(table);
    const std::size_t identifiers = std::ranges::max_element(scores) - scores.begin();
    Annotation annotation{table.origin, std::vector<Cells>(matrix.genes.size())};
    if (scores.empty() || scores[identifiers] == 0) return annotation;
    const auto symbols = choose_symbol_column(table, identifiers);
    const auto sequence =
                   table.headed({"chr", "chrom", "chromosome", "seqnames", "chromosomename", "chromosomescaffoldname"}),
               start = table.headed({"start", "startposition", "genestartbp"}),
               end = table.headed({"end", "endposition", "geneendbp"});
    const bool has_places = sequence && start && end;
    if (!symbols && !has_places)
        refuse("{} has no column of symbols beside the identifiers. Add one, headed 'symbol'.", table.origin);
    for (std::size_t row = 0; row < table.rows; ++row) {
        check_cancelled();
        for (const int gene : known.find(table.cell(row, identifiers))) {
            if (symbols)
                std::ranges::copy(symbols_in(table.cell(row, *symbols)), std::back_inserter(annotation.symbols[gene]));
            if (!has_places) continue;
            const auto from = as_position(table.cell(row, *start)), to = as_position(table.cell(row, *end));
            if (from && to)
                annotation.loci.push_back(
                    {matrix.genes[gene], table.cell(row, *sequence), std::min(*from, *to), std::max(*from, *to)});
        }
    }
    if (symbols && table.headings.size() > 2) {
        log.notes.push_back(fmt::format("{} has the identifiers in column {} and the symbols in column {}.",
                                        table.origin, identifiers + 1, *symbols + 1));
    }
    return annotation;
}

Annotation parse_annotation(const Source& source, const Expression& matrix, ReadingLog& log) {
    const KnownGenes known(&matrix);
    if (is_zip(source.content.view)) return annotation_in(find_columns(table_of(source), known), matrix, log);
    const Bytes text = text_of(source);
    if (holds_gene_models(text.view)) return read_gene_models(source.origin, text, matrix);
    const bool is_soft = text.view.starts_with('^') || text.view.starts_with('!');
    return annotation_in(find_columns(is_soft ? platform_table(source, text) : table_of(source), known), matrix, log);
}

std::vector<Locus> annotate(Expression& matrix, Annotation annotation, ReadingLog& log) {
    const std::size_t genes = matrix.genes.size();
    const auto named = genes - std::ranges::count(annotation.symbols, Cells{});
    if (!annotation.origin.empty()) {
        if ((named == 0 || annotation.symbols.empty()) && annotation.loci.empty()) {
            refuse("{} has none of the genes of {} ({}). Give the annotation that the matrix was made with.",
                   annotation.origin, matrix.origin, examples(matrix.genes, 3));
        }
        log.notes.push_back(
            fmt::format("{} has symbols for {} of {}.", annotation.origin, named, count_of(genes, "gene")));
    } else if (matrix.aliases.empty()) {
        return {};
    }
    annotation.symbols.resize(genes);
    matrix.aliases.resize(genes);
    std::unordered_map<std::string, std::size_t> uses;
    for (std::size_t gene = 0; gene < genes; ++gene) {
        Cells& symbols = annotation.symbols[gene];
        if (symbols.empty()) symbols = symbols_in(matrix.aliases[gene]);
        std::ranges::sort(symbols, {},
                          [](const std::string& symbol) { return std::pair(symbol.size(), std::string_view(symbol)); });
        symbols.erase(std::ranges::unique(symbols).begin(), symbols.end());
        matrix.aliases[gene] = symbols.empty() ? "" : symbols[0];
        for (const std::string& symbol : symbols) ++uses[symbol];
    }
    // More rows than this share the name of a family or a filler, and not a gene.
    constexpr std::size_t most_probes = 500;
    for (std::size_t gene = 0; gene < genes; ++gene) {
        for (const std::string& symbol : annotation.symbols[gene]) {
            if (uses[symbol] > 1 && uses[symbol] <= most_probes)
                annotation.loci.push_back({matrix.genes[gene], "gene " + symbol});
        }
    }
    if (matrix.aliases == matrix.genes || filled_width(matrix.aliases) == 0) matrix.aliases.clear();
    return std::move(annotation.loci);
}

}  // namespace rewired
