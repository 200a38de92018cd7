#include "io/workbook/xlsx.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <map>
#include <pugixml.hpp>
#include <utility>

#include "base/fail.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/text/cells.hpp"
#include "io/text/compression.hpp"

namespace rewired {
namespace {

constexpr std::size_t most_sheet_rows = 1 << 20, most_sheet_columns = 1 << 14;

[[noreturn]] void refuse_workbook(std::string_view origin, std::string_view fault) {
    refuse("{} is damaged ({}). Open it in a spreadsheet and save it again.", origin, fault);
}

/// Writers differ in whether they give names a namespace prefix.
std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node child) { return local_name(child.name()) == name; });
}

void load_xml(pugi::xml_document& document, std::string_view origin, std::string_view xml) {
    const auto result =
        document.load_buffer(xml.data(), xml.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
    if (!result) refuse_workbook(origin, result.description());
}

/// The text of a string, which may be in runs of different styles.
std::string string_item(pugi::xml_node item) {
    std::string text = child_named(item, "t").child_value();
    for (const pugi::xml_node run : item.children()) {
        if (local_name(run.name()) == "r") text += child_named(run, "t").child_value();
    }
    return text;
}

/// Whether a number format shows a day, month or year outside its quoted and bracketed parts.
bool shows_date(std::string_view code) {
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (std::string_view("dDmMyY").find(code[at]) != std::string_view::npos) return true;
        if (code[at] == '"' || code[at] == '[') {
            at = std::min(code.find(code[at] == '[' ? ']' : '"', at + 1), code.size());
        } else if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
            ++at;
        }
    }
    return false;
}

/// What the cells of every sheet refer to.
struct SharedParts {
    Cells strings;
    std::vector<bool> style_is_date;
    bool counts_from_1904 = false;
};

std::vector<bool> date_styles(pugi::xml_node styles) {
    std::map<int, bool> custom;
    for (const pugi::xml_node format : child_named(styles, "numFmts")) {
        custom[format.attribute("numFmtId").as_int()] = shows_date(format.attribute("formatCode").value());
    }
    std::vector<bool> is_date;
    for (const pugi::xml_node style : child_named(styles, "cellXfs")) {
        const int format = style.attribute("numFmtId").as_int();
        is_date.push_back(custom.contains(format) ? custom[format] : (format >= 14 && format <= 17) || format == 22);
    }
    return is_date;
}

std::string date_text(double serial, bool counts_from_1904) {
    using namespace std::chrono;
    const year_month_day date =
        sys_days(counts_from_1904 ? 1904y / 1 / 1 : 1899y / 12 / 30) + days(static_cast<int>(serial));
    return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                       static_cast<unsigned>(date.day()));
}

/// Writes the rows of a sheet as tab-separated text. Cells and rows that are absent from the XML are left empty.
class SheetText {
public:
    SheetText(std::string origin, const SharedParts& shared, std::size_t file_size)
        : origin_(std::move(origin)), shared_(shared), file_size_(file_size) {}

    /// Repeats the text of merged cells, as in "B1:M1", in each of them. A title that has its row to itself stays
    /// single.
    void merge(std::string_view range) {
        const std::size_t colon = range.find(':');
        if (colon == std::string_view::npos) return;
        const auto [left, top] = place_of(range.substr(0, colon));
        const auto [right, bottom] = place_of(range.substr(colon + 1));
        auto row = std::ranges::lower_bound(rows_, top, {}, &Row::number);
        if (row == rows_.end() || row->number != top || left == 0 || left > row->width || right > width_) return;
        const Cells first = split_cells(row->cells, '\t');
        const std::string text = quoted(first[left - 1]);
        if (text.empty() || std::ranges::count(first, "") + 1 == std::ssize(first)) return;
        for (; row != rows_.end() && row->number <= bottom; ++row) {
            Cells cells = split_cells(row->cells, '\t');
            cells.resize(row->width = std::max(row->width, right));
            row->cells.clear();
            for (std::size_t column = 1; column <= cells.size(); ++column) {
                row->cells += column > 1 ? "\t" : "";
                row->cells += column >= left && column <= right ? text : quoted(cells[column - 1]);
            }
            check_cancelled();
            check_expansion(origin_, file_size_, bytes_ += row->cells.size());
        }
    }

