#pragma once

#include <map>
#include <optional>
#include <string>

#include "results/agreement_row.hpp"
#include "results/edge_row.hpp"
#include "results/gene_row.hpp"
#include "results/module_rows.hpp"
#include "results/pathway_rows.hpp"
#include "results/regulon_row.hpp"
#include "results/retest_rows.hpp"
#include "rewired/results.hpp"

namespace rewired {

/// What a run found. All that computes with results takes this; `Results` is its printed form.
struct Findings {
    RunRecord record;
    Sheet<EdgeRow> edges{};
    Sheet<GeneRow> genes{};
    /// In a run of several methods, the edges of all but the first, by method.
    std::map<std::string, Sheet<EdgeRow>> other_edges{};
    std::optional<Sheet<AgreementRow>> agreement{};
    std::optional<Sheet<PathwayRow>> pathways{};
    std::optional<Sheet<GeneSetRow>> gene_sets{};
    std::optional<Sheet<GeneNullRow>> gene_null{};
    std::optional<Sheet<SavedScoresRow>> saved_scores{};
    std::optional<Sheet<SavedSampleRow>> saved_samples{};
    ModuleFindings modules{};
    std::optional<Sheet<RegulonRow>> regulons{};
    std::optional<Sheet<LevelRow>> levels{};
    std::optional<Sheet<OverviewRow>> overview{};
    std::optional<Sheet<ConfirmationRow>> confirmation{};
    /// Tables that are only shown, such as a method's own.
    std::map<std::string, Table> shown{};
};

Results results_of(Findings findings);

/// A table of the results is not what a run writes.
struct ResultsMismatch : TableMismatch {
    ResultsMismatch(std::string name, const char* cause) : TableMismatch(cause), table(std::move(name)) {}
    std::string table;
};

/// The inverse of `results_of`. Throws `ResultsMismatch`.
Findings findings_of(const Results& results);

/// Without the tables under data/, which are large and only serve redrawing.
Findings headline_findings_of(const Results& results);

}  // namespace rewired
