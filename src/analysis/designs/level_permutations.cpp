#include "analysis/designs/level_permutations.hpp"

#include <algorithm>
#include <cmath>

#include "base/progress.hpp"

namespace rewired {

void permute_unsettled_levels(std::vector<MethodRun*> runs, int at_once) {
    // A p-value that rests on so many permutations is known well enough (Besag and Clifford 1991).
    constexpr int enough_reaching = 3;
    std::erase_if(runs, [](const MethodRun* run) { return run->null().permutations() == 0; });
    std::vector<MethodRun*> unsettled;
    double unreached = 0;
    for (MethodRun* run : runs) {
        const std::int64_t reaching = run->permutations_reaching_real_labels();
        if (reaching < enough_reaching) unsettled.push_back(run);
        unreached += reaching == 0 ? 1 : 0;
    }
    const double share_found = std::max(unreached, 1.0) / static_cast<double>(runs.size());
    for (std::size_t k = 0; k < unsettled.size(); ++k) {
        show_progress("Permuting further", static_cast<double>(k) / static_cast<double>(unsettled.size()));
        const double rate = unsettled[k]->options().fdr * share_found;
        unsettled[k]->permute_up_to(std::llround(enough_reaching / rate), at_once);
    }
}

}  // namespace rewired
