#include <cereal/types/map.hpp>

#include "base/bytes.hpp"
#include "output/folder/run_json.hpp"
#include "rewired/binding.hpp"
#include "rewired/folder.hpp"

namespace rewired {

std::string binding::results_to_bytes(const Results& results) {
    std::vector<std::string> levels(results.levels.size());
    std::ranges::transform(results.levels, levels.begin(), results_to_bytes);
    return pack(record_json(results), results.tables, levels);
}

Results binding::results_from_bytes(std::string_view bytes) {
    Results results;
    std::string record;
    unpack(bytes, record, results.tables);
    SavedRun run = parse_run_json(record, "The stored result");
    results.record = std::move(run.record);
    for (auto& [name, table] : results.tables) {
        for (Column& column : table.columns) column.has_na = run.tables.at(name).empty.at(column.name).has_na;
    }
    if (results.record.kind != ResultsKind::overview) return results;
    std::vector<std::string> levels;
    std::map<std::string, Table> again;
    unpack(bytes, record, again, levels);
    for (const std::string& level : levels) results.levels.push_back(results_from_bytes(level));
    return results;
}

}  // namespace rewired
