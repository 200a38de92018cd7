#include <algorithm>

#include "base/fail.hpp"
#include "io/source.hpp"
#include "io/text/text_table.hpp"
#include "rewired/evaluate.hpp"

namespace rewired {

Truth read_truth(const std::filesystem::path& file, const std::vector<Ranking>& rankings) {
    ReadingLog log;
    const Source source = open_source(file, "truth", log);
    TextTable table = cut_into_rows(source.origin, text_of(source));
    while (!table.records.empty() && table.is_comment(0)) table.records.erase(table.records.begin());
    if (table.records.empty())
        refuse("{} has no rows. Give a table with the two genes of each true edge.", table.origin);

    const Cells header = table.cells(0);
    std::size_t source_column = std::ranges::find(header, "source") - header.begin();
    std::size_t target_column = std::ranges::find(header, "target") - header.begin();
    bool has_header = std::max(source_column, target_column) < header.size();
    if (!has_header) {
        source_column = 0;
        target_column = 1;
        has_header = std::ranges::none_of(rankings, [&](const Ranking& ranking) {
            return std::ranges::find_first_of(header, ranking.genes) != header.end();
        });
    }
    Truth truth;
    for (std::size_t record = has_header ? 1 : 0; record < table.records.size(); ++record) {
        Cells cells = table.cells(record);
        cells.resize(std::max(source_column, target_column) + 1);
        if (cells[source_column].empty() || cells[target_column].empty()) {
            refuse("{} does not name two genes. Give the two genes of a true edge in each row.", table.place(record));
        }
        truth.sources.push_back(cells[source_column]);
        truth.targets.push_back(cells[target_column]);
    }
    return truth;
}

}  // namespace rewired