    void add_row(pugi::xml_node row) {
        const std::size_t number = row.attribute("r").as_ullong(last_row_ + 1);
        if (number <= last_row_ || number > most_sheet_rows) refuse_workbook(origin_, "its rows are out of order");
        last_row_ = number;
        Row& text = rows_.emplace_back(number);
        std::size_t column = 0;
        for (const pugi::xml_node cell : row.children()) {
            if (local_name(cell.name()) != "c") continue;
            column = column_of_cell(cell, column);
            const std::string content = cell_text(cell);
            if (content.empty()) continue;
            numbers_ += resembles_number(content) ? 1 : 0;  // Numbers are often stored as text.
            text.cells.append(column - text.width, '\t').append(content);
            text.width = column;
            check_expansion(origin_, file_size_, bytes_ + text.cells.size());
        }
        bytes_ += text.cells.size();
        width_ = std::max(width_, text.width);
        if (text.cells.empty()) rows_.pop_back();
    }

    Worksheet finish(std::string name) {
        check_expansion(origin_, file_size_, 1.0 * rows_.size() * width_);
        const auto text = std::make_shared<std::string>();
        text->reserve(bytes_ + last_row_);
        std::size_t line = 1;
        for (Row& row : rows_) {
            text->append(row.number - std::exchange(line, row.number), '\n')
                .append(std::exchange(row.cells, {}))
                .append(width_ - row.width, '\t');
        }
        Worksheet sheet{std::move(name), cut_into_rows(origin_, {*text, text}, '\t'), numbers_};
        sheet.table.record_noun = "row";
        return sheet;
    }

private:
    struct Row {
        explicit Row(std::size_t row_number) : number(row_number) {}
        std::size_t number;
        std::size_t width = 1;
        std::string cells;
    };

    /// The column and the row, counted from 1, so that C7 gives 3 and 7.
    static std::pair<std::size_t, std::size_t> place_of(std::string_view name) {
        std::size_t column = 0, row = 0;
        for (; !name.empty() && name[0] >= 'A' && name[0] <= 'Z' && column <= most_sheet_columns; name.remove_prefix(1))
            column = 26 * column + (name[0] - 'A' + 1);
        std::from_chars(name.data(), name.data() + name.size(), row);
        return {column, row};
    }

    [[nodiscard]] std::size_t column_of_cell(pugi::xml_node cell, std::size_t previous) const {
        std::size_t column = place_of(cell.attribute("r").value()).first;
        if (column == 0) column = previous + 1;
        if (column <= previous || column > most_sheet_columns) refuse_workbook(origin_, "its cells are out of order");
        return column;
    }

    std::string cell_text(pugi::xml_node cell) {
        const std::string_view type = cell.attribute("t").value();
        const pugi::xml_text value = child_named(cell, "v").text();
        if (type == "inlineStr") return quoted(string_item(child_named(cell, "is")));
        if (value.empty())
            return child_named(cell, "f") && type != "str" ? "(a formula that was never calculated)" : "";
        if (type == "b") return value.as_bool() ? "TRUE" : "FALSE";
        if (type == "s") {
            if (value.as_ullong() >= shared_.strings.size()) refuse_workbook(origin_, "a cell's text is absent");
            return quoted(shared_.strings[value.as_ullong()]);
        }
        if (!type.empty() && type != "n") return quoted(value.get());
        const std::size_t style = cell.attribute("s").as_uint();
        const bool is_date = style < shared_.style_is_date.size() && shared_.style_is_date[style];
        if (is_date && value.as_double() >= 1 && value.as_double() < 3e6)
            return date_text(value.as_double(), shared_.counts_from_1904);
        return quoted(value.get());
    }

    static std::string quoted(std::string text) {
        std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, ' ');
        if (text.find('"') == std::string::npos) return text;
        std::string escaped = "\"";
        for (const char byte : text) escaped.append(byte == '"' ? 2 : 1, byte);
        return escaped + '"';
    }

    std::string origin_;
    const SharedParts& shared_;
    std::size_t file_size_;
    std::vector<Row> rows_;
    std::size_t last_row_ = 0, width_ = 1, bytes_ = 0, numbers_ = 0;
};

