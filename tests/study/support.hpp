#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <random>

#include "rewired/error.hpp"
#include "study/cohort.hpp"
#include "support/reference.hpp"

namespace rewired::test {

inline Texts cells_of(Index samples, const std::function<std::string(int sample)>& cell) {
    Texts cells;
    for (int sample = 0; sample < samples; ++sample) cells.push_back(cell(sample));
    return cells;
}

/// `values` has samples in rows. Names sort as the rows and columns stand.
inline Expression expression_of(const Matrix& values, const std::string& prefix = "g") {
    return {.origin = prefix + ".tsv",
            .genes = cells_of(values.cols(), [&](int gene) { return fmt::format("{}{:03}", prefix, gene); }),
            .samples = cells_of(values.rows(), [](int sample) { return fmt::format("s{:04}", sample); }),
            .values = {values.data(), values.data() + values.size()}};
}

/// The first `cases` rows are the cases.
inline Study study_of(const Matrix& values, int cases) {
    const Texts groups = cells_of(values.rows(), [&](int sample) { return sample < cases ? "ill" : "well"; });
    return {.expression = expression_of(values), .samples = {"samples.tsv", {"group"}, {groups}}};
}

inline Matrix sequenced(const Matrix& log_means) {
    std::mt19937 engine(1);
    return log_means.unaryExpr(
        [&](double mean) { return 1.0 * std::poisson_distribution<int>(std::exp(mean))(engine); });
}

inline void add_column(Study& study, const std::string& name, const std::function<std::string(int sample)>& cell) {
    study.samples.column_names.push_back(name);
    study.samples.columns.push_back(cells_of(std::ssize(study.expression.samples), cell));
}

inline Cohort cohort_of(const Study& study, Options options = {}) {
    if (options.case_group.empty() && options.control_group.empty() && options.groups.empty() && options.trait.empty())
        options.case_group = "ill";
    return assemble_cohorts(study, options).front();
}

inline testing::AssertionResult is_refused(const Study& study, const Options& options, const std::string& words) {
    try {
        cohort_of(study, options);
    } catch (const InputError& error) {
        return testing::AssertionResult(std::string(error.what()).find(words) != std::string::npos) << error.what();
    }
    return testing::AssertionFailure() << "it was accepted";
}

inline bool has_note(const Cohort& cohort, const std::string& words) {
    return std::ranges::any_of(cohort.notes,
                               [&](const std::string& note) { return note.find(words) != std::string::npos; });
}

inline double correlation_in(const Samples& group, int a, int b) {
    return group.col(a).dot(group.col(b)) / static_cast<double>(group.rows());
}

inline double correlation_change(const Groups& groups, int a, int b) {
    return correlation_in(groups.cases(), a, b) - correlation_in(groups.control(), a, b);
}

inline double largest_difference(const Groups& a, const Groups& b) {
    return std::max(largest_difference(a.cases().cast<double>(), b.cases().cast<double>()),
                    largest_difference(a.control().cast<double>(), b.control().cast<double>()));
}

}  // namespace rewired::test
