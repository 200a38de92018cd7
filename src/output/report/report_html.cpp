#include <utility>

#include "base/markup.hpp"
#include "base/text.hpp"
#include "output/report/assets.hpp"
#include "output/report/methods_text.hpp"
#include "output/report/page_data.hpp"
#include "rewired/folder.hpp"

namespace rewired {
namespace {

std::string page_title(const RunRecord& record) {
    Texts names;
    for (const GroupSize& group : groups_as_named(record)) names.push_back(group.name);
    std::string title = names.size() == 2 ? names[0] + " versus " + names[1] : examples(names);
    if (record.options.group != Options().group) title = record.options.group + ": " + title;
    if (!record.options.trait.empty()) title = "Along " + record.options.trait;
    if (record.kind == ResultsKind::overview) return title + ", within each " + record.options.within;
    if (!record.level.empty()) title += ", in " + record.level;
    return record.kind == ResultsKind::confirmation ? title + ", in a second study" : title;
}

}  // namespace

std::string report_html(const Results& results) {
    std::string summary;
    for (const std::string& sentence : summary_sentences(results)) summary += "<p>" + markup_text(sentence) + "</p>\n";
    const std::string title = markup_text(page_title(results.record));
    const std::string data = page_data(results);

    // The places are filled in one pass, in the order in which they stand, so users' text is never searched.
    std::string page;
    std::string_view rest = page_template();
    for (const auto& [place, content] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"{{title}}", title}, {"{{title}}", title}, {"{{summary}}", summary}, {"{{data}}", data}}) {
        const std::size_t at = rest.find(place);
        page.append(rest.substr(0, at)).append(content);
        rest.remove_prefix(at + place.size());
    }
    return page.append(rest);
}

}  // namespace rewired
