#pragma once

#include <functional>
#include <string>
#include <vector>

#include "numeric/matrix.hpp"
#include "rewired/study.hpp"
#include "study/plan.hpp"

namespace rewired {

/// Gives a gene's value in each sample.
using GeneReader = std::function<Vector(int gene)>;

/// At most `most` of the numbers below `count`, evenly spread.
std::vector<int> evenly_spread(Index count, Index most);

/// One matrix of the study, read a gene at a time: its genes once each and in the order of their names, and its samples
/// in the order of the analysis. Sparse input stays sparse.
class Measurements {
public:
    /// `scale` is as in the options, or `as_given` for calls and ratios, in which no value has a special meaning.
    Measurements(Expression expression, std::string_view scale);
    static constexpr std::string_view as_given = "as-given";

    /// The samples that have values to speak of, sorted.
    [[nodiscard]] std::vector<std::string> measured_samples() const;
    /// Drops all other samples, and then decides what the values are. The rest of this class needs that to be done.
    /// Refuses infinite values, and negative counts.
    void settle(const std::vector<std::string>& sorted_samples, std::vector<std::string>& notes);

    [[nodiscard]] const std::string& origin() const { return matrix_.origin; }
    [[nodiscard]] bool are_counts() const { return scale_ != Scale::continuous; }
    [[nodiscard]] Scale scale() const { return scale_; }
    /// Whether the user left the scale to be guessed.
    [[nodiscard]] bool scale_is_guessed() const { return stated_scale_ == "auto"; }
    [[nodiscard]] bool is_as_given() const { return stated_scale_ == as_given; }
    /// See `log_offset`. It is 0 for counts.
    [[nodiscard]] double offset_for_logs() const { return log_offset_; }
    /// The values that were read as missing cells.
    [[nodiscard]] const std::vector<double>& codes() const { return codes_; }
    /// Whether cells are missing because nothing was detected, as a code of 0 says and one of -999 does not.
    [[nodiscard]] bool lacks_what_is_off() const { return codes_mean_off_; }
    /// About the least that the assay can detect. NaN if it shows no floor.
    [[nodiscard]] double detection_limit() const { return detection_limit_; }
    [[nodiscard]] const std::vector<std::string>& genes() const { return genes_; }
    /// Empty, or each gene's other name.
    [[nodiscard]] const std::vector<std::string>& aliases() const { return aliases_; }
    [[nodiscard]] int gene_count() const { return static_cast<int>(genes_.size()); }
    [[nodiscard]] Index sample_count() const { return std::ssize(in_use_); }

    /// `names` are sorted, and all among the settled samples.
    void use_samples(const std::vector<std::string>& names);

    /// The gene's value in each sample in use. Repeated rows of counts are summed; otherwise the highest row stands.
    [[nodiscard]] Vector read(int gene) const;

private:
    void check_values() const;
    void index_genes();
    void read_coding();
    void merge_repeats(std::vector<std::string>& notes);
    [[nodiscard]] Matrix glimpse() const;
    [[nodiscard]] Vector read_row(int row) const;

    Expression matrix_;
    std::string stated_scale_;
    Scale scale_ = Scale::continuous;
    double log_offset_ = 0;
    std::vector<double> codes_;
    bool codes_mean_off_ = false;
    double detection_limit_ = missing;
    std::vector<std::string> genes_;
    std::vector<std::string> aliases_;
    std::vector<std::vector<int>> rows_;
    /// For each of the matrix's samples, its place among those in use, or -1.
    std::vector<int> places_;
    /// The matrix's samples: all in the order of their names, and those in use.
    std::vector<int> by_name_;
    std::vector<int> in_use_;
    /// Empty, or the stored cells of the samples in use.
    Expression extract_;
};

}  // namespace rewired
