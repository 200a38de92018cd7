#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewired/options.hpp"
#include "rewired/study.hpp"
#include "rewired/table.hpp"

namespace rewired {

/// What `selected` means in the table of edges.
enum class SelectionRule { fixed_penalty, fdr, stability, nothing };

/// Genes or samples that the analysis left out for one reason.
struct SetAside {
    std::string reason;
    std::vector<std::string> names;
};

struct GroupSize {
    std::string name;
    std::int64_t samples = 0;
};

/// The 10th and 90th percentiles of a trait.
struct TraitRange {
    double low = 0;
    double high = 0;
};

/// Only a comparison has the tables `edges` and `genes`. An overview compares the levels of `Options::within`.
enum class ResultsKind { comparison, overview, confirmation };

/// The facts of a run that are not tables.
struct RunRecord {
    ResultsKind kind = ResultsKind::comparison;
    std::string version;
    /// With every default resolved, and exactly one method.
    Options options;
    /// The command or call that made the run.
    std::string command;
    std::vector<InputFile> inputs;
    /// One sentence on the method, and its source, fit for a paper.
    std::string method_description;
    std::string method_citation;
    /// What `case` and `control` measure, as in "correlation".
    std::string measure;
    /// One sentence on how the values were prepared and the design respected.
    std::string preparation;
    /// One more, on which samples traded their labels; empty without permutations.
    std::string permuting;
    /// With `Options::within`, the level that these results are of.
    std::string level;
    /// Each group that was compared; of two, the controls come first.
    std::vector<GroupSize> groups;
    std::optional<TraitRange> trait;
    /// 0 where there are more than two groups.
    std::int64_t case_samples = 0;
    std::int64_t control_samples = 0;
    std::vector<SetAside> genes_set_aside;
    std::vector<SetAside> samples_set_aside;
    SelectionRule selection = SelectionRule::nothing;
    /// The penalty of the selected edges.
    std::optional<double> penalty;
    bool converged = true;
    /// The permutation p-value for "the groups differ in nothing that was tested".
    std::optional<double> global_p_value;
    /// The correlation, against none in the other group, that a lone edge needs to be selected four times in five.
    /// It is 1 if none is enough.
    std::optional<double> detectable_change;
    /// The z-score at which a lone edge is selected.
    std::optional<double> edge_threshold;
    /// How many labellings the design allows, if that is too few to select anything.
    std::optional<double> too_few_splits;
    std::vector<std::string> notes;
    /// Wall time of each step.
    std::map<std::string, double> seconds;
    /// Of the further methods of the run: their options, selection, penalty, convergence and global test.
    std::vector<RunRecord> other_methods{};
};

/// In a run of several methods, the edges of all but the first are in tables named this and the method.
inline constexpr std::string_view other_edges_prefix = "edges_";

/// A finished run. Each table is the file `NAME.tsv` of a results folder; docs/results.md gives their columns.
struct Results {
    RunRecord record;
    std::map<std::string, Table> tables;
    /// With `Options::within`, the results of each level, in the order of the table `levels`.
    std::vector<Results> levels{};

    /// Records the command or call that made these results, in their levels too.
    void set_command(const std::string& command) {
        record.command = command;
        for (Results& level : levels) level.set_command(command);
    }

    [[nodiscard]] const Table& edges() const { return tables.at("edges"); }
    [[nodiscard]] const Table& genes() const { return tables.at("genes"); }
};

/// Selects the edges at another false discovery rate, and updates all that follows from the selection.
void reselect(Results& results, double fdr);

/// Tests these gene sets, replacing the table `pathways`.
void test_gene_sets(Results& results, const std::vector<GeneSet>& gene_sets);

/// The answer in a few sentences that a biologist can read.
std::vector<std::string> summary_sentences(const Results& results);

}  // namespace rewired
