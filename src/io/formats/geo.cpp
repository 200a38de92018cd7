#include <algorithm>
#include <unordered_map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/formats/formats.hpp"
#include "io/limits.hpp"
#include "io/text/cells.hpp"
#include "io/text/number_rows.hpp"

namespace rewired {
namespace {

constexpr std::string_view sample_prefix = "!Sample_";

std::size_t find_marker(const TextTable& table, std::string_view marker) {
    const auto is_marker = [&](const Record& record) { return record.text.starts_with(marker); };
    return std::ranges::find_if(table.records, is_marker) - table.records.begin();
}

class SeriesSamples {
public:
    SeriesSamples(const std::string& origin, std::size_t samples) : table_{origin}, samples_(samples) {}

    /// A sample may have several values for a key, and they then make a value of their own.
    void set(const std::string& key, std::size_t sample, const std::string& value) {
        const auto [column, is_new] = columns_.emplace(key, table_.columns.size());
        if (is_new) {
            check_memory(table_.origin, 1.0 * sizeof(std::string) * samples_ * columns_.size());
            table_.column_names.push_back(key);
            table_.columns.emplace_back(samples_);
        }
        std::string& cell = table_.columns[column->second][sample];
        if (!value.empty() && value != cell) cell += (cell.empty() ? "" : " + ") + value;
    }

    /// Each cell has its own key, since a sample that lacks a characteristic moves its later ones up.
    void add_line(const std::string& field, const Cells& cells) {
        const bool is_keyed = field.starts_with("characteristics_ch");
        // Lines without keys stay apart, since one of them often holds the names that the counts use.
        const int line = ++lines_[field];
        const std::string column = line == 1 ? field : fmt::format("{}.{}", field, line - 1);
        const std::string channel = field.ends_with("_ch2") ? " (ch2)" : "";
        for (std::size_t sample = 0; sample < std::min(samples_, cells.size() - 1); ++sample) {
            const std::string& cell = cells[sample + 1];
            const std::size_t colon = is_keyed ? cell.find(':') : std::string::npos;
            if (colon != std::string::npos) {
                set(as_name(cell.substr(0, colon)) + channel, sample, as_name(cell.substr(colon + 1)));
            } else if (!cell.empty()) {
                set(column, sample, cell);
            }
        }
    }

    SampleTable take() { return std::move(table_); }

private:
    SampleTable table_;
    std::size_t samples_;
    std::unordered_map<std::string, std::size_t> columns_;
    std::unordered_map<std::string, int> lines_;
};

}  // namespace

bool is_series_matrix(std::string_view text) {
    return text.starts_with("!Series_") || text.starts_with(sample_prefix) ||
           text.starts_with("!series_matrix_table_begin");
}

SampleTable read_series_samples(const TextTable& table) {
    const std::size_t accessions = find_marker(table, "!Sample_geo_accession");
    if (accessions == table.records.size()) return {table.origin};
    SeriesSamples samples(table.origin, filled_width(table.cells(accessions)) - 1);
    for (std::size_t record = 0; record < table.records.size(); ++record) {
        if (!table.records[record].text.starts_with(sample_prefix)) continue;
        const Cells cells = table.cells(record);
        const std::string field = cells[0].substr(sample_prefix.size());
        for (const char* wanted : {"title", "geo_accession", "source_name", "characteristics", "description"}) {
            if (field.starts_with(wanted)) samples.add_line(field, cells);
        }
    }
    return samples.take();
}

GivenMatrix read_series_matrix(const TextTable& table, ReadingLog& log) {
    const std::size_t header = find_marker(table, "!series_matrix_table_begin") + 1;
    const std::size_t end = find_marker(table, "!series_matrix_table_end");
    if (end == table.records.size() || header > end) {
        refuse("{} is a GEO series matrix whose table does not end, so it was cut short. Download it again.",
               table.origin);
    }
    if (end <= header + 1) {
        refuse(
            "{} is a GEO series matrix with no values, as is usual for RNA-seq. Download the counts from the series' "
            "supplementary files, and give this file as --samples.",
            table.origin);
    }
    Layout layout{table.cells(header)};
    layout.headings.resize(std::max<std::size_t>(filled_width(layout.headings), 1));
    layout.roles.assign(layout.headings.size(), Role::value);
    layout.roles[0] = Role::name;
    for (std::size_t record = header + 1; record < end; ++record) layout.rows.push_back(record);

    GivenMatrix matrix = read_number_rows(table, std::move(layout), log);
    SampleTable samples = read_series_samples(table);
    const auto accessions = std::ranges::find(samples.columns, matrix.cells.samples);
    if (accessions != samples.columns.end()) {
        matrix.column_annotations = std::move(samples);
    } else if (!samples.columns.empty()) {
        matrix.companion = {std::move(samples)};  // Someone has removed or moved columns of the table.
    }
    matrix.orientation = "genes";
    matrix.format = "a GEO series matrix";
    return matrix;
}

}  // namespace rewired
