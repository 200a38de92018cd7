#include <cereal/types/map.hpp>

#include "base/bytes.hpp"
#include "output/folder/run_json.hpp"
#include "rewired/binding.hpp"
#include "rewired/folder.hpp"

namespace rewired {

std::string binding::results_to_bytes(const Results& results) {
    return pack(record_json(results), results.tables);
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
    return results;
}

}  // namespace rewired
