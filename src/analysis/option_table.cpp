#include <algorithm>

#include "methods/catalog.hpp"
#include "rewired/options.hpp"

namespace rewired {
namespace {

constexpr std::string_view penalised = "Penalised methods";

/// Methods may share an option. Its default is stated where they all have the same.
void add_own_options(const Method& method, std::vector<OptionDescription>& descriptions) {
    for (const OptionDescription& own : method.options) {
        auto known = std::ranges::find(descriptions, own.name, &OptionDescription::name);
        if (known == descriptions.end()) {
            const bool has_penalty = method.penalised() != nullptr;
            const auto next =
                std::ranges::find(descriptions, has_penalty ? "subsamples" : "out", &OptionDescription::name);
            known = descriptions.insert(next, own);
            known->section = has_penalty ? penalised : "Other methods";
        }
        known->methods.push_back(method.name);
        if (known->usual != own.usual) known->usual = {};
    }
}

std::vector<OptionDescription> describe_options() {
    using Names = std::vector<std::string_view>;
    Names methods, permuted, with_penalty;
    for (const Method& method : all_methods()) {
        methods.push_back(method.name);
        if (method.scored() != nullptr) permuted.push_back(method.name);
        if (method.penalised() != nullptr) with_penalty.push_back(method.name);
    }
    Names subsampled = with_penalty;
    subsampled.insert(subsampled.end(), permuted.begin(), permuted.end());
    const auto only = [](Names readers, OptionDescription option) {
        option.methods = std::move(readers);
        return option;
    };
    constexpr auto input = "Input", design = "Study design", genes = "Genes", method = "Method", output = "Output";
    // clang-format off
    std::vector<OptionDescription> descriptions = {
        {"samples", "FILE", input, &Options::samples, "The sample table, unless the expression file carries one"},
        {"group", "COLUMN", input, &Options::group, "The column of the sample table that holds the groups"},
        {"case", "NAME", input, &Options::case_group, "The group of interest, or several to pool as A,B"},
        {"control", "NAME", input, &Options::control_group, "The group that it is compared with, several, or rest"},
        {"groups", "A,B", input, &Options::groups, "Several groups to compare in one test, or all"},
        {"trait", "COLUMN", input, &Options::trait, "A number, such as age or dose, along which relations may change"},
        {"within", "COLUMN", input, &Options::within, "Compare within each level of this column, such as the cell type"},
        {"annotation", "FILE", input, &Options::annotation, "Symbols for the identifiers: a GTF, a GEO platform or any table"},
        {"sample-column", "COLUMN", input, &Options::sample_column, "The column of the sample table that names the samples"},
        {"ignore", "A,B", input, &Options::ignore, "Columns or rows of the expression file to leave out, or none"},
        {"layer", "NAME", input, &Options::layer, "The layer of an AnnData or Loom file, or the column of a long table"},
        {"sheet", "NAME", input, &Options::sheet, "The sheet of a workbook that holds the values"},
        {"orientation", "WORD", input, &Options::orientation, "What the rows are", {"auto", "genes", "samples"}},
        {"scale", "WORD", input, &Options::scale, "What the values are; as-given corrects nothing",
         {"auto", "counts", "continuous", "as-given"}},
        {"transform", "WORD", input, &Options::transform, "Normal scores in each group, or only standardising",
         {"normal", "none"}},

        {"covariates", "A,B", design, &Options::covariates, "Columns to adjust for, such as batch or age"},
        {"paired", "COLUMN", design, &Options::paired, "The column that matches samples across the groups"},
        {"unit", "COLUMN", design, &Options::unit, "The column of donors, or none if the samples are independent"},

        {"genes", "FILE", genes, &Options::genes, "Use only the genes in this list"},
        {"top-variable", "N", genes, &Options::top_variable, "Use only the N most variable genes", {}, 2, 1e9},
        {"ttest", "P", genes, &Options::ttest, "Use only genes whose level differs with a p-value below P", {}, 1e-300, 1},
        {"pathway", "NAME", genes, &Options::pathway, "Use only the genes of this set from --gene-sets"},
        {"regulators", "FILE", genes, &Options::regulators, "Only the genes in this list may be sources"},
        {"prior", "FILE", genes, &Options::prior, "Test only these known regulations, and each regulator's targets together"},
        {"omics", "NAME=FILE", genes, &Options::omics, "Further data as candidate regulators; may be repeated"},
        {"interactions", "", genes, &Options::interactions, "Let a gene's own omics features modify its regulators"},
        {"gene-sets", "FILE", genes, &Options::gene_sets, "Pathways to test: GMT, or a table of sets and genes"},

        {"method", "A,B", method, &Options::method, "One method, or several to compare", methods},
        only(permuted,
             {"fdr", "X", method, &Options::fdr, "The false discovery rate of the selected edges", {}, 1e-4, 0.99}),
        only(permuted,
             {"permutations", "N", method, &Options::permutations,
              "Permutations for q-values; 0 only ranks [100; 20 for other methods above 2,000 genes; at least 2 over the rate]", {}, 0, 1e6}),

        only(with_penalty,
             {"lambda", "X", penalised, &Options::lambda, "A fixed penalty", {}, 1e-12, 1e12}),
        only(with_penalty,
             {"edges", "N", penalised, &Options::edges, "Use the penalty that gives about N edges", {}, 1, 1e9}),
        only(subsampled,
             {"subsamples", "N", penalised, &Options::subsamples, "Subsamples for choosing the penalty", {}, 2, 1000}),
        only(subsampled,
             {"stability", "", penalised, &Options::stability, "Report the share of subsamples that have each edge"}),

        {"out", "DIR", output, &Options::out, "The results folder [results]"},
        {"top", "N", output, &Options::top, "Rows kept in edges.tsv; selected edges are never cut", {}, 1, 1e15},
        {"shard", "K/N", output, &Options::shard, "Run only part K of N, for rewired merge"},
        {"threads", "N", output, &Options::threads, "Threads to use; 0 is every core", {}, 0, 1e5},
        {"seed", "N", output, &Options::seed, "The seed of all random draws", {}, 0, 9e15},
        {"quiet", "", output, &Options::quiet, "Print nothing but errors"},
        {"force", "", output, &Options::force, "Replace finished results"},
    };
    // clang-format on
    for (const Method& reader : all_methods()) add_own_options(reader, descriptions);
    return descriptions;
}

}  // namespace

std::span<const OptionDescription> option_descriptions() {
    static const std::vector<OptionDescription> descriptions = describe_options();
    return descriptions;
}

}  // namespace rewired
