#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "io/source.hpp"
#include "io/text/text_table.hpp"
#include "rewired/read.hpp"

namespace rewired {

struct Worksheet {
    std::string name;
    /// The cells as tab-separated text, with a line for each row and dates as in 2020-09-02.
    TextTable table;
    std::size_t numbers = 0;
    bool is_hidden = false;
};

/// The sheets that are not empty, in their order. There is at least one.
std::vector<Worksheet> read_sheets(const Source& source);

/// Reads the sheet that the options name, or else the first large one, with a sample table from another sheet.
GivenMatrix read_workbook_matrix(const Source& source, const Options& options, const SampleTable* samples,
                                 ReadingLog& log);

SampleTable read_workbook_samples(const Source& source, const Options& options);

}  // namespace rewired
