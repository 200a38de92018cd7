#include "analysis/pathways.hpp"

#include <gtest/gtest.h>

#include "rewired/error.hpp"
#include "support/made_up_results.hpp"

namespace rewired {
namespace {

/// Twenty genes. G0 and G1 are mostly in the cases, G2 is in both alike, and G3 and G4 are mostly in the controls.
Results chain_of_twenty() {
    Results results = made_up_results(numbered_genes(20), 4);
    Numbers control(19, 0.0);
    control[2] = control[3] = -0.9;
    results.tables["edges"].set({"control", control});
    return results;
}

void expect_close(const Table& table, const char* column, const Numbers& wanted) {
    const Numbers& values = table.get<Numbers>(column);
    ASSERT_EQ(values.size(), wanted.size());
    for (std::size_t k = 0; k < values.size(); ++k) EXPECT_NEAR(values[k], wanted[k], 1e-7) << column << " " << k;
}

TEST(Pathways, AgreeWithPhyperAndPAdjust) {
    Results results = chain_of_twenty();
    test_gene_sets(results, {{"quiet", "", {"G10", "G11"}},
                             {"control", "", {"G3", "G4", "G12", "G13", "G14", "G15"}},
                             {"foreign", "", {"ZZZ"}},
                             {"case", "about", {"G0", "G1", "G2", "G9", "untested"}}});
    const Table& pathways = results.tables.at("pathways");
    EXPECT_EQ(pathways.get<Texts>("pathway"), (Texts{"case", "control", "quiet"}));
    EXPECT_EQ(pathways.get<Integers>("size"), (Integers{5, 6, 2}));
    EXPECT_EQ(pathways.get<Integers>("tested"), (Integers{4, 6, 2}));
    EXPECT_EQ(pathways.get<Texts>("genes"), (Texts{"G0, G1, G2", "G3, G4", ""}));
    expect_close(pathways, "expected", {1, 1.5, 0.5});
    // From R: phyper(c(3, 2, 0) - 1, 5, 15, c(4, 6, 2), lower.tail = FALSE), and so on.
    expect_close(pathways, "p_value", {0.031991744, 0.48348813, 1});
    expect_close(pathways, "q_value", {0.095975232, 0.7252322, 1});
    expect_close(pathways, "case_p_value", {0.031578947, 1, 1});
    expect_close(pathways, "control_q_value", {1, 0.23684211, 1});
    EXPECT_TRUE(std::isnan(pathways.get<Numbers>("rewiring_q_value")[0]));
    EXPECT_EQ(results.record.notes, Texts{"Gene sets: matched 12 genes of the 20 tested, in 3 sets of the 4 given."});
}

TEST(Pathways, MatchNamesThenAliasesThenOtherLetterCase) {
    Results results = made_up_results({"TP53", "tp53", "ENSG1", "Esr1", "ENSG2", "miR-21"}, 5);
    results.tables["genes"].set({"alias", Texts{"", "", "MYC", "", "TP53", ""}});
    results.tables["genes"].set(
        {"layer", Texts{"expression", "expression", "expression", "expression", "expression", "mirna"}});
    test_gene_sets(results, {{"set", "", {"TP53", "MYC", "myc", "ESR1", "miR-21", ""}}});
    EXPECT_EQ(results.tables.at("pathways").get<Texts>("genes"), Texts{"ENSG1, Esr1, TP53"});
}

TEST(Pathways, FollowANewSelectionWithoutTheSets) {
    Results results = chain_of_twenty();
    test_gene_sets(results, {{"late", "", {"G5", "G6", "G19"}}});
    EXPECT_EQ(results.tables.at("pathways").get<Integers>("hits"), Integers{0});
    results.tables["edges"] = made_up_results(numbered_genes(20), 6).edges();
    Findings findings = findings_of(results);
    refresh_pathways(findings);
    EXPECT_EQ(findings.pathways.value().rows.at(0).hits, 2);
}

TEST(Pathways, RefuseSetsThatNameNoTestedGene) {
    Results results = chain_of_twenty();
    try {
        test_gene_sets(results, {{"entrez", "", {"7157", "2099"}}});
        FAIL();
    } catch (const InputError& error) {
        EXPECT_NE(std::string(error.what()).find("such as 7157 and 2099, and the data has G0, G1"), std::string::npos);
    }
    EXPECT_FALSE(results.tables.contains("pathways"));
}

}  // namespace
}  // namespace rewired
