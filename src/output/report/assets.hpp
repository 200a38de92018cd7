#pragma once

#include <string_view>

namespace rewired {

/// page/page.html with its styles and scripts in place; see assets.cmake.
std::string_view page_template();

}  // namespace rewired
