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
    results.record = parse_run_json(record, "The stored result").record;
    return results;
}

}  // namespace rewired
