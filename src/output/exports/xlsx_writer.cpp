#include "output/exports/xlsx_writer.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>

#include "base/markup.hpp"
#include "base/progress.hpp"
#include "output/folder/tsv_writer.hpp"

namespace rewired {
namespace {

constexpr auto xml_head = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
constexpr auto sheet_schema = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr auto relation_schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
constexpr std::size_t most_cell_letters = 32'767;

/// Style 1 is Excel's text format, which also keeps a cell as text when it is edited. Style 2 is the header.
constexpr auto cell_styles =
    R"(<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/>)"
    R"(</font></fonts><fills count="2"><fill><patternFill patternType="none"/></fill><fill>)"
    R"(<patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders>)"
    R"(<cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="3"><xf xfId="0"/>)"
    R"(<xf numFmtId="49" xfId="0" applyNumberFormat="1"/><xf fontId="1" xfId="0" applyFont="1"/></cellXfs>)"
    R"(<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)";

class ZipWriter {
public:
    ZipWriter() {
        const auto append = [](archive*, void* bytes, const void* block, std::size_t size) -> la_ssize_t {
            static_cast<std::string*>(bytes)->append(static_cast<const char*>(block), size);
            return static_cast<la_ssize_t>(size);
        };
        check(archive_write_set_format_zip(archive_.get()));
        check(archive_write_set_options(archive_.get(), "zip:compression-level=1"));
        check(archive_write_set_bytes_in_last_block(archive_.get(), 1));
        check(archive_write_open(archive_.get(), &bytes_, nullptr, append, nullptr));
    }

    void add(const std::string& name, const std::string& content) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_size(entry.get(), std::ssize(content));
        check(archive_write_header(archive_.get(), entry.get()));
        check(archive_write_data(archive_.get(), content.data(), content.size()));
    }

    std::string finish() {
        check(archive_write_close(archive_.get()));
        return std::move(bytes_);
    }

private:
    void check(la_ssize_t status) const {
        if (status >= ARCHIVE_OK) return;
        throw std::runtime_error(fmt::format("cannot make the workbook: {}", archive_error_string(archive_.get())));
    }

