#pragma once

#include <cereal/archives/binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>
#include <string>
#include <string_view>

#include "rewired/table.hpp"

namespace rewired {

template <typename Archive>
void serialize(Archive& archive, Column& column) {
    archive(column.name, column.values);
}

template <typename Archive>
void serialize(Archive& archive, Table& table) {
    archive(table.columns);
}

/// For passing values between processes of one version. This is not a format to keep results in.
template <typename... Values>
std::string pack(const Values&... values) {
    std::ostringstream out;
    cereal::BinaryOutputArchive{out}(values...);
    return std::move(out).str();
}

template <typename... Values>
void unpack(std::string_view bytes, Values&... values) {
    std::istringstream in{std::string(bytes)};
    cereal::BinaryInputArchive{in}(values...);
}

}  // namespace rewired
