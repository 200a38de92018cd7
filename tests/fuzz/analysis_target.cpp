#include <algorithm>
#include <cmath>

#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"
#include "io/text/cells.hpp"
#include "rewired/run.hpp"
#include "support/made_up_study.hpp"

namespace rewired::fuzz {

/// A small study with odd values. The first line names the method, the transform and the correlation. Each later line
/// gives a gene's first values, and "*" repeats those before it to the end.
void analyse_values(std::string_view input) {
    constexpr std::size_t genes = 5, each = 10;
    std::string_view words = take_until('\n', input);
    Options options{.case_group = "case", .permutations = 2, .subsamples = 2, .threads = 1};
    set_option(options, "iterations", {"200"});
    set_option(options, "bootstraps", {"4"});
    for (const char* name : {"method", "transform", "correlation"}) {
        if (!words.empty()) set_option(options, name, {valid_utf8(take_until(' ', words))});
    }
    Study study = made_up_study(genes, each);
    for (std::size_t gene = 0; gene < genes; ++gene) {
        const std::span values = std::span(study.expression.values).subspan(gene * 2 * each, 2 * each);
        words = take_until('\n', input);
        for (std::size_t k = 0, period = 0; k < values.size() && (period > 0 || !words.empty()); ++k) {
            const std::string word(take_until(' ', words));
            if (word == "*") period = k;
            values[k] = period > 0 ? values[k - period] : std::strtod(word.c_str(), nullptr);
            if (std::isinf(values[k])) values[k] = NAN;  // The readers refuse these.
        }
    }
    const Table edges = run(std::move(study), options).edges();
    for (const char* column : {"case", "control", "difference", "score"})
        require(std::ranges::all_of(edges.get<Numbers>(column), [](double value) { return std::isfinite(value); }));
    require(std::ranges::none_of(edges.get<Numbers>("q_value"), [](double q) { return q < 0 || q > 1; }));
}

}  // namespace rewired::fuzz
