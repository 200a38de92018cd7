#pragma once

#include <string_view>
#include <vector>

#include "results/gene_row.hpp"
#include "study/matching/names.hpp"

namespace rewired {

/// Numbers of `TestedGenes`, rising.
using GeneNumbers = std::vector<int>;

/// The genes that a gene set can name, which the features of other omics layers are not. Rows with one alias are probes
/// of one gene, and count once.
class TestedGenes {
public:
    /// `aliases` and `layers` may be empty.
    TestedGenes(const Texts& names, const Texts& aliases, const Texts& layers);
    explicit TestedGenes(const Sheet<GeneRow>& genes);

    [[nodiscard]] int count() const { return static_cast<int>(probes_.size()); }
    /// The rows of each gene, by name.
    [[nodiscard]] const std::vector<Texts>& probes() const { return probes_; }

    [[nodiscard]] GeneNumbers named(const Texts& members) const;
    /// The first probe of each.
    [[nodiscard]] Texts names_of(const GeneNumbers& genes) const;

private:
    GeneIndex index_;
    /// For each row, its gene or -1.
    std::vector<int> gene_of_;
    std::vector<Texts> probes_;
};

}  // namespace rewired
