#include "output/folder/tsv_loader.hpp"

#include <fast_float/fast_float.h>

#include <charconv>
#include <limits>
#include <type_traits>

#include "base/fail.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "io/text/cells.hpp"
#include "io/text/delimited.hpp"
#include "output/folder/output_file.hpp"

namespace rewired {
namespace {

std::string without_guard(std::string_view cell) {
    return std::string(cell.substr(cell.starts_with('\'') ? 1 : 0));
}

template <typename Values>
bool load_digits(Values& values, std::string_view cell) {
    const char *begin = cell.data(), *end = begin + cell.size();
    const auto took_all = [&](auto result) { return result.ec == std::errc() && result.ptr == end; };
    // Apple's std::from_chars reads only integers.
    if constexpr (std::is_same_v<Values, Numbers>) {
        return took_all(fast_float::from_chars(begin, end, values.emplace_back()));
    } else {
        return took_all(std::from_chars(begin, end, values.emplace_back()));
    }
}

bool load_cell(Texts& values, std::string_view cell) {
    values.push_back(without_guard(cell));
    return true;
}

bool load_cell(Numbers& values, std::string_view cell) {
    if (cell != "NA") return load_digits(values, cell);
    values.push_back(std::numeric_limits<double>::quiet_NaN());
    return true;
}

bool load_cell(Integers& values, std::string_view cell) {
    return load_digits(values, cell);
}

bool load_cell(Flags& values, std::string_view cell) {
    values.push_back(cell == "true");
    return cell == "true" || cell == "false";
}

}  // namespace

void refuse_changed(const std::filesystem::path& file, std::string_view cause) {
    refuse("{} was changed after the run: {}. Restore it, or run the analysis again.", file.string(),
           valid_utf8(cause));
}

Table load_tsv(const std::filesystem::path& file, const TableShape& shape) {
    Table table = shape.empty;
    if (table.columns.empty()) return table;
    const std::string text = read_whole_file(file);
    const std::vector<Record> records = split_records(text, '\t');
    if (records.size() != shape.rows + 1) refuse_changed(file, "it should have " + count_of(shape.rows, "row"));
    for (const Record& record : records) {
        check_cancelled();
        CellCursor cells(record.text, '\t');
        for (Column& column : table.columns) {
            if (cells.done()) refuse_changed(file, fmt::format("line {} has too few cells", record.line));
            const std::string_view cell = cells.next();
            const auto load = [&](auto& values) { return load_cell(values, cell); };
            if (&record == records.data() ? without_guard(cell) == column.name : std::visit(load, column.values))
                continue;
            refuse_changed(file, fmt::format("line {} has '{}' in the column {}", record.line, cell, column.name));
        }
        if (!cells.done()) refuse_changed(file, fmt::format("line {} has too many cells", record.line));
    }
    return table;
}

}  // namespace rewired
