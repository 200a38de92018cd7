#include "study/prepare/coding.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numeric/median.hpp"
#include "study/design/adjustment.hpp"
#include "study/prepare/scale.hpp"

namespace rewired {
namespace {

/// Unlogged values reach this multiple of their upper quartile, and of any negative value.
constexpr double unlogged_reach = 10;
/// A code is this many of a typical gene's standard deviations from the nearest measurement.
constexpr double code_distance = 3;

double typical_deviation(const Matrix& values) {
    std::vector<double> deviations;
    for (const auto& gene : values.colwise()) {
        const Eigen::ArrayXd known = gather(gene, observed_rows(gene));
        if (known.size() > 1) deviations.push_back(std::sqrt((known - known.mean()).square().mean()));
    }
    return deviations.empty() ? 0 : median_of(deviations);
}

bool is_code(const Matrix& glimpse, double value) {
    const Index repeats = (glimpse.array() == value).count();
    // Where it fills most cells, it is the zero of sparse reads.
    if (repeats < 2 || 2 * repeats > glimpse.size()) return false;
    Matrix others = (glimpse.array() == value).select(missing, glimpse);
    if (const double offset = log_offset(others); offset > 0) {
        others.reshaped() = logged(others.reshaped(), offset);
        value = logged(Vector::Constant(1, value), offset)[0];
    }
    const double deviation = typical_deviation(others);
    return deviation > 0 &&
           (others.array() - value).abs().minCoeff<Eigen::PropagateNumbers>() > code_distance * deviation;
}

}  // namespace

double log_offset(const Matrix& glimpse) {
    std::vector<double> positive;
    std::ranges::copy_if(glimpse.reshaped(), std::back_inserter(positive), [](double value) { return value > 0; });
    if (std::ssize(positive) <= 3 * (glimpse.array() < 0).count()) return 0;
    // A few wild cells have no say.
    const auto top = positive.end() - std::min(std::ssize(positive), 2 + std::ssize(positive) / 5000);
    std::ranges::nth_element(positive, top);
    const double largest = *top;
    if (-glimpse.minCoeff<Eigen::PropagateNumbers>() * unlogged_reach > largest) return 0;
    const auto quartile = positive.begin() + 3 * std::ssize(positive) / 4;
    std::ranges::nth_element(positive, quartile);
    if (largest < std::min(largest_logarithm, unlogged_reach * *quartile)) return 0;
    // Shares of a total get about what 1 is to TPM.
    return largest >= largest_logarithm ? 1 : largest / 1e4;
}

Vector logged(const Vector& values, double offset) {
    return values.unaryExpr(
        [&](double value) { return value == 0 ? 0 : std::copysign(std::log2(1 + std::abs(value) / offset), value); });
}

std::vector<double> missing_codes(Matrix glimpse) {
    constexpr std::size_t most_codes = 3;
    std::vector<double> codes;
    while (codes.size() < most_codes && glimpse.size() > 0) {
        const std::array ends = {glimpse.minCoeff<Eigen::PropagateNumbers>(),
                                 glimpse.maxCoeff<Eigen::PropagateNumbers>()};
        const auto code = std::ranges::find_if(ends, [&](double end) { return is_code(glimpse, end); });
        if (code == ends.end()) break;
        codes.push_back(*code);
        glimpse = (glimpse.array() == *code).select(missing, glimpse);
    }
    return codes;
}

}  // namespace rewired
