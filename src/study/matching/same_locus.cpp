#include "study/matching/same_locus.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>
#include <unordered_map>

namespace rewired {

std::vector<std::pair<int, int>> same_locus_pairs(const std::vector<Locus>& loci,
                                                  const std::vector<std::string>& genes) {
    std::unordered_map<std::string_view, int> places;
    for (int gene = 0; gene < genes.size(); ++gene) places.emplace(genes[gene], gene);
    std::vector<std::pair<const Locus*, int>> placed;
    for (const Locus& locus : loci) {
        if (const auto found = places.find(locus.gene); found != places.end())
            placed.emplace_back(&locus, found->second);
    }
    std::ranges::sort(placed, {}, [](const auto& each) { return std::tie(each.first->sequence, each.first->start); });
    std::vector<std::pair<int, int>> pairs;
    for (auto first = placed.begin(); first != placed.end(); ++first) {
        const auto overlaps = [&](const Locus& later) {
            return later.sequence == first->first->sequence && later.start <= first->first->end;
        };
        for (auto second = first + 1; second != placed.end() && overlaps(*second->first); ++second) {
            if (first->second != second->second) pairs.emplace_back(std::minmax(first->second, second->second));
        }
    }
    std::ranges::sort(pairs);
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
    return pairs;
}

}  // namespace rewired
