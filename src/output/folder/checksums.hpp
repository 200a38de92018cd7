#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "rewired/results.hpp"

// run.json holds a checksum of each file of its run, which tells our files from those that the user has edited.

namespace rewired {

/// The text of run.json with the checksums of the other files, by name, and its own.
std::string with_checksums(const std::string& record, const std::map<std::string, std::string>& checksums);

/// Those of the run's files, run.json among them, that exist but are not as they were written.
std::vector<std::string> edited_files(const std::filesystem::path& folder, std::vector<std::string> files);

/// Refuses tables that no longer say what the run wrote. Other line ends or spellings of a number do not count.
void check_tables_unedited(const Results& loaded, const std::filesystem::path& folder);

}  // namespace rewired
