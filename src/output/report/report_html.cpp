#include <utility>

#include "base/markup.hpp"
#include "output/report/assets.hpp"
#include "output/report/page_data.hpp"
#include "rewired/folder.hpp"

namespace rewired {

std::string report_html(const Results& results) {
    const Options& options = results.record.options;
    std::string summary;
    for (const std::string& sentence : summary_sentences(results)) summary += "<p>" + markup_text(sentence) + "</p>\n";
    const std::string title = markup_text(options.case_group + " versus " + options.control_group);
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
