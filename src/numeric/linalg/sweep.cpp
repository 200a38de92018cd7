#include "numeric/linalg/sweep.hpp"

namespace rewired {
namespace {

/// Columns are updated in whole packets, which spares the short loops their scalar tails.
using Packet = Eigen::Map<Eigen::Array4f>;
constexpr Index packet_size = 4;

}  // namespace

Eigen::MatrixXf& Sweep::reset(Index variables) {
    variables_ = variables;
    const Index padded = (variables + packet_size - 1) / packet_size * packet_size;
    if (matrix_.rows() < padded) matrix_.resize(padded, padded);
    matrix_.block(variables, 0, padded - variables, variables).setZero();
    return matrix_;
}

void Sweep::toggle(Index variable) {
    float* const pivot = &matrix_(0, variable);
    const float inverse = 1 / pivot[variable];
    for (Index column = 0; column < variables_; ++column) {
        if (column == variable) continue;
        float* const values = &matrix_(0, column);
        const float factor = pivot[column] * inverse;
        for (Index row = 0; row < variables_; row += packet_size) Packet(values + row) -= factor * Packet(pivot + row);
    }
    // A predictor's pivot is negative, and the size of its inverse undoes the step that added it.
    for (Index other = 0; other < variables_; ++other) matrix_(variable, other) = pivot[other] *= std::abs(inverse);
    pivot[variable] = -inverse;
}

}  // namespace rewired