/// Parses a few rows at a time, since the tree of a whole sheet takes several times the memory of its XML.
void add_rows(std::string_view origin, std::string_view xml, SheetText& text) {
    constexpr std::size_t batch = 1 << 16;
    const std::size_t name = xml.find("sheetData");
    const std::size_t open = xml.rfind('<', name), content = xml.find('>', name);
    if (content == std::string_view::npos || open == std::string_view::npos || xml[content - 1] == '/') return;
    const std::string prefix(xml.substr(open + 1, name - open - 1));
    const std::size_t close = xml.rfind("</" + prefix + "sheetData>");
    if (close == std::string_view::npos || close <= content) refuse_workbook(origin, "it ends too early");
    const std::string row_end = "</" + prefix + "row>";
    pugi::xml_document rows;
    for (std::string_view rest = xml.substr(content + 1, close - content - 1); !trimmed(rest).empty();) {
        check_cancelled();
        const std::string_view part = rest.substr(0, std::min(rest.find(row_end, batch), rest.size()) + row_end.size());
        load_xml(rows, origin, part);
        for (const pugi::xml_node row : rows.children()) text.add_row(row);
        rest.remove_prefix(part.size());
    }
    const std::size_t merges = xml.find("<" + prefix + "mergeCells", close),
                      end = xml.find("</" + prefix + "mergeCells>", close);
    if (merges >= end || end == std::string_view::npos) return;
    load_xml(rows, origin, xml.substr(merges, xml.find('>', end) + 1 - merges));
    for (const pugi::xml_node merged : rows.document_element()) text.merge(merged.attribute("ref").value());
}

}  // namespace

std::vector<Worksheet> read_sheets(const Source& source) {
    std::map<std::string, Bytes> parts = unzip_xml(source.origin, source.content.view);
    if (!parts.contains("xl/workbook.xml")) {
        refuse(
            "{} is a zip archive but not an .xlsx workbook. Unpack it and give the file inside, or save it as .xlsx or "
            "CSV.",
            source.origin);
    }
    const auto root_of = [&](const std::string& path, pugi::xml_document& document) {
        if (parts.contains(path)) load_xml(document, source.origin, parts[path].view);
        return document.document_element();
    };
    pugi::xml_document workbook, relations, styles, strings;
    const pugi::xml_node book = root_of("xl/workbook.xml", workbook);
    SharedParts shared{.style_is_date = date_styles(root_of("xl/styles.xml", styles)),
                       .counts_from_1904 = child_named(book, "workbookPr").attribute("date1904").as_bool()};
    for (const pugi::xml_node item : root_of("xl/sharedstrings.xml", strings))
        shared.strings.push_back(string_item(item));
    std::map<std::string, std::string> paths;
    for (const pugi::xml_node relation : root_of("xl/_rels/workbook.xml.rels", relations)) {
        const std::string target = lower_case(relation.attribute("Target").value());
        paths[relation.attribute("Id").value()] = target.starts_with('/') ? target.substr(1) : "xl/" + target;
    }

    std::vector<Worksheet> sheets;
    for (const pugi::xml_node sheet : child_named(book, "sheets")) {
        const std::string name = as_name(sheet.attribute("name").value());
        const std::string origin = fmt::format("{}, sheet {}", source.origin, shown(name));
        const auto id =
            sheet.find_attribute([](pugi::xml_attribute attribute) { return local_name(attribute.name()) == "id"; });
        const Bytes xml = std::exchange(parts[paths[id.value()]], {});
        SheetText text(origin, shared, source.content.view.size());
        add_rows(origin, xml.view, text);
        sheets.push_back(text.finish(name));
        sheets.back().is_hidden = std::string_view(sheet.attribute("state").as_string("visible")) != "visible";
        if (sheets.back().table.records.empty()) sheets.pop_back();
    }
    if (sheets.empty()) refuse("{} has no sheet with cells. Export or download it again.", source.origin);
    return sheets;
}

}  // namespace rewired
