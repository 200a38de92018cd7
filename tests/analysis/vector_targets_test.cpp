#include "support/vector_targets.hpp"

#include <gtest/gtest.h>

#include <optional>
#include <set>

#include "methods/catalog.hpp"
#include "rewired/run.hpp"
#include "support/made_up_study.hpp"

namespace rewired {
namespace {

using NamedPairs = std::set<std::set<std::string>>;

/// The selected edges, or the two best of a method that selects none.
NamedPairs chosen_pairs(const Results& results) {
    const Table& edges = results.edges();
    NamedPairs pairs;
    for (std::size_t row = 0; row < edges.rows(); ++row) {
        if (results.record.selection == SelectionRule::nothing ? row < 2 : edges.get<Flags>("selected")[row])
            pairs.insert({edges.get<Texts>("source")[row], edges.get<Texts>("target")[row]});
    }
    return pairs;
}

TEST(WholeRuns, SelectTheSameEdgesOnEveryVectorTarget) {
#if HWY_ARCH_X86  // Elsewhere a compiler may give Highway only one target.
    ASSERT_NE(hwy::SupportedAndGeneratedTargets().back() & (HWY_SCALAR | HWY_EMU128), 0);
#endif
    for (const Method& method : all_methods()) {
        SCOPED_TRACE(method.name);
        // Neither size fills whole vectors. The lax rate lets in pairs of noise, which lie near the threshold.
        const Study study = made_up_study(method.scored() != nullptr ? 83 : 19, 75);
        const Options options{.case_group = "case",
                              .method = {std::string(method.name)},
                              .fdr = 0.6,
                              .permutations = 4,
                              .subsamples = 4,
                              .of_methods = {{"bootstraps", std::int64_t{20}}}};
        std::optional<NamedPairs> first;
        test::on_every_vector_target([&] {
            const NamedPairs pairs = chosen_pairs(run(study, options));
            EXPECT_TRUE(pairs.contains({"g0", "g1"}));
            if (!first) first = pairs;
            EXPECT_EQ(pairs, *first);
        });
    }
}

}  // namespace
}  // namespace rewired
