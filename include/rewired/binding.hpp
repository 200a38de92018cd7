#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rewired/evaluate.hpp"
#include "rewired/results.hpp"
#include "rewired/simulate.hpp"

/// What the Python and R packages share. Call the functions that take a `Call` inside `supervise`.
namespace rewired::binding {

/// Every cell, in the caller's memory. The strides count cells.
struct DenseCells {
    std::variant<const double*, const float*> first;
    std::int64_t row_stride = 0;
    std::int64_t column_stride = 0;
};

/// Compressed rows or columns, in the caller's memory.
struct SparseCells {
    std::variant<std::span<const double>, std::span<const float>> values;
    std::span<const std::int32_t> indices;
    std::vector<std::int64_t> starts;
    bool by_column = false;
};

struct Axis {
    Texts names;
    /// The caller gave no names, and these only number the rows or columns.
    bool numbered = false;
    SampleTable annotations;
};

struct HeldMatrix {
    /// An array has only numbers. A frame's other columns annotate its rows, and one of them may name the rows.
    /// An experiment, such as an AnnData, has genes in rows.
    enum class Kind { array, frame, experiment };

    std::string origin;
    Kind kind = Kind::array;
    std::variant<DenseCells, SparseCells> cells;
    Axis rows;
    Axis columns;
    /// From `usual_layer`.
    std::string note;
};

/// The options of a call by name, each with its words as `set_option` takes them.
using Arguments = std::map<std::string, Texts>;

/// A call of `run` or `simulate`. Lists and tables that lie in files are named in `arguments`.
struct Call {
    std::vector<std::variant<std::filesystem::path, HeldMatrix>> expression;
    /// Row names, where the table has them, are one of its columns.
    std::optional<SampleTable> samples;
    bool samples_have_row_names = false;
    std::map<std::string, HeldMatrix> omics;
    std::optional<Texts> genes;
    std::optional<Texts> regulators;
    std::vector<GeneSet> gene_sets;
    /// Data frames given for `genes`, `regulators`, `gene_sets`, `prior` or `annotation`.
    std::map<std::string, SampleTable> tables;
    Arguments arguments;
    /// As the results will record it.
    std::string command;
};

/// An option as a keyword argument.
struct Keyword {
    std::string name;
    /// `flag`, `integer`, `number`, `text` or `texts`.
    std::string type;
    /// With the choices and the default.
    std::string help;
};

std::vector<Keyword> run_keywords();
std::vector<Keyword> simulation_keywords();

/// Sets and validates the options of a run; those of a simulation are passed over.
Options options_of(const Arguments& arguments);

/// A message of the library, with `top_variable` for --top-variable.
std::string with_keywords(std::string_view message);

/// `summary_sentences`, with keywords.
Texts summary_with_keywords(const Results& results);

/// Whether each column of a frame describes its rows even if it holds numbers, as identifiers and covariates do.
Flags annotating_columns(const Texts& headings, const Arguments& arguments);

/// Which layer of an experiment to use when none is asked for, judging by some values of each, and a note on why.
std::pair<std::size_t, std::string> usual_layer(const Texts& names, const std::vector<Numbers>& values,
                                                const std::string& origin);

Study study_of(const Call& call);

/// Runs in memory, or with checkpoints into the folder `out`. With `shard`, gives the shard's folder.
std::variant<Results, std::filesystem::path> run_call(const Call& call);

/// Tests the findings of `first` in the call's study, and saves the results if the call has `out`.
Results confirm_call(const Results& first, const Call& call);

/// Simulates, or plants edges in the call's expression.
Simulation simulate_call(const Call& call);

/// The results at the call's `fdr` and with its gene sets, where it has them.
Results revised(Results results, const Call& call);

/// As `save_results`, but refuses a folder in which a run is at work.
void save_unless_busy(Results results, const std::filesystem::path& folder, bool replace);

using NamedResults = std::vector<std::pair<std::string, const Results*>>;
/// A file, or the sources and the targets.
using TrueEdges = std::variant<std::filesystem::path, std::pair<Texts, Texts>>;

Evaluation evaluate_results(const NamedResults& results, const TrueEdges& edges, bool directed);

/// For pickle and saveRDS.
std::string results_to_bytes(const Results& results);
Results results_from_bytes(std::string_view bytes);

/// The colour of each `change` in the report.
std::vector<std::pair<std::string, std::string>> edge_colours();

}  // namespace rewired::binding
