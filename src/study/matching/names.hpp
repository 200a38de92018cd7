#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace rewired {

/// Finds genes by the names that users give them.
class GeneIndex {
public:
    /// `aliases` is empty or has an entry for each name.
    GeneIndex(const std::vector<std::string>& names, const std::vector<std::string>& aliases);

    /// The gene of exactly this name, or else those that have it as an alias, in another letter case, or with another
    /// Ensembl version.
    [[nodiscard]] std::vector<int> find(const std::string& name) const;

private:
    std::unordered_map<std::string, std::vector<int>> exact_;
    std::unordered_map<std::string, std::vector<int>> loose_;
};

/// Where `wanted` is among `names`: exactly, or else in another letter case, which is noted. Refuses if it is not
/// there. `kind` and `place` complete the message, as in "column" and "samples.tsv".
int find_name(const std::string& wanted, const std::vector<std::string>& names, std::string_view kind,
              std::string_view place, std::vector<std::string>& notes);

}  // namespace rewired
