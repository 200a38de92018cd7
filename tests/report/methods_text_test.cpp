#include "output/report/methods_text.hpp"

#include <gtest/gtest.h>

#include "support/made_up_results.hpp"

namespace rewired {
namespace {

/// A value that is not the option's default, and that the paragraph has no other reason to hold.
std::string unusual_value(const OptionDescription& option, const Options& options) {
    for (const std::string_view choice : option.choices) {
        if (option_words(options, option) != Texts{std::string(choice)}) return std::string(choice);
    }
    switch (option.kind()) {
        case OptionKind::flag:
            return "true";
        case OptionKind::integer:
            return "37";
        case OptionKind::number:
            return "0.037";
        default:
            return option.placeholder == "NAME=FILE" ? "layer=unusual" : "unusual";
    }
}

TEST(MethodsText, StatesEveryOptionThatShapesTheResults) {
    for (const OptionDescription& option : option_descriptions()) {
        if (!shapes_results(option)) continue;
        Results results = made_up_results(numbered_genes(3), 1);
        Options& options = results.record.options;
        if (!option.methods.empty()) options.method = {std::string(option.methods.front())};
        results.record.selection = option.name == "subsamples" ? SelectionRule::stability : SelectionRule::fdr;
        results.record.penalty = 0.5;
        const std::string before = methods_text(results).paragraph;
        const std::string value = unusual_value(option, options);
        set_option(options, option.name, {value});
        const std::string after = methods_text(results).paragraph;
        EXPECT_NE(after, before) << option.name;
        if (option.kind() == OptionKind::flag) continue;
        EXPECT_NE(after.find(value), std::string::npos) << option.name << ": " << after;
    }
}

TEST(MethodsText, NamesFilesWithoutTheirFolders) {
    Results results = made_up_results(numbered_genes(3), 1);
    results.record.options.regulators = "/private/factors.txt";
    results.record.options.omics = {"protein=/private/protein.tsv"};
    const std::string paragraph = methods_text(results).paragraph;
    EXPECT_NE(paragraph.find(" factors.txt"), std::string::npos);
    EXPECT_NE(paragraph.find("protein=protein.tsv"), std::string::npos);
    EXPECT_EQ(paragraph.find("private"), std::string::npos);
}

}  // namespace
}  // namespace rewired
