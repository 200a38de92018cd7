#pragma once

#include <filesystem>
#include <string>

#include "rewired/results.hpp"

namespace rewired {

/// Writes the tables, the report, the exports and, last, run.json. Files appear whole or not at all.
/// Finished results are replaced only if `replace`, and no file of the user's is ever touched.
void save_results(const Results& results, const std::filesystem::path& folder, bool replace);

/// Throws `InputError` now if `save_results` would refuse the folder or could not write there. Creates the folder.
void check_results_folder(const std::filesystem::path& folder, bool replace);

/// Throws `InputError` if replacing the finished results in the folder would lose an edit of the user's.
void check_unedited(const std::filesystem::path& folder);

/// Refuses tables that have been sorted or edited.
Results load_results(const std::filesystem::path& folder);

/// The text of report.html.
std::string report_html(const Results& results);

/// The text of run.json.
std::string record_json(const Results& results);

/// As `test_gene_sets`, from a file, which is recorded among the inputs.
void test_gene_set_file(Results& results, const std::string& file);

/// As `test_gene_sets`, from a table with a set and a gene in each row.
void test_gene_set_table(Results& results, const SampleTable& table);

}  // namespace rewired
