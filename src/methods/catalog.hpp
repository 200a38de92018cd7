#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "methods/method.hpp"

namespace rewired {

std::span<const Method> all_methods();

/// The name must have passed `validate`.
const Method& method_named(std::string_view name);

std::vector<std::string> methods_that_provide(Feature feature);

}  // namespace rewired
