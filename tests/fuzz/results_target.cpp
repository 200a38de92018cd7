#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"
#include "output/folder/folder_files.hpp"
#include "output/folder/output_file.hpp"
#include "rewired/folder.hpp"

namespace rewired::fuzz {

/// The files of a results folder, which go through all that `rewired report` does.
void redraw_results_folder(std::string_view input) {
    const std::filesystem::path folder = fresh_folder();
    create_directory(folder / "data");
    for (const char* file : {"run.json", "edges.tsv", "genes.tsv", "edges_fisher.tsv", "data/samples.tsv",
                             "data/values.tsv", "data/gene_null.tsv", "data/gene_sets.tsv"}) {
        write_file(folder / file, take_until('\f', input));
    }
    Results results = load_results(folder);
    if (results.record.selection == SelectionRule::fdr) reselect(results, 0.2);
    for (const std::string& file : result_files(results)) result_file_bytes(results, file);
    record_json(results);
    test_gene_sets(results, {{"set", "", {"A", "b"}}});
}

}  // namespace rewired::fuzz
