#include "output/folder/tsv_writer.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "base/parallel.hpp"

namespace rewired {
namespace {

void append_cell(std::string& out, const Texts& values, std::size_t row) {
    append_tsv_text(out, values[row]);
}

void append_cell(std::string& out, const Numbers& values, std::size_t row) {
    if (std::isnan(values[row])) {
        out += "NA";
    } else {
        append_number(out, values[row]);
    }
}

void append_cell(std::string& out, const Integers& values, std::size_t row) {
    out += std::to_string(values[row]);
}

void append_cell(std::string& out, const Flags& values, std::size_t row) {
    out += values[row] ? "true" : "false";
}

}  // namespace

void append_number(std::string& out, double number) {
    std::array<char, 32> digits{};
    // Adding zero turns -0 into 0.
    out.append(digits.data(),
               std::to_chars(digits.begin(), digits.end(), number + 0.0, std::chars_format::general, 6).ptr);
}

void append_tsv_text(std::string& out, std::string_view text) {
    bool quoted = text.starts_with(' ') || text.ends_with(' ');
    for (const char letter : text) quoted |= letter == '\t' || letter == '\n' || letter == '\r' || letter == '"';
    if (quoted) out += '"';
    if (!text.empty() && std::string_view("=+-@'").find(text.front()) != std::string_view::npos) out += '\'';
    if (!quoted) {
        out += text;
        return;
    }
    for (const char letter : text) out.append(letter == '"' ? 2 : 1, letter);
    out += '"';
}

std::string tsv_text(const Table& table) {
    constexpr std::int64_t block = 4096;
    const auto end_of = [&](const Column& column) { return &column == &table.columns.back() ? '\n' : '\t'; };
    std::vector<std::string> parts(table.rows() / block + 1);
    parallel_blocks(table.rows(), block, [&](std::int64_t begin, std::int64_t end) {
        std::string part;
        for (std::int64_t row = begin; row < end; ++row) {
            for (const Column& column : table.columns) {
                std::visit([&](const auto& values) { append_cell(part, values, row); }, column.values);
                part += end_of(column);
            }
        }
        parts[begin / block] = std::move(part);
    });
    std::string text;
    for (const Column& column : table.columns) {
        append_tsv_text(text, column.name);
        text += end_of(column);
    }
    std::size_t size = text.size();
    for (const std::string& part : parts) size += part.size();
    text.reserve(size);
    for (const std::string& part : parts) text += part;
    return text;
}

}  // namespace rewired
