#include "study/matching/copy_check.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "base/fail.hpp"
#include "base/random.hpp"
#include "base/text.hpp"

namespace rewired {

void check_for_copies(const Measurements& matrix, const Comparison& comparison, std::vector<std::string>& notes) {
    constexpr int most_genes_compared = 500;
    // Samples with fewer values, such as nearly empty cells, can agree by chance.
    constexpr int least_values = 20;
    constexpr double most_copies = 0.1;
    const std::vector<std::string>& samples = comparison.samples;
    std::vector<std::uint64_t> hashes(comparison.condition.groups.begin(), comparison.condition.groups.end());
    std::vector<int> values_seen(samples.size());
    const std::int64_t compared = std::min(most_genes_compared, matrix.gene_count());
    for (std::int64_t k = 0; k < compared; ++k) {
        const Vector values = matrix.read(static_cast<int>(k * matrix.gene_count() / compared));
        for (Index sample = 0; sample < values.size(); ++sample) {
            hashes[sample] = Random(hashes[sample], "", std::bit_cast<std::uint64_t>(values[sample])).bits();
            values_seen[sample] += std::abs(values[sample]) > 0 ? 1 : 0;
        }
    }
    std::map<std::uint64_t, std::size_t> first_with;
    std::vector<std::string> copies;
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        const std::size_t first = first_with.emplace(hashes[sample], sample).first->second;
        if (first == sample || values_seen[sample] < least_values) continue;
        copies.push_back(fmt::format("{} = {}", samples[sample], samples[first]));
    }
    if (copies.empty()) return;
    const std::string what = fmt::format("{} repeats the values of {} ({})", matrix.origin(),
                                         count_of(std::ssize(copies), "sample"), examples(copies, 3));
    if (1.0 * copies.size() / samples.size() >= most_copies) {
        refuse("{}, and copies make false edges. Remove them, or give --unit none to count them anyway", what);
    }
    notes.push_back(what + ". They count as independent, so remove them if they are copies.");
}

}  // namespace rewired
