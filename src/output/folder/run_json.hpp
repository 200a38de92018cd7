#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "rewired/results.hpp"

namespace rewired {

/// What a table's text does not say about it.
struct TableShape {
    /// Its columns, without values.
    Table empty;
    std::size_t rows = 0;
};

/// The content of run.json.
struct SavedRun {
    RunRecord record;
    std::map<std::string, TableShape> tables;
    /// The other files that the run wrote, relative to the folder.
    std::vector<std::string> files;
};

/// The word for a rule in run.json.
std::string_view selection_rule_name(SelectionRule rule);

/// The inverse of `record_json`. Throws `InputError` for text that is damaged, is another program's, or has a newer
/// format. `origin` names it in messages.
SavedRun parse_run_json(std::string_view text, const std::string& origin);

SavedRun read_run_json(const std::filesystem::path& file);

}  // namespace rewired
