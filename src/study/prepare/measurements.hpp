#pragma once

#include <string>
#include <vector>

#include "numeric/matrix.hpp"
#include "rewired/study.hpp"
#include "study/plan.hpp"

namespace rewired {

/// One matrix of the study, read a gene at a time: its genes once each and in the order of their names, and its samples
/// in the order of the analysis. Sparse input stays sparse.
class Measurements {
public:
    /// `scale` is as in the options. Refuses infinite values, and negative counts.
    Measurements(Expression expression, std::string_view scale, std::vector<std::string>& notes);

    [[nodiscard]] const std::string& origin() const { return matrix_.origin; }
    [[nodiscard]] bool are_counts() const { return scale_ != Scale::continuous; }
    [[nodiscard]] Scale scale() const { return scale_; }
    [[nodiscard]] const std::vector<std::string>& genes() const { return genes_; }
    /// Empty, or each gene's other name.
    [[nodiscard]] const std::vector<std::string>& aliases() const { return aliases_; }
    [[nodiscard]] int gene_count() const { return static_cast<int>(genes_.size()); }
    [[nodiscard]] Index sample_count() const { return samples_in_use_; }

    /// The samples that have values to speak of, sorted.
    [[nodiscard]] std::vector<std::string> measured_samples() const;
    /// `names` are sorted, and all among the matrix's samples.
    void use_samples(const std::vector<std::string>& names);

    /// The gene's value in each sample in use. Repeated rows of counts are summed; otherwise the highest row stands.
    [[nodiscard]] Vector read(int gene) const;

private:
    void check_values() const;
    void merge_repeats(std::vector<std::string>& notes);
    [[nodiscard]] Vector read_row(int row) const;

    Expression matrix_;
    Scale scale_ = Scale::continuous;
    std::vector<std::string> genes_;
    std::vector<std::string> aliases_;
    std::vector<std::vector<int>> rows_;
    /// For each of the matrix's samples, its place among those in use, or -1.
    std::vector<int> places_;
    Index samples_in_use_ = 0;
};

}  // namespace rewired
