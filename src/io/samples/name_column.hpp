#pragma once

#include "io/samples/sample_names.hpp"
#include "io/text/text_table.hpp"
#include "rewired/read.hpp"

namespace rewired {

/// A column of a sample table, as the names of one axis of a matrix.
struct AxisMatch {
    std::size_t column = 0;
    NameMatches rows;
    /// Grows with the number of names that match, and with their share of the axis.
    double weight = 0;
};

/// Every column that matches some of the names, the best first.
std::vector<AxisMatch> matching_columns(const SampleTable& table, const Cells& names, const Options& options);

/// Ages, row numbers and numbered samples match a few Entrez identifiers or other numbers by accident.
bool could_be_accident(const Cells& column, const NameMatches& rows, std::size_t axis);

/// The one of `matches` that names the samples. Where two would put them in different rows, one must plainly be
/// something else, which is noted, or the table is refused.
AxisMatch settle_name_column(std::vector<AxisMatch> matches, const SampleTable& table, const Options& options,
                             ReadingLog& log);

/// As in "'patient'", or "column 1" for one without a heading.
std::string column_in_words(const SampleTable& table, std::size_t column);

}  // namespace rewired
