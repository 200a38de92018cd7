#include "analysis/comparison_run.hpp"

#include "analysis/designs/trait.hpp"
#include "analysis/method_results.hpp"
#include "analysis/pathways.hpp"
#include "analysis/pathways/saved_scores.hpp"
#include "analysis/silent_rows.hpp"
#include "base/bytes.hpp"
#include "results/agreement.hpp"
#include "results/symbols.hpp"

namespace rewired {
namespace {

std::size_t hash_of(const Samples& values) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)});
}

void append_hashes(const Groups& groups, std::string& out) {
    for (const Group& group : groups.each) out += pack(hash_of(group.values));
    for (const Groups& platform : groups.platforms) append_hashes(platform, out);
    for (const CisEffect& effect : groups.cis_effects) out += pack(effect.correlations);
}

}  // namespace

ComparisonRun::ComparisonRun(Cohort prepared, const Options& options) : cohort(std::move(prepared)) {
    runs.reserve(options.method.size());
    for (const std::string& method : options.method) runs.emplace_back(cohort, options, method);
}

std::string ComparisonRun::task_facts() const {
    std::string facts =
        pack(cohort.genes, cohort.samples, cohort.space, independent_units(cohort), hash_of(cohort.values));
    for (const MethodRun& run : runs) {
        // Where files lie and how the work is shared out change no task.
        Options options = run.options();
        for (const OptionDescription& option : option_descriptions()) {
            if (option.placeholder.ends_with("FILE")) option.store(options, {});
        }
        options.out = options.shard = "";
        options.threads = 0;
        options.quiet = options.force = false;
        facts += pack(words_of_options(options));
    }
    append_hashes(observed_groups(cohort), facts);
    append_hashes(permuted_groups(cohort, runs.front().options().seed, 0), facts);
    return facts;
}

Findings ComparisonRun::finish(const std::vector<GeneSet>& gene_sets) const {
    const Groups observed = observed_groups(cohort);
    std::vector<Findings> each;
    each.reserve(runs.size());
    for (const MethodRun& run : runs) {
        Findings& findings = each.emplace_back(method_results(run, cohort, observed));
        if (cohort.condition.is_trait()) report_at_percentiles(findings.edges, cohort.condition);
    }
    Findings findings = join_methods(std::move(each));
    add_silent_rows(findings.genes, cohort);
    add_symbols(findings);
    save_scores(findings, cohort, observed);
    if (!gene_sets.empty()) test_gene_sets(findings, gene_sets);
    return findings;
}

OptionWords words_of_options(const Options& options) {
    OptionWords words;
    for (const OptionDescription& option : option_descriptions()) words.push_back(option_words(options, option));
    return words;
}

Options options_from(const OptionWords& words) {
    Options options;
    for (std::size_t k = 0; k < words.size(); ++k) {
        if (!words[k].empty()) set_option(options, option_descriptions()[k].name, words[k]);
    }
    return options;
}

}  // namespace rewired
