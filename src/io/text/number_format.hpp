#pragma once

#include "io/text/layout.hpp"

namespace rewired {

struct NumberFormat {
    char decimal_mark = '.';
    double share_of_zeros = 0;
};

/// Judges from a sample of the rows. Refuses a table in which a mark could stand for decimals or for thousands.
NumberFormat find_number_format(const TextTable& table, const Layout& layout);

}  // namespace rewired
