#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/formats/formats.hpp"
#include "io/matrix_shape.hpp"
#include "io/text/cells.hpp"

namespace rewired {
namespace {

/// Takes the blank-separated numbers of a line in turn.
class MarketLine {
public:
    /// Removes the line from `text`.
    explicit MarketLine(std::string_view& text) : whole(text.substr(0, text.find('\n'))), rest_(whole) {
        text.remove_prefix(std::min(whole.size() + 1, text.size()));
        skip_blanks();
    }

    [[nodiscard]] bool is_spent() const { return rest_.empty(); }
    [[nodiscard]] bool is_ignored() const { return is_spent() || rest_[0] == '%'; }
    bool take(std::int64_t& number) { return took(std::from_chars(rest_.data(), rest_.data() + rest_.size(), number)); }
    bool take(double& number) {
        return took(fast_float::from_chars(rest_.data(), rest_.data() + rest_.size(), number));
    }

    std::string_view whole;

private:
    bool took(const auto& result) {
        rest_.remove_prefix(result.ptr - rest_.data());
        const std::size_t before = rest_.size();
        skip_blanks();
        return result.ec == std::errc() && (rest_.empty() || rest_.size() < before);
    }
    void skip_blanks() {
        while (!rest_.empty() && (rest_[0] == ' ' || rest_[0] == '\t' || rest_[0] == '\r')) rest_.remove_prefix(1);
    }

    std::string_view rest_;
};

struct MarketHeader {
    std::int64_t rows = 0;
    std::int64_t columns = 0;
    std::int64_t entries = 0;
    bool is_pattern = false;
    /// The lines of entries.
    std::string_view body;
};

MarketHeader read_market_header(const std::string& origin, std::string_view text) {
    const std::string banner = lower_case(MarketLine(text).whole);
    const auto says = [&](const char* word) { return banner.find(word) != std::string::npos; };
    if (!says("coordinate") || !says("general") || says("complex")) {
        refuse(
            "{} begins with {}. Only 'matrix coordinate real general' and its integer and pattern forms are read: save "
            "it as a sparse matrix.",
            origin, shown(banner));
    }
    MarketLine sizes(text);
    while (sizes.is_ignored() && !text.empty()) sizes = MarketLine(text);
    MarketHeader header{.is_pattern = says("pattern"), .body = text};
    if (!sizes.take(header.rows) || !sizes.take(header.columns) || !sizes.take(header.entries) || !sizes.is_spent()) {
        refuse("{} has {} where the numbers of rows, columns and entries belong. Export it again.", origin,
               shown(sizes.whole));
    }
    return header;
}

/// The lines that start in [begin, end).
std::string_view lines_starting_in(std::string_view text, std::size_t begin, std::size_t end) {
    const std::size_t before = begin == 0 ? 0 : text.substr(0, end).find('\n', begin - 1);
    if (before == std::string_view::npos) return {};
    const std::size_t first = begin == 0 ? 0 : before + 1;
    return text.substr(first, std::min(text.find('\n', end - 1), text.size() - 1) + 1 - first);
}

}  // namespace

bool is_matrix_market(std::string_view text) {
    // Some programs write it in lower case, with one %, or after spaces.
    return lower_case(text.substr(0, 24)).find("%matrixmarket") != std::string::npos;
}

void read_market_entries(std::string_view text, Expression& cells) {
    const MarketHeader header = read_market_header(cells.origin, text);
    const std::pair shape(header.rows, header.columns);
    const std::int64_t genes = std::ssize(cells.genes), samples = std::ssize(cells.samples);
    const bool rows_are_genes = shape == std::pair(genes, samples);
    if (!rows_are_genes && shape != std::pair(samples, genes)) {
        refuse("{} has {} and {}, but the files beside it name {} and {}. Put the three files of one matrix together.",
               cells.origin, count_of(header.rows, "row"), count_of(header.columns, "column"), count_of(genes, "gene"),
               count_of(samples, "cell"));
    }
    constexpr std::size_t block = 1 << 20;
    std::vector<std::vector<StoredCell>> blocks(header.body.size() / block + 1);
    parallel_blocks(header.body.size(), block, [&](std::size_t begin, std::size_t end) {
        std::string_view lines = lines_starting_in(header.body, begin, end);
        std::vector<StoredCell>& entries = blocks[begin / block];
        entries.reserve(std::ranges::count(lines, '\n') + 1);
        while (!lines.empty()) {
            MarketLine line(lines);
            if (line.is_ignored()) continue;
            std::int64_t row = 0, column = 0;
            double value = 1;
            const bool is_entry =
                line.take(row) && line.take(column) && (header.is_pattern || line.take(value)) && line.is_spent();
            if (!is_entry || row < 1 || row > header.rows || column < 1 || column > header.columns) {
                refuse(
                    "{}, line {}: {} is not a row up to {}, a column up to {} and a value. Export or download the file "
                    "again.",
                    cells.origin, std::ranges::count(text.substr(0, line.whole.data() - text.data()), '\n') + 1,
                    shown(line.whole), header.rows, header.columns);
            }
            if (!rows_are_genes) std::swap(row, column);
            entries.push_back({static_cast<std::int32_t>(row - 1), static_cast<std::int32_t>(column - 1), value});
        }
    });
    store_entries(cells, std::move(blocks));
    if (std::ssize(cells.values) != header.entries) {
        refuse("{} promises {} but has {}, so it was cut short or edited. Download it again.", cells.origin,
               count_of(header.entries, "value"), cells.values.size());
    }
}

}  // namespace rewired
