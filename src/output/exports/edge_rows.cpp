#include "output/exports/edge_rows.hpp"

#include <algorithm>

namespace rewired {

std::vector<std::size_t> leading_edge_rows(const Table& edges, std::size_t candidates, std::size_t most) {
    const Flags& selected = edges.get<Flags>("selected");
    std::size_t selected_left = std::min<std::size_t>(std::ranges::count(selected, true), most);
    std::size_t candidates_left = std::min(candidates, most - selected_left);
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < selected.size() && selected_left + candidates_left > 0; ++row) {
        std::size_t& left = selected[row] ? selected_left : candidates_left;
        if (left == 0) continue;
        --left;
        rows.push_back(row);
    }
    return rows;
}

}  // namespace rewired
