#include "methods/modules/tracks.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "numeric/distributions.hpp"
#include "numeric/standardise.hpp"
#include "study/design/adjustment.hpp"
#include "study/design/design.hpp"

namespace rewired {
namespace {

/// A correlation of 0.5.
constexpr double least_share = 0.25;
/// The chance that a score is said to follow any of the columns when it follows none.
constexpr double tracking_level = 0.01;

/// What a column adds to the groups, over the pooled rows in which it is known.
struct Predictor {
    std::vector<int> rows;
    Adjustment groups;
    Adjustment both;
};

std::optional<Numbers> as_numbers(const Column& column) {
    if (const auto* numbers = std::get_if<Numbers>(&column.values)) return *numbers;
    Numbers numbers;
    for (const std::string& text : std::get<Texts>(column.values)) {
        double& number = numbers.emplace_back(missing);
        const char* const end = text.data() + text.size();
        if (!text.empty() && fast_float::from_chars(text.data(), end, number).ptr != end) return std::nullopt;
    }
    return numbers;
}

std::optional<Predictor> predictor_of(const PooledScores& pooled, const Column& column) {
    const std::optional<Numbers> numbers = as_numbers(column);
    std::vector<int> rows, groups, levels;
    Numbers known;
    std::map<std::string_view, int> level_of;
    for (int row = 0; row < std::ssize(pooled.rows); ++row) {
        const int sample = pooled.rows[row];
        if (numbers ? std::isnan((*numbers)[sample]) : std::get<Texts>(column.values)[sample].empty()) continue;
        rows.push_back(row);
        groups.push_back(pooled.groups[row]);
        if (numbers) {
            known.push_back((*numbers)[sample]);
        } else {
            levels.push_back(
                level_of.try_emplace(std::get<Texts>(column.values)[sample], level_of.size()).first->second);
        }
    }
    if (2 * rows.size() < pooled.rows.size()) return std::nullopt;
    // Ranks, since depth and its like are skewed.
    Vector ranks = Eigen::Map<const Vector>(known.data(), std::ssize(known));
    replace_by_mid_ranks(ranks);
    const Matrix none(std::ssize(rows), 0);
    groups = crossed(groups, groups);
    return Predictor{std::move(rows), Adjustment(groups, none),
                     numbers ? Adjustment(groups, ranks) : Adjustment(crossed(groups, levels), none)};
}

}  // namespace

std::vector<Tracked> tracked_columns(const PooledScores& pooled, const Samples& scores, const Table& samples) {
    std::vector<Tracked> tracked(scores.cols());
    for (const Column& column : samples.columns) {
        const std::optional<Predictor> predictor = predictor_of(pooled, column);
        if (!predictor) continue;
        const double freedom = predictor->both.freedom(), terms = predictor->groups.freedom() - freedom;
        if (terms < 1 || freedom < 1) continue;
        for (Index module = 0; module < scores.cols(); ++module) {
            Vector whole = gather(scores.col(module).cast<double>(), predictor->rows), left = whole;
            predictor->groups.remove_from(whole);
            predictor->both.remove_from(left);
            const double noise = left.squaredNorm() / freedom;
            const double share = 1 - noise / (whole.squaredNorm() / (freedom + terms));
            if (!(share > std::fmax(least_share, tracked[module].share))) continue;
            const double f = (whole.squaredNorm() - left.squaredNorm()) / terms / noise;
            if (f_upper_tail(f, terms, freedom) * static_cast<double>(samples.columns.size()) <= tracking_level)
                tracked[module] = {column.name, share};
        }
    }
    return tracked;
}

}  // namespace rewired