    std::string bytes_;
    std::unique_ptr<archive, decltype(&archive_write_free)> archive_{archive_write_new(), archive_write_free};
};

std::string column_letters(std::size_t column) {
    return (column < 26 ? "" : column_letters(column / 26 - 1)) + static_cast<char>('A' + column % 26);
}

void append_sheet_text(std::string& xml, std::string_view text, char style) {
    std::string content;
    if (text.size() > most_cell_letters) {
        // Cut between two characters of UTF-8.
        std::size_t end = most_cell_letters - 3;
        while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
        content = markup_text(text.substr(0, end)) + "...";
    } else {
        content = markup_text(text);
    }
    xml.append(" s=\"").append(1, style).append(R"(" t="inlineStr"><is><t xml:space="preserve">)");
    xml.append(content).append("</t></is></c>");
}

// Each of these completes a cell whose tag has been opened.
void append_sheet_cell(std::string& xml, const std::string& text) {
    if (text.empty()) {
        xml += "/>";
        return;
    }
    append_sheet_text(xml, text, '1');
}

void append_sheet_cell(std::string& xml, double number) {
    if (!std::isfinite(number)) {
        xml += "/>";
        return;
    }
    xml += "><v>";
    append_number(xml, number);
    xml += "</v></c>";
}

void append_sheet_cell(std::string& xml, std::int64_t integer) {
    xml.append("><v>").append(std::to_string(integer)).append("</v></c>");
}

void append_sheet_cell(std::string& xml, bool flag) {
    xml += flag ? R"( t="b"><v>1</v></c>)" : R"( t="b"><v>0</v></c>)";
}

std::string column_widths(const Table& table) {
    std::string xml;
    for (std::size_t k = 0; k < table.columns.size(); ++k) {
        std::size_t letters = std::max<std::size_t>(table.columns[k].name.size(), 9);
        if (const auto* texts = std::get_if<Texts>(&table.columns[k].values)) {
            for (const std::string& text : *texts) letters = std::max(letters, text.size());
        }
        xml += fmt::format(R"(<col min="{0}" max="{0}" width="{1}" customWidth="1"/>)", k + 1,
                           std::min<std::size_t>(letters, 60) + 3);
    }
    return xml;
}

std::string sheet_xml(const Table& table) {
    std::string xml = fmt::format(
        R"({}<worksheet xmlns="{}"><dimension ref="A1:{}{}"/><sheetViews><sheetView workbookViewId="0">)"
        R"(<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>)"
        R"(<cols>{}</cols><sheetData>)",
        xml_head, sheet_schema, column_letters(table.columns.size() - 1), table.rows() + 1, column_widths(table));
    Texts openings;
    for (std::size_t k = 0; k < table.columns.size(); ++k) openings.push_back("<c r=\"" + column_letters(k));
    for (std::size_t line = 0; line <= table.rows(); ++line) {
        check_cancelled();
        const std::string number = std::to_string(line + 1) + '"';
        xml.append("<row r=\"").append(number).append(">");
        for (std::size_t k = 0; k < table.columns.size(); ++k) {
            const Column& column = table.columns[k];
            xml.append(openings[k]).append(number);
            if (line == 0) {
                append_sheet_text(xml, column.name, '2');
            } else {
                std::visit([&](const auto& values) { append_sheet_cell(xml, values[line - 1]); }, column.values);
            }
        }
        xml += "</row>";
    }
    return xml += "</sheetData></worksheet>";
}

std::string relation(std::string_view id, std::string_view type, std::string_view target) {
    return fmt::format(R"(<Relationship Id="{}" Type="{}/{}" Target="{}"/>)", id, relation_schema, type, target);
}

std::string relations_xml(std::string_view relations) {
    return fmt::format(R"({}<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{})"
                       "</Relationships>",
                       xml_head, relations);
}

std::string content_type(std::string_view part, std::string_view type) {
    return fmt::format(R"(<Override PartName="/xl/{}" )"
                       R"(ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>)",
                       part, type);
}

std::string sheet_part(std::size_t sheet) {
    return fmt::format("worksheets/sheet{}.xml", sheet + 1);
}

}  // namespace

std::string xlsx_bytes(const std::vector<SheetToWrite>& sheets) {
    std::string types = content_type("workbook.xml", "sheet.main") + content_type("styles.xml", "styles");
    std::string relations = relation("styles", "styles", "styles.xml");
    std::string tabs;
    for (std::size_t k = 0; k < sheets.size(); ++k) {
        types += content_type(sheet_part(k), "worksheet");
        relations += relation(fmt::format("rId{}", k + 1), "worksheet", sheet_part(k));
        tabs += fmt::format(R"(<sheet name="{0}" sheetId="{1}" r:id="rId{1}"/>)", sheets[k].name, k + 1);
    }
    ZipWriter zip;
    zip.add("[Content_Types].xml",
            fmt::format(R"({}<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
                        R"(<Default Extension="rels" )"
                        R"(ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
                        R"(<Default Extension="xml" ContentType="application/xml"/>{}</Types>)",
                        xml_head, types));
    zip.add("_rels/.rels", relations_xml(relation("rId1", "officeDocument", "xl/workbook.xml")));
    zip.add("xl/workbook.xml", fmt::format(R"({}<workbook xmlns="{}" xmlns:r="{}"><bookViews><workbookView/>)"
                                           "</bookViews><sheets>{}</sheets></workbook>",
                                           xml_head, sheet_schema, relation_schema, tabs));
    zip.add("xl/_rels/workbook.xml.rels", relations_xml(relations));
    zip.add("xl/styles.xml",
            fmt::format(R"({}<styleSheet xmlns="{}">{}</styleSheet>)", xml_head, sheet_schema, cell_styles));
    for (std::size_t k = 0; k < sheets.size(); ++k) zip.add("xl/" + sheet_part(k), sheet_xml(sheets[k].table));
    return zip.finish();
}

}  // namespace rewired
