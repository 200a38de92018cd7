#include "output/report/methods_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <filesystem>
#include <map>
#include <set>
#include <stdexcept>

#include "base/text.hpp"
#include "methods/catalog.hpp"

namespace rewired {
namespace {

constexpr std::string_view stability_citation =
    "Liu H, Roeder K, Wasserman L (2010). Stability approach to regularization selection (StARS) for high dimensional "
    "graphical models. Advances in Neural Information Processing Systems 23";
constexpr std::string_view levels_citation =
    "Benjamini Y, Bogomolov M (2014). Selective inference on multiple families of hypotheses. Journal of the Royal "
    "Statistical Society B 76, 297-318";

std::string all_of_these(const Texts& words) {
    return examples(words, words.size());
}

std::string as_sentence(std::string text) {
    if (text.empty()) return text;
    text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
    return text.ends_with('.') ? text : text + '.';
}

std::string as_typed(const OptionDescription& option, const Texts& words) {
    if (option.placeholder.empty()) return fmt::format("--{}", option.name);
    return fmt::format("--{} {}", option.name, fmt::join(words, ","));
}

class MethodsWriter {
public:
    explicit MethodsWriter(const Results& results)
        : results_(results.levels.empty() ? results : results.levels.front()), record_(results.record) {}

    MethodsText write() {
        describe_comparison();
        describe_genes();
        describe_candidates();
        describe_design();
        if (record_.kind == ResultsKind::confirmation) {
            say("{} Findings with a q-value of at most {} were taken to hold.", record_.method_description,
                state("fdr"));
        } else {
            describe_method(record_, record_.method_description, record_.method_citation);
        }
        for (const RunRecord& other : results_.record.other_methods) {
            const Method& method = method_named(other.options.method.front());
            describe_method(other, std::string(method.description), std::string(method.citation));
        }
        describe_modules();
        describe_tests();
        describe_levels();
        list_other_options();
        return {fmt::format("{}", fmt::join(sentences_, " ")), references_};
    }

private:
    template <typename... Arguments>
    void say(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        sentences_.push_back(fmt::format(format, std::forward<Arguments>(arguments)...));
    }

    [[nodiscard]] Texts given(std::string_view name) const {
        const auto options = option_descriptions();
        const auto option = std::ranges::find(options, name, &OptionDescription::name);
        if (option == options.end()) throw std::logic_error(fmt::format("there is no option {}", name));
        return stated_words(record_.options, *option);
    }

    /// The option's value, or nothing if it has none. It then counts as stated.
    std::string state(std::string_view name) {
        stated_.insert(name);
        return all_of_these(given(name));
    }

    /// The option counts as stated if these words hold its value.
    void state_if_in(const std::string& words, std::string_view name) {
        const auto is_held = [&](const std::string& value) { return words.find(value) != std::string::npos; };
        if (std::ranges::all_of(given(name), is_held)) state(name);
    }

    /// Says the sentence, with the option's value for {}, if the option was given.
    void say_option(std::string_view name, fmt::format_string<const std::string&> sentence) {
        const std::string value = state(name);
        if (!value.empty()) say(sentence, value);
    }

    std::string cite(const std::string& source) {
        if (source.empty()) return "";
        const std::string reference = as_sentence(source);
        if (std::ranges::count(references_, reference) == 0) references_.push_back(reference);
        return fmt::format(" [{}]", std::ranges::find(references_, reference) - references_.begin() + 1);
    }

    [[nodiscard]] const Column* column(const std::string& table, std::string_view name) const {
        const auto found = results_.tables.find(table);
        return found != results_.tables.end() ? found->second.find(name) : nullptr;
    }

    [[nodiscard]] bool has_numbers(const std::string& table, std::string_view name) const {
        const Column* found = column(table, name);
        const auto* numbers = found != nullptr ? std::get_if<Numbers>(&found->values) : nullptr;
        return numbers != nullptr && std::ranges::any_of(*numbers, [](double value) { return !std::isnan(value); });
    }

    [[nodiscard]] const Texts& texts(const std::string& table, std::string_view name) const {
        static const Texts none;
        const Column* found = column(table, name);
        return found != nullptr ? std::get<Texts>(found->values) : none;
    }

