#pragma once

#include <array>
#include <string_view>

namespace rewired {

struct ChangeColour {
    std::string_view change;
    std::string_view colour;
};

/// The colours of edges in the report and in Cytoscape: Okabe and Ito's, which colour-blind readers can tell apart.
inline constexpr std::array<ChangeColour, 6> change_colours = {{{"gained", "#D55E00"},
                                                                {"stronger", "#E69F00"},
                                                                {"lost", "#0072B2"},
                                                                {"weaker", "#56B4E9"},
                                                                {"reversed", "#009E73"},
                                                                {"none", "#A9AFB7"}}};

}  // namespace rewired
