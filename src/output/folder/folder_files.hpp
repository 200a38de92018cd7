#pragma once

#include <string>
#include <vector>

#include "rewired/results.hpp"

namespace rewired {

std::string table_file(const std::string& table);

/// The files of these results beside run.json, relative to the folder.
std::vector<std::string> result_files(const Results& results);

/// The bytes of one of the `result_files`.
std::string result_file_bytes(const Results& results, const std::string& file);

/// The files that a run may write, whatever its method and options.
std::vector<std::string> usual_result_files();

/// Throws `std::invalid_argument` unless this is a visible file of the folder itself or of its `data/`.
void check_result_file_name(const std::string& file);

}  // namespace rewired