    void describe_comparison() {
        Texts groups;
        std::int64_t samples = 0;
        for (const auto& [name, count] : groups_as_named(record_)) {
            groups.push_back(fmt::format("{} (n = {})", name, count));
            samples += count;
        }
        const std::string trait = state("trait"), file = state("samples");
        const std::string table = file.empty() ? "the sample table" : file;
        const std::string comparison =
            trait.empty()
                ? fmt::format("compared {} {}, from the column {} of {},", groups.size() > 2 ? "among" : "between",
                              all_of_these(groups), state("group"), table)
                : fmt::format("tested for change along {} (n = {}), from {},", trait, samples, table);
        say("Gene networks were {} with rewired {} and the random seed {}.", comparison, record_.version,
            state("seed"));
        if (!trait.empty()) say("Relations are given as fitted at its 10th and 90th percentiles.");
        for (const char* option : {"case", "control", "groups"}) state_if_in(comparison, option);
        if (const std::string within = state("within"); !record_.level.empty()) {
            say("Only the samples whose {} is {} were used.", within, record_.level);
        } else if (!within.empty()) {
            say("Each level of {} was analysed on its own.", within);
        }
        for (const auto& [reason, names] : record_.samples_set_aside)
            say("We set aside {}: {}.", count_of(std::ssize(names), "sample"), reason);
    }

    void describe_genes() {
        say_option("genes", "Only the genes listed in {} were considered.");
        say_option("pathway", "Only the genes of the gene set {} were considered.");
        for (const auto& [reason, names] : record_.genes_set_aside)
            say("We set aside {} as {}.", count_of(std::ssize(names), "gene"), reason);
        say_option("ttest", "Genes were kept only if their level differed between the groups (t-test, p < {}).");
        say_option("top-variable", "At most the {} most variable genes were kept.");
        if (record_.kind != ResultsKind::comparison) return;
        std::map<std::string_view, std::int64_t> of_layer;
        std::int64_t silent = 0;
        const Texts &layers = texts("genes", "layer"), &explanations = texts("genes", "explanation");
        for (std::size_t row = 0; row < layers.size(); ++row) {
            const bool is_silent = !explanations.empty() && explanations[row].starts_with("silent");
            ++(is_silent ? silent : of_layer[layers[row]]);
        }
        if (silent > 0) say("Genes that were off in one group (n = {}) were compared only in their level.", silent);
        Texts counts;
        for (const auto& [layer, count] : of_layer) {
            if (layer == "expression") {
                counts.insert(counts.begin(), count_of(count, "gene"));
            } else {
                counts.push_back(fmt::format("{} of the layer {}", count_of(count, "feature"), layer));
            }
        }
        if (!counts.empty()) say("The analysis covered {}.", all_of_these(counts));
    }

    void describe_candidates() {
        say_option("regulators", "Only the genes listed in {} could be regulators.");
        say_option("prior", "Only the known regulations listed in {} were tested.");
        say_option("omics", "Features of further layers ({}) were candidate regulators, and never targets.");
        if (!state("interactions").empty())
            say("A gene's own omics features could also modify the effects of its regulators.");
        say_option("annotation", "Gene symbols were taken from {}.");
    }

    void describe_design() {
        say_option("paired", "Samples were matched across the groups by the column {}.");
        if (const std::string unit = state("unit"); unit == "none") {
            say("The samples were taken to be independent.");
        } else if (!unit.empty()) {
            say("The independent units were given by the column {}.", unit);
        }
        for (const std::string& sentence : {record_.preparation, record_.permuting}) {
            if (!sentence.empty()) sentences_.push_back(as_sentence(sentence));
        }
        state_if_in(record_.preparation, "covariates");
    }

    void describe_method(const RunRecord& record, const std::string& description, const std::string& citation) {
        const std::string& method = record.options.method.front();
        state("method");
        // The sentence on selection states the rate, the permutations and the subsamples that chose a penalty.
        const std::string_view subsampling = record.options.stability ? "subsamples" : "";
        Texts settings;
        for (const OptionDescription& option : option_descriptions()) {
            if (option.methods.empty()) continue;
            stated_.insert(option.name);
            if (is_any_word(option.name, {"fdr", "permutations", "subsamples"}) && option.name != subsampling) continue;
            const Texts words = stated_words(record.options, option);
            if (option.is_read_by(method) && !words.empty()) settings.push_back(as_typed(option, words));
        }
        say("Edges were {}scored by the method {}{}{}.", &record == &record_ ? "" : "also ", method, cite(citation),
            settings.empty() ? "" : fmt::format(" ({})", fmt::join(settings, " ")));
        if (!description.empty()) sentences_.push_back(as_sentence(description));
        describe_selection(record);
    }

