#include <gtest/gtest.h>

#include "rewired/folder.hpp"
#include "support/made_up_results.hpp"

namespace rewired {
namespace {

std::size_t occurrences(const std::string& page, const std::string& part) {
    std::size_t count = 0;
    for (auto at = page.find(part); at != std::string::npos; at = page.find(part, at + 1)) ++count;
    return count;
}

TEST(ReportPage, KeepsNamesOutOfItsMarkup) {
    Results results = made_up_results({"</script>", "<!--", "{{data}}"}, 2);
    results.record.options.case_group = results.record.groups[1].name = "</title>{{summary}}";
    const std::string page = report_html(results);
    EXPECT_EQ(occurrences(page, "</script>"), 2);
    EXPECT_EQ(occurrences(page, "</title>"), 1);
    EXPECT_EQ(occurrences(page, "<!--"), 0);
    EXPECT_EQ(occurrences(page, "{\"run\":"), 1);
}

TEST(ReportPage, StaysUnderTenMegabytesWhenEveryPartIsTooLarge) {
    const Texts genes = numbered_genes(30'000, std::string(90, 'g'));
    Results results = made_up_results(genes, genes.size() - 1);
    results.record.genes_set_aside = {{"constant", genes}};
    for (const char* name : {"path", "data/hub_path", "data/levels", "data/untested"})
        results.tables[name] = results.genes();
    Texts groups(5000, "tumour");
    groups.back() = "normal";
    results.tables["data/samples"] = {{{"sample", numbered_genes(5000, std::string(300, 's'))}, {"group", groups}}};
    for (std::size_t k = 0; k < 900; ++k) {
        results.tables["data/values"].columns.push_back({genes[k], Numbers(5000, -12345.67)});
    }
    results.tables["data/analysed"] = results.tables["data/values"];
    const std::string page = report_html(results);
    EXPECT_LT(page.size(), 10'000'000);
    EXPECT_EQ(occurrences(page, "ss4999\""), 1) << "the only sample of a group is kept";
}

}  // namespace
}  // namespace rewired
