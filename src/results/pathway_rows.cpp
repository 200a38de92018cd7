#include "results/pathway_rows.hpp"

#include <fmt/ranges.h>

#include <sstream>

namespace rewired {

Members Members::of(const Texts& names) {
    return {fmt::format("{}", fmt::join(names, "\t"))};
}

Texts Members::names() const {
    Texts names;
    std::istringstream parts(joined);
    for (std::string name; std::getline(parts, name, '\t');) names.push_back(name);
    return names;
}

}  // namespace rewired