    void describe_selection(const RunRecord& record) {
        if (record.selection == SelectionRule::fdr) {
            say("The false discovery rate was estimated by repeating the analysis on {} of the labels, and edges with "
                "a "
                "q-value of at most {} were selected.",
                count_of(record.options.permutations.value_or(0), "permutation"), record.options.fdr);
        } else if (record.selection == SelectionRule::nothing) {
            say("Edges were ranked, without an estimate of the error rate.");
        } else if (!record.penalty) {
            say("Edges were ranked, but no penalty gave a selection.");
        } else {
            say("The edges that were non-zero at the penalty {:.3g} were selected; no error rate was estimated.",
                *record.penalty);
            if (record.selection != SelectionRule::stability) return;
            say("This penalty was chosen by stability across {}{}.", count_of(record.options.subsamples, "subsample"),
                cite(std::string(stability_citation)));
        }
    }

    void describe_modules() {
        if (texts("modules", "module").empty()) return;
        say("Modules were found without the labels, by rotating the principal components of the pooled groups "
            "that exceed the Marchenko-Pastur edge and moving each gene to the score that it follows best.");
        if (!has_numbers("modules", "q_value")) return;
        say("Changes in the coherence of a module, in the correlation of two modules and in the correlation of each "
            "gene "
            "with each module were tested by permutation, and counted only as far as variances and slopes on a scale "
            "common to the groups confirmed them.");
    }

    void describe_tests() {
        if (has_numbers("genes", "q_value")) {
            say("Each gene was tested for rewiring by comparing its score, which takes its edges{} together, with the "
                "scores under permuted labels.",
                texts("modules", "module").empty() ? "" : " and its relations to the modules");
        }
        if (has_numbers("genes", "expression_q_value")) {
            say("Differential expression was tested on the means of the independent units{}, with the "
                "Benjamini-Hochberg adjustment.",
                record_.groups.size() > 2 || !record_.options.trait.empty() ? "" : " by Welch's or the paired t-test");
        }
        if (std::ranges::count(texts("edges", "explanation"), "same locus") > 0)
            say("Two measurements of one locus were never selected as an edge.");
        if (std::ranges::count(texts("edges", "direction"), "inferred") > 0) {
            say("The direction of an edge was inferred, where possible, on the premise that only the target's "
                "regulation changed.");
        }
        if (has_numbers("regulons", "q_value"))
            say("Each regulator's mean correlation with its known targets, signed as known, was tested by "
                "permutation.");
        if (texts("pathways", "pathway").empty()) return;
        const std::string file = state("gene-sets");
        say("Gene sets (n = {}{}) were tested for over-representation among the genes of the selected edges by the "
            "hypergeometric test, with the tested genes as background{}; p-values were adjusted by the "
            "Benjamini-Hochberg procedure.",
            texts("pathways", "pathway").size(), file.empty() ? "" : ", from " + file,
            !has_numbers("pathways", "rewiring_p_value") ? ""
            : has_numbers("pathways", "score")
                ? ", and for a change in their coherence by permutation, alone and against other genes"
                : ", and for rewiring by permutation");
    }

    void describe_levels() {
        if (record_.options.within.empty() || record_.selection != SelectionRule::fdr) return;
        say("The levels shared one false discovery rate{}.", cite(std::string(levels_citation)));
        if (record_.kind == ResultsKind::overview)
            say("What one level selected was then tested in each other level for a change in the same direction.");
    }

    void list_other_options() {
        Texts others;
        for (const OptionDescription& option : option_descriptions()) {
            const Texts words = stated_words(record_.options, option);
            if (shapes_results(option) && !stated_.contains(option.name) && words != stated_words({}, option))
                others.push_back(as_typed(option, words));
        }
        if (!others.empty()) say("The other options that were set: {}.", fmt::join(others, " "));
    }

    /// Of an overview, its first level, whose tables tell which tests were made.
    const Results& results_;
    const RunRecord& record_;
    Texts sentences_;
    Texts references_;
    std::set<std::string_view> stated_;
};

}  // namespace

std::vector<GroupSize> groups_as_named(const RunRecord& record) {
    std::vector<GroupSize> groups = record.groups;
    if (groups.size() == 2) std::ranges::reverse(groups);
    return groups;
}

bool shapes_results(const OptionDescription& option) {
    return !is_any_word(option.name, {"out", "shard", "threads", "quiet", "force"});
}

Texts stated_words(const Options& options, const OptionDescription& option) {
    Texts words = option_words(options, option);
    if (option.placeholder.empty() && words == option_words({}, option)) return {};
    if (!option.placeholder.ends_with("FILE")) return words;
    for (std::string& word : words) {
        const std::size_t path = option.placeholder == "FILE" ? 0 : word.find('=') + 1;
        word = word.substr(0, path) + std::filesystem::path(word.substr(path)).filename().string();
    }
    return words;
}

MethodsText methods_text(const Results& results) {
    return MethodsWriter(results).write();
}

}  // namespace rewired
