#include "analysis/method_checks.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "methods/catalog.hpp"

namespace rewired {

void check_methods_serve_design(const Options& options) {
    const auto require = [&](Feature feature, std::string_view option, std::string_view otherwise) {
        for (const std::string& method : options.method) {
            if (method_named(method).provides(feature)) continue;
            refuse("{} compares two groups, so it cannot serve {}. The methods that can: {}. Or {}.", method, option,
                   examples(methods_that_provide(feature)), otherwise);
        }
    };
    if (!options.trait.empty()) require(Feature::trait, "--trait", "cut the trait into two groups");
    if (!options.groups.empty() && options.groups.size() != 2)
        require(Feature::several_groups, "--groups", "compare one group with the others by --case NAME --control rest");
}

void check_platforms(const Study& study, const Options& options) {
    const auto pools = [](const std::string& method) { return method_named(method).provides(Feature::platforms); };
    if (study.platforms.empty() || std::ranges::any_of(options.method, pools)) return;
    refuse(
        "{} would ignore {}: only tdjgl takes several expression files. Give one file, add other layers with --omics, "
        "or use --method tdjgl.",
        examples(options.method), study.platforms.front().origin);
}

void note_unused_options(const Options& options, std::vector<std::string>& notes) {
    for (const OptionDescription& option : option_descriptions()) {
        const auto reads = [&](const std::string& method) { return option.is_read_by(method); };
        const bool no_permutations = option.name == "permutations" && options.permutations == 0;
        if (std::ranges::any_of(options.method, reads) || no_permutations ||
            option_words(options, option) == option_words({}, option))
            continue;
        notes.push_back(fmt::format("--{} has no effect on {}. It is for {}.", option.name, examples(options.method),
                                    examples({option.methods.begin(), option.methods.end()}, option.methods.size())));
    }
}

}  // namespace rewired
