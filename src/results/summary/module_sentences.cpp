#include <fmt/ranges.h>

#include <map>
#include <ranges>

#include "base/text.hpp"
#include "results/summary/sentences.hpp"

namespace rewired {
namespace {

constexpr std::size_t modules_told = 2;
constexpr std::size_t pairs_told = 1;

/// As in "M3 (KRT5, KRT14, KRT17; Keratinization; follows subtype)".
std::string module_in_full(const Findings& findings, const ModuleRow& module) {
    std::string text = module_with_genes(findings, module.module);
    text.pop_back();
    if (!module.label.value.empty()) text += "; " + module.label.value;
    if (!module.tracks.value.empty()) text += "; follows " + module.tracks.value;
    return text + ")";
}

void tell_coherence(const Narrator& narrator, Texts& sentences) {
    const auto modules = rows_of(narrator.findings.modules.each);
    const std::vector<const ModuleRow*> changed = best_selected(modules);
    if (modules.empty()) return;
    if (changed.empty()) {
        sentences.push_back(
            fmt::format("Of {} of genes that rise and fall together, none clearly gained or lost coherence.",
                        count_of(std::ssize(modules), "module")));
        return;
    }
    sentences.push_back(fmt::format("Of {} of genes that rise and fall together, {} gained or lost coherence.",
                                    count_of(std::ssize(modules), "module"), changed.size()));
    for (const ModuleRow* module : changed | std::views::take(modules_told))
        sentences.push_back(fmt::format("The genes of {} correlate by {}.", module_in_full(narrator.findings, *module),
                                        narrator.values_of(*module)));
}

std::string coupling_sentence(const Narrator& narrator) {
    const std::vector<const ModulePairRow*> pairs = best_selected(rows_of(narrator.findings.modules.pairs));
    Texts told;
    for (const ModulePairRow* pair : pairs | std::views::take(pairs_told)) {
        told.push_back(fmt::format("{} with {}, {}", module_with_genes(narrator.findings, pair->first),
                                   module_with_genes(narrator.findings, pair->second), narrator.values_of(*pair)));
    }
    if (pairs.empty()) return "";
    return fmt::format("{} of modules {} differently{}: {}.", count_of(std::ssize(pairs), "pair"),
                       pairs.size() == 1 ? "couples" : "couple", pairs.size() > told.size() ? ", most of all" : "",
                       fmt::join(told, "; "));
}

std::string noisier_sentence(const Narrator& narrator) {
    std::map<std::string, std::int64_t> weaker_in;
    for (const ModuleRow& module : rows_of(narrator.findings.modules.each)) {
        const auto [cases, control] = narrator.groups_of(module);
        if (module.explanation.cause == Cause::noise)
            ++weaker_in[Narrator::is_stronger_in_cases(module) ? control : cases];
    }
    if (weaker_in.empty()) return "";
    const auto& [group, count] =
        *std::ranges::max_element(weaker_in, {}, [](const auto& entry) { return entry.second; });
    return fmt::format("The genes of {} go together less closely {} only because they carry more noise there.",
                       count_of(count, "module"), narrator.in_group(group));
}

}  // namespace

Texts module_sentences(const Narrator& narrator) {
    Texts sentences;
    if (narrator.record.selection != SelectionRule::fdr) return sentences;
    tell_coherence(narrator, sentences);
    sentences.push_back(coupling_sentence(narrator));
    sentences.push_back(noisier_sentence(narrator));
    return sentences;
}

}  // namespace rewired
