#include "rewired/folder.hpp"
#include "rewired/read.hpp"

namespace rewired {

void test_gene_set_file(Results& results, const std::string& file) {
    ReadingLog log;
    test_gene_sets(results, read_gene_sets(file, log));
    RunRecord& record = results.record;
    // With --pathway, the run's own gene sets chose the genes, and so remain one of its inputs.
    if (record.options.pathway.empty()) {
        std::erase_if(record.inputs, [&](const InputFile& input) { return input.role == log.inputs.front().role; });
        record.options.gene_sets = file;
    }
    record.inputs.push_back(log.inputs.front());
}

}  // namespace rewired
