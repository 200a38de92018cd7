#include "study/prepare/floor.hpp"

#include <algorithm>

#include "study/design/adjustment.hpp"

namespace rewired {
namespace {

constexpr double least_floor_share = 0.05;

/// The share that is tied at the lowest value, if that is more than rounding explains.
double floor_share(const std::vector<double>& known) {
    const auto tied = std::ranges::count(known, std::ranges::min(known));
    if (tied < 2 || tied == std::ssize(known) || 1.0 * tied / known.size() < least_floor_share) return 0;
    return static_cast<double>(tied) / static_cast<double>(known.size());
}

/// The value up to which about this share lies. Never the highest, so that the gene still varies.
double value_at_share(std::vector<double> known, double share) {
    std::ranges::sort(known);
    double value = known.front();
    for (auto tie = known.begin(); *tie < known.back();) {
        const auto next = std::upper_bound(tie, known.end(), *tie);
        const auto middle = static_cast<double>((tie - known.begin()) + (next - known.begin())) / 2;
        if (middle >= share * static_cast<double>(known.size())) break;
        value = *tie;
        tie = next;
    }
    return value;
}

}  // namespace

double floor_of(const Vector& values) {
    const double lowest = values.minCoeff<Eigen::PropagateNumbers>();
    return (values.array() == lowest).count() > 1 ? lowest : -std::numeric_limits<double>::infinity();
}

void share_floor(Vector& values, const GroupRows& groups) {
    std::vector<double> shares;
    for (const std::vector<int>& rows : groups) shares.push_back(floor_share(known_values(values, rows)));
    const double largest = std::ranges::max(shares);
    for (std::size_t group = 0; group < groups.size(); ++group) {
        if (shares[group] == largest) continue;
        const double floor = value_at_share(known_values(values, groups[group]), largest);
        for (const int row : groups[group]) {
            if (values[row] < floor) values[row] = floor;
        }
    }
}

}  // namespace rewired
