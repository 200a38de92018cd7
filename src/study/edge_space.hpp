#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace rewired {

/// A regulation that was known before the study.
struct KnownEdge {
    int source = 0;
    int target = 0;
    /// How sure the knowledge is, above 0 and at most 1.
    float weight = 1;
    /// 1 activates, -1 represses, and 0 is not known.
    int sign = 0;

    template <typename Archive>
    void serialize(Archive& archive) {
        archive(source, target, weight, sign);
    }
};

/// Which pairs of columns may be edges, and their weights. At first every pair may.
class EdgeSpace {
public:
    /// Allows only the pairs from one of these sources to one of these targets.
    void keep_roles(std::vector<bool> is_source, std::vector<bool> is_target);
    /// Allows only those of these edges that are allowed now. Of repeats, the weightiest counts.
    void keep_listed(std::vector<KnownEdge> edges);
    /// The pairs are sorted, each with its lower column first.
    void mark_same_locus(std::vector<std::pair<int, int>> pairs) { same_locus_ = std::move(pairs); }

    [[nodiscard]] bool is_whole() const { return is_source_.empty() && !has_list_; }
    [[nodiscard]] bool has_list() const { return has_list_; }
    /// By source, then by target.
    [[nodiscard]] std::span<const KnownEdge> listed() const { return listed_; }

    [[nodiscard]] bool may_regulate(int column) const { return is_source_.empty() || is_source_[column]; }
    [[nodiscard]] bool allows(int source, int target) const {
        if (has_list_) return find(source, target) != nullptr;
        return source != target && (is_source_.empty() || (is_source_[source] && is_target_[target]));
    }
    [[nodiscard]] bool allows_pair(int a, int b) const { return allows(a, b) || allows(b, a); }
    /// The larger of the two directions', and 0 for a pair that is not allowed.
    [[nodiscard]] double pair_weight(int a, int b) const;
    /// How many unordered pairs are allowed among so many columns.
    [[nodiscard]] std::int64_t pair_count(int columns) const;

    /// The two are probes of one gene, or overlap in the genome.
    [[nodiscard]] bool same_locus(int a, int b) const {
        return std::ranges::binary_search(same_locus_, std::pair(std::min(a, b), std::max(a, b)));
    }

    template <typename Archive>
    void serialize(Archive& archive) {
        archive(is_source_, is_target_, has_list_, listed_, same_locus_);
    }

private:
    [[nodiscard]] const KnownEdge* find(int source, int target) const;

    std::vector<bool> is_source_;
    std::vector<bool> is_target_;
    bool has_list_ = false;
    std::vector<KnownEdge> listed_;
    std::vector<std::pair<int, int>> same_locus_;
};

}  // namespace rewired
