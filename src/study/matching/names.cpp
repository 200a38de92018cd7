#include "study/matching/names.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace rewired {
namespace {

std::string loose_key(const std::string& name) {
    std::string key = lower_case(name);
    const std::size_t dot = key.find('.');
    const bool ensembl =
        key.starts_with("ens") && dot != std::string::npos && key[dot - 1] >= '0' && key[dot - 1] <= '9';
    if (ensembl) key.resize(dot);
    return key;
}

}  // namespace

GeneIndex::GeneIndex(const std::vector<std::string>& names, const std::vector<std::string>& aliases) {
    for (int gene = 0; gene < names.size(); ++gene) {
        exact_[names[gene]].push_back(gene);
        const std::string key = loose_key(names[gene]);
        loose_[key].push_back(gene);
        if (aliases.empty() || aliases[gene].empty()) continue;
        if (const std::string other = loose_key(aliases[gene]); other != key) loose_[other].push_back(gene);
    }
}

std::vector<int> GeneIndex::find(const std::string& name) const {
    if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
    const auto found = loose_.find(loose_key(name));
    return found == loose_.end() ? std::vector<int>{} : found->second;
}

int find_name(const std::string& wanted, const std::vector<std::string>& names, std::string_view kind,
              std::string_view place, std::vector<std::string>& notes) {
    if (const auto found = std::ranges::find(names, wanted); found != names.end()) return found - names.begin();
    const auto alike = [key = lower_case(wanted)](const std::string& name) { return lower_case(name) == key; };
    if (std::ranges::count_if(names, alike) != 1) {
        refuse("{} has no {} '{}'. Choose from: {}", place, kind, wanted, examples(names, 20));
    }
    const auto found = std::ranges::find_if(names, alike);
    notes.push_back(fmt::format("The {} '{}' was taken to mean '{}'.", kind, wanted, *found));
    return found - names.begin();
}

}  // namespace rewired
