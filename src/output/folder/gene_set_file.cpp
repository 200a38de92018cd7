#include "io/names/names.hpp"
#include "rewired/folder.hpp"

namespace rewired {
namespace {

/// Only their names, which tell a table's columns apart.
Expression tested_genes(const Results& results) {
    Expression tested{.genes = results.genes().get<Texts>("gene")};
    for (const char* column : {"alias", "symbol"}) {
        if (results.genes().find(column) != nullptr) tested.aliases = results.genes().get<Texts>(column);
    }
    return tested;
}

}  // namespace

void test_gene_set_table(Results& results, const SampleTable& table) {
    ReadingLog log;
    const Expression tested = tested_genes(results);
    test_gene_sets(results, gene_sets_in(columns_of(table), KnownGenes(&tested), log));
}

void test_gene_set_file(Results& results, const std::string& file) {
    ReadingLog log;
    const Expression tested = tested_genes(results);
    test_gene_sets(results, read_gene_sets(file, log, &tested));
    RunRecord& record = results.record;
    // With --pathway, the run's own gene sets chose the genes, and so remain one of its inputs.
    if (record.options.pathway.empty()) {
        std::erase_if(record.inputs, [&](const InputFile& input) { return input.role == log.inputs.front().role; });
        record.options.gene_sets = file;
    }
    record.inputs.push_back(log.inputs.front());
}

}  // namespace rewired
