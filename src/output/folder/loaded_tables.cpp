#include "output/folder/loaded_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "output/folder/folder_files.hpp"
#include "output/folder/tsv_loader.hpp"
#include "results/findings.hpp"

namespace rewired {
namespace {

template <typename Row>
std::set<std::string_view> distinct_genes(const Sheet<Row>& sheet, const std::filesystem::path& file) {
    std::set<std::string_view> genes;
    for (const Row& row : sheet.rows) {
        if (!genes.insert(row.gene).second) refuse_changed(file, fmt::format("it names the gene '{}' twice", row.gene));
    }
    return genes;
}

/// The tables that only the report reads have no row type to check them.
void check_plotted_values(const std::map<std::string, Table>& tables, const std::filesystem::path& folder) {
    std::map<std::string, Texts> text_columns = {
        {"data/samples", {"group"}}, {"data/levels", {"gene"}}, {"data/untested", {"gene", "alias", "reason"}}};
    if (tables.contains("module_scores")) text_columns["data/samples"].emplace_back("sample");
    const auto samples = tables.find("data/samples");
    const auto is_numbers = [](const Column& column) { return std::holds_alternative<Numbers>(column.values); };
    for (const auto& [name, table] : tables) {
        const std::filesystem::path file = folder / table_file(name);
        for (const std::string& wanted : text_columns.contains(name) ? text_columns.at(name) : Texts()) {
            const Column* column = table.find(wanted);
            if (column == nullptr || !std::holds_alternative<Texts>(column->values))
                refuse_changed(file, fmt::format("its column {} is absent or of another type", wanted));
        }
        if (name != "data/values" && name != "data/analysed") continue;
        if (!std::ranges::all_of(table.columns, is_numbers))
            refuse_changed(file, "a column of values does not hold numbers");
        if (samples != tables.end() && samples->second.rows() != table.rows())
            refuse_changed(file, "it should have " + count_of(samples->second.rows(), "row"));
    }
}

}  // namespace

void check_loaded_tables(const Results& results, const std::filesystem::path& folder) {
    try {
        const Findings findings = findings_of(results);
        const std::filesystem::path genes_file = folder / table_file("genes");
        const std::set<std::string_view> genes = distinct_genes(findings.genes, genes_file);
        if (findings.gene_null && distinct_genes(*findings.gene_null, folder / table_file("data/gene_null")) != genes)
            refuse_changed(genes_file, "its genes are not those of data/gene_null.tsv");
    } catch (const ResultsMismatch& mismatch) {
        refuse_changed(folder / table_file(mismatch.table), mismatch.what());
    }
    check_plotted_values(results.tables, folder);
}

}  // namespace rewired
