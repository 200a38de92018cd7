#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/formats/formats.hpp"
#include "io/text/cells.hpp"

namespace rewired {
namespace {

Cells words_of(std::string_view line) {
    return split_cells(as_name(line), ' ');
}

/// Labels other than the names of the classes stand for them in the order in which they first appear.
Cells named_labels(const std::string& origin, Cells labels, const Cells& classes) {
    const std::unordered_set<std::string_view> known(classes.begin(), classes.end());
    if (std::ranges::all_of(labels, [&](const std::string& label) { return known.contains(label); })) return labels;
    const bool counts_from_zero = std::ranges::count(labels, "0") > 0;
    std::unordered_map<std::string, std::size_t> order;
    for (std::string& label : labels) {
        const std::size_t place = order.emplace(label, order.size()).first->second;
        if (place >= classes.size())
            refuse("{}: line 3 has more kinds of label than line 2 has classes. Name every class.", origin);
        // GSEA goes by order and GenePattern by number, and a wrong guess would swap the groups.
        if (is_digits(label) && label != std::to_string(place + (counts_from_zero ? 0 : 1))) {
            refuse(
                "{}: programs disagree on which class the label {} means, since the numbers on line 3 do not first "
                "appear in order. Write the names of the classes there instead.",
                origin, label);
        }
        label = classes[place];
    }
    return labels;
}

}  // namespace

bool is_cls(std::string_view text) {
    const std::vector<Record> lines = split_records(text, ' ', 2);
    if (lines.size() < 2 || lines[0].text.size() > 10'000 || !lines[1].text.starts_with('#')) return false;
    const Cells sizes = words_of(lines[0].text);
    return sizes.size() == 3 && std::ranges::all_of(sizes, is_digits);
}

GivenSamples read_cls(const std::string& origin, const Bytes& text, const Options& options) {
    const TextTable table = cut_into_rows(origin, text, ' ');
    Cells labels;
    for (std::size_t record = 2; record < table.records.size(); ++record) {
        const Cells words = words_of(table.records[record].text);
        labels.insert(labels.end(), words.begin(), words.end());
    }
    const std::string promised = words_of(table.records[0].text)[0];
    if (promised != std::to_string(labels.size())) {
        refuse("{} promises {} samples but has {}. Give each sample one label without spaces.", table.place(0),
               promised, count_of(labels.size(), "label"));
    }
    const Cells classes = words_of(table.records[1].text.substr(1));
    return {{origin, {options.group}, {named_labels(origin, std::move(labels), classes)}}, true};
}

std::optional<GivenSamples> read_cls_beside(const Source& gct, std::size_t samples, const Options& options,
                                            ReadingLog& log) {
    const std::string name = gct.path.filename().string();
    std::filesystem::path best;
    for (const std::filesystem::path& file : folder_entries(gct.path.parent_path())) {
        const std::string stem = file.stem().string();
        const bool is_namesake = name.starts_with(stem) && name.find_first_of("._-", stem.size()) == stem.size();
        if (lower_case(file.extension().string()) == ".cls" && is_namesake && stem.size() > best.stem().string().size())
            best = file;
    }
    if (best.empty()) return std::nullopt;
    ReadingLog used;
    const Source source = open_source(best, "samples", used);
    const Bytes text = text_of(source);
    if (!is_cls(text.view)) return std::nullopt;
    GivenSamples labels = read_cls(source.origin, text, options);
    if (labels.table.columns[0].size() != samples) return std::nullopt;
    log.inputs.push_back(used.inputs[0]);
    log.notes.push_back(fmt::format("The groups come from {}, by position.", source.origin));
    return labels;
}

}  // namespace rewired
