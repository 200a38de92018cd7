#include "io/text/layout_hints.hpp"

#include "io/samples/sample_names.hpp"
#include "io/text/row_sample.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {

LayoutHints::LayoutHints(const Options& options, const SampleTable* samples)
    : options_(options), samples_(samples), design_(design_columns(options)) {
    for (std::size_t c = 0; samples != nullptr && c < samples->columns.size(); ++c) {
        const Cells& column = samples->columns[c];
        const std::string& heading = samples->column_names[c];
        if (!could_name_samples(heading, column) || (are_row_numbers(heading, column) && samples->columns.size() > 2))
            continue;
        if (is_among(heading, {options.group})) continue;  // A group called "start" does not make Start a sample.
        for (const std::string& cell : column) spellings_.insert(loosest_spelling(cell));
    }
}

bool LayoutHints::is_sample(std::string_view name) const {
    return !spellings_.empty() && !name.empty() && spellings_.contains(loosest_spelling(name));
}

std::size_t LayoutHints::count_samples(const Cells& names) const {
    std::unordered_set<std::string_view> found;
    for (const std::string& name : names) {
        if (is_sample(name)) found.insert(name);
    }
    return found.size();
}

bool LayoutHints::is_design_column(std::string_view name) const {
    return is_among(name, design_);
}

}  // namespace rewired
