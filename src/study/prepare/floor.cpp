#include "study/prepare/floor.hpp"

#include <algorithm>

#include "study/design/adjustment.hpp"

namespace rewired {
namespace {

/// The share that is tied at the lowest value, if that is more than rounding explains.
double floor_share(const std::vector<double>& known) {
    const auto tied = std::ranges::count(known, std::ranges::min(known));
    if (tied < 2 || tied == std::ssize(known) || 20 * tied < std::ssize(known)) return 0;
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

void share_floor(Vector& values, const GroupRows& groups) {
    const std::array known = {known_values(values, groups[0]), known_values(values, groups[1])};
    const std::array shares = {floor_share(known[0]), floor_share(known[1])};
    if (shares[0] == shares[1]) return;
    const int side = shares[0] < shares[1] ? 0 : 1;
    const double floor = value_at_share(known[side], shares[1 - side]);
    for (const int row : groups[side]) {
        if (values[row] < floor) values[row] = floor;
    }
}

}  // namespace rewired
