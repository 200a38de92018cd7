#include "output/folder/loaded_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "base/text.hpp"
#include "output/folder/folder_files.hpp"
#include "output/folder/tsv_loader.hpp"

namespace rewired {
namespace {

struct LoadedTable {
    const Table& table;
    std::filesystem::path file;

    template <typename Values>
    void require(const Texts& names) const {
        for (const std::string& name : names) {
            const Column* column = table.find(name);
            if (column == nullptr || !std::holds_alternative<Values>(column->values))
                refuse_changed(file, fmt::format("its column {} is absent or of another type", name));
        }
    }

    void require_numbers_from(std::size_t first) const {
        const auto is_numbers = [](const Column& column) { return std::holds_alternative<Numbers>(column.values); };
        if (!std::ranges::all_of(std::span(table.columns).subspan(first), is_numbers))
            refuse_changed(file, "a column of values does not hold numbers");
    }

    [[nodiscard]] std::set<std::string_view> distinct_genes() const {
        require<Texts>({"gene"});
        std::set<std::string_view> genes;
        for (const std::string& gene : table.get<Texts>("gene")) {
            if (!genes.insert(gene).second) refuse_changed(file, fmt::format("it names the gene '{}' twice", gene));
        }
        return genes;
    }
};

}  // namespace

void check_loaded_tables(const Results& results, const std::filesystem::path& folder) {
    const LoadedTable genes{results.genes(), folder / table_file("genes")};
    const std::set<std::string_view> gene_names = genes.distinct_genes();
    genes.require<Integers>({"degree"});
    genes.require<Numbers>({"score", "q_value"});
    for (const char* optional : {"layer", "alias"}) {
        if (genes.table.find(optional) != nullptr) genes.require<Texts>({optional});
    }
    for (const auto& [name, table] : results.tables) {
        const LoadedTable loaded{table, folder / table_file(name)};
        if (name.starts_with("edges")) {
            loaded.require<Texts>({"source", "target", "direction", "change"});
            loaded.require<Numbers>({"case", "control", "score", "q_value"});
            loaded.require<Flags>({"selected"});
        } else if (name == "data/samples") {
            loaded.require<Texts>({"group"});
        } else if (name == "data/values") {
            loaded.require_numbers_from(0);
            const auto samples = results.tables.find("data/samples");
            if (samples != results.tables.end() && samples->second.rows() != table.rows())
                refuse_changed(loaded.file, "it should have " + count_of(samples->second.rows(), "row"));
        } else if (name == "data/gene_null") {
            if (loaded.distinct_genes() != gene_names)
                refuse_changed(genes.file, "its genes are not those of " + table_file(name));
            loaded.require_numbers_from(1);
        } else if (name == "data/gene_sets") {
            loaded.require<Texts>({"pathway", "description", "genes"});
            loaded.require<Integers>({"size"});
        }
    }
}

}  // namespace rewired
