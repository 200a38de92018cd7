#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <map>
#include <unordered_set>

#include "base/fail.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "command.hpp"
#include "io/limits.hpp"
#include "new_files.hpp"
#include "output/folder/output_file.hpp"
#include "output/folder/tsv_writer.hpp"
#include "rewired/read.hpp"
#include "study/cohort.hpp"
#include "study/matching/same_locus.hpp"
#include "study/prepare/scale.hpp"

namespace rewired::cli {
namespace {

constexpr auto corner_cell = "gene";

struct ValueSummary {
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();
    std::int64_t missing = 0;
    std::vector<std::string> constant_genes;
};

ValueSummary summarise_values(const Expression& cells) {
    ValueSummary summary;
    const std::int64_t samples = std::ssize(cells.samples);
    for (std::int64_t gene = 0; gene < std::ssize(cells.genes); ++gene) {
        const std::int64_t begin = cells.is_sparse() ? cells.gene_starts[gene] : gene * samples;
        const std::int64_t end = cells.is_sparse() ? cells.gene_starts[gene + 1] : begin + samples;
        double least = end - begin < samples ? 0 : std::numeric_limits<double>::infinity(), most = 0 - least;
        for (std::int64_t cell = begin; cell < end; ++cell) {
            summary.missing += std::isnan(cells.values[cell]) ? 1 : 0;
            least = std::min(least, cells.values[cell]);
            most = std::max(most, cells.values[cell]);
        }
        if (least >= most) summary.constant_genes.push_back(cells.genes[gene]);
        summary.least = std::min(summary.least, least);
        summary.most = std::max(summary.most, most);
    }
    return summary;
}

std::string list_problems(const Expression& cells, const ValueSummary& values) {
    std::unordered_set<std::string_view> seen, repeated;
    std::vector<std::string> repeats, problems;
    for (const std::string& gene : cells.genes) {
        if (!gene.empty() && !seen.insert(gene).second && repeated.insert(gene).second) repeats.push_back(gene);
    }
    const auto unnamed = std::ranges::count(cells.genes, "");
    if (values.missing > 0) problems.push_back(count_of(values.missing, "missing cell"));
    if (unnamed > 0) problems.push_back(count_of(unnamed, "unnamed row"));
    if (!repeats.empty())
        problems.push_back(fmt::format("{} ({})", count_of(repeats.size(), "repeated name"), examples(repeats, 3)));
    if (!values.constant_genes.empty()) {
        problems.push_back(fmt::format("{} ({})", count_of(values.constant_genes.size(), "constant gene"),
                                       examples(values.constant_genes, 3)));
    }
    return problems.empty() ? "none" : fmt::format("{}", fmt::join(problems, "; "));
}

std::string list_groups(const SampleTable& samples, const std::string& group) {
    constexpr std::size_t most_groups = 20;
    if (samples.columns.empty()) return "unknown; give a sample table with --samples";
    const auto name = std::ranges::find(samples.column_names, group);
    if (name == samples.column_names.end())
        return fmt::format("unknown, as no column is named '{}'; choose one with --group", group);
    std::map<std::string, std::int64_t> sizes;
    for (const std::string& label : samples.columns[name - samples.column_names.begin()]) ++sizes[label];
    std::vector<std::string> groups;
    for (const auto& [label, size] : sizes) {
        if (!label.empty() && groups.size() <= most_groups)
            groups.push_back(groups.size() < most_groups ? fmt::format("{} ({})", label, size) : "and more");
    }
    if (sizes.contains("")) groups.push_back(fmt::format("and {} without a group", count_of(sizes[""], "sample")));
    return fmt::format("{}", fmt::join(groups, ", "));
}

std::string_view scale_in_words(const Expression& cells, std::string_view scale) {
    if (scale != "auto") return scale;
    if (looks_like_counts(cells)) return "counts";
    return holds_normalised_counts(cells) ? "normalised counts, which a run turns back into counts," : "continuous";
}

void print_names(const Study& study) {
    const Expression& cells = study.expression;
    std::vector<std::string> symbols, pairs, sets;
    for (std::size_t gene = 0; gene < cells.aliases.size(); ++gene) {
        if (!cells.aliases[gene].empty()) symbols.push_back(cells.genes[gene] + " = " + cells.aliases[gene]);
    }
    if (!symbols.empty()) fmt::print("Symbols:   {}\n", examples(symbols));
    for (const auto& [first, second] : same_locus_pairs(study.loci, cells.genes))
        pairs.push_back(cells.genes[first] + " with " + cells.genes[second]);
    if (!pairs.empty()) fmt::print("One locus: {}\n", examples(pairs));
    for (const GeneSet& set : study.gene_sets) sets.push_back(fmt::format("{} ({})", set.name, set.genes.size()));
    if (!sets.empty()) fmt::print("Gene sets: {}\n", examples(sets));
    if (study.genes) fmt::print("Listed:    {}\n", examples(study.genes->names));
    if (study.regulators) fmt::print("Sources:   {}\n", examples(study.regulators->names));
    if (!study.prior) return;
    std::vector<std::string> regulations;
    for (const Regulation& each : study.prior->regulations) {
        const auto verb = each.sign > 0 ? "activates" : each.sign < 0 ? "represses" : "regulates";
        regulations.push_back(fmt::format("{} {} {}", each.regulator, verb, each.target));
    }
    fmt::print("Prior:     {}\n", examples(regulations));
}

void print_summary(const Study& study, const Options& options) {
    const Expression& cells = study.expression;
    const ValueSummary values = summarise_values(cells);
    for (const std::string& note : study.notes) fmt::print("{}\n", note);
    fmt::print("\nGenes:     {}\nSamples:   {}\n", examples(cells.genes, 3), examples(cells.samples, 3));
    print_names(study);
    if (values.least <= values.most) {
        fmt::print("Values:    {} from {:.6g} to {:.6g}{}\n", scale_in_words(cells, options.scale), values.least,
                   values.most, cells.is_sparse() ? ", held sparse" : "");
    }
    if (!study.samples.columns.empty()) fmt::print("Columns:   {}\n", examples(study.samples.column_names, 50));
    fmt::print("Groups:    {}\nProblems:  {}\n", list_groups(study.samples, options.group),
               list_problems(cells, values));
}

/// What a run with these options would do, once they say what is compared.
void print_plan(Study study, const Options& options) {
    if (options.case_group.empty() && options.control_group.empty() && options.groups.empty() && options.trait.empty())
        return;
    study.notes.clear();
    try {
        for (const Cohort& cohort : plan_cohorts(std::move(study), options)) {
            fmt::print("\nPlan{}: {} in {}\n", cohort.name.empty() ? "" : " for " + cohort.name,
                       count_of(cohort.genes.size(), "gene"), count_of(cohort.samples.size(), "sample"));
            for (const std::string& note : cohort.notes) fmt::print("  {}\n", note);
            fmt::print("  {}\n  {}\n", cohort.plan.values_sentence(), cohort.plan.permutation_sentence());
        }
    } catch (const InputError& error) {
        fmt::print("\nA run would stop: {}\n", error.what());
    }
}

/// Each number has the fewest digits that read back to the same value.
std::string matrix_text(const Expression& cells) {
    check_memory("--write", 4.0 * cells.genes.size() * cells.samples.size());
    std::string text = corner_cell;
    for (const std::string& sample : cells.samples) append_tsv_text(text += '\t', sample);
    std::vector<double> values(cells.samples.size());
    for (std::size_t gene = 0; gene < cells.genes.size(); ++gene) {
        check_cancelled();
        cells.copy_gene(gene, values);
        append_tsv_text(text += '\n', cells.genes[gene]);
        for (const double value : values) {
            char digits[32] = "\tNA";
            text.append(digits, std::isnan(value) ? digits + 3 : fmt::format_to(digits + 1, FMT_COMPILE("{}"), value));
        }
    }
    return text += '\n';
}

void write_matrix(const Study& study, const std::filesystem::path& file, bool replace) {
    std::error_code absent;
    for (const InputFile& input : study.inputs) {
        if (std::filesystem::equivalent(input.path, file, absent))
            refuse("--write would replace the input {}. Give another name.", input.path);
    }
    const std::string text = matrix_text(study.expression);
    // Renaming would replace a pipe or a link instead of writing through it.
    const std::filesystem::file_status status = std::filesystem::symlink_status(file, absent);
    const bool holds_something = is_regular_file(file, absent) && file_size(file, absent) > 0;
    if (!replace && holds_something && !is_stamped(file) && read_whole_file(file) != text) {
        refuse("{} exists, and is not as --write left it. Choose another name, or add --force to replace it.",
               file.string());
    }
    (exists(status) && !is_regular_file(status) ? write_file : write_whole_file)(file, text);
    if (is_regular_file(file, absent)) stamp(file, text);
}

void inspect(const Invocation& invocation) {
    const Options& options = invocation.options;
    Study study = read_study({invocation.word("file")}, options);
    if (!options.quiet) print_summary(study, options);
    if (!invocation.has("--write")) {
        if (!options.quiet) print_plan(std::move(study), options);
        return;
    }
    std::fflush(stdout);
    write_matrix(study, invocation.word("--write"), options.force);
}

}  // namespace

Command inspect_command() {
    return {.name = "inspect",
            .help = "Say how a file is read, and what is wrong with it",
            .arguments =
                {{.name = "file", .placeholder = "FILE", .help = "An expression file or folder", .required = true},
                 {.name = "--write", .placeholder = "FILE", .help = "Save the matrix as read, with genes in rows"}},
            .shared_options = {"samples",   "group",      "case",       "control",     "groups",
                               "scale",     "layer",      "sheet",      "orientation", "sample-column",
                               "ignore",    "annotation", "covariates", "paired",      "unit",
                               "trait",     "within",     "omics",      "genes",       "regulators",
                               "gene-sets", "prior",      "threads",    "quiet",       "force"},
            .execute = inspect};
}

}  // namespace rewired::cli
