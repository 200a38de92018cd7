#pragma once

#include <optional>

#include "study/design/condition.hpp"
#include "study/prepare/measurements.hpp"

namespace rewired {

/// A gene seems to be off in one group and on in another.
struct Switch {
    int off = 0;
    int on = 0;
    /// Of the two groups' shares at the floor being equal, as if the samples were independent.
    double p_value = 1;
};

/// Tells where a gene is off. There it follows the assay's noise and no regulator, so it has no relation to compare.
/// All values are on the scale of logarithms.
class Silence {
public:
    /// Learns the assay's range from some of the genes. `detection_limit` is NaN if it shows no floor.
    Silence(const GeneReader& read, int genes, GroupRows groups, double detection_limit, bool are_counts);

    /// `is_testable` says that the gene is above its floor often enough in every group.
    [[nodiscard]] std::optional<Switch> find(const Vector& values, bool is_testable) const;

    /// Whether the gene is off in a minority of each group, and otherwise so far above the floor that those cells
    /// cannot be its lower tail. They then say nothing about its regulation, as if they were missing.
    [[nodiscard]] bool drops_out(const Vector& values) const;

private:
    struct GroupLevel;
    [[nodiscard]] std::vector<GroupLevel> levels_of(const Vector& values) const;
    [[nodiscard]] bool is_clear_of_floor(const GroupLevel& level) const;
    [[nodiscard]] bool is_at_floor(const GroupLevel& off, const GroupLevel& on, bool is_testable) const;
    [[nodiscard]] bool is_at_background(const GroupLevel& off, const GroupLevel& on) const;

    GroupRows groups_;
    double detection_limit_;
    bool are_counts_;
    /// Genes with a lower mean may be measuring only the background.
    double background_ = missing;
};

}  // namespace rewired
