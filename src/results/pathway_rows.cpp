#include "results/pathway_rows.hpp"

#include <fmt/ranges.h>

#include <sstream>

namespace rewired {

std::string Members::text() const {
    return fmt::format("{}", fmt::join(names, "\t"));
}

Members Members::from_text(const std::string& text) {
    Members members;
    std::istringstream parts(text);
    for (std::string name; std::getline(parts, name, '\t');) members.names.push_back(name);
    return members;
}

}  // namespace rewired
