// Prints how near the main kernels come to the peak of one core. The peak is measured too, by a loop of the same
// instructions that never leaves the registers.
#include <fmt/format.h>

#include <cstdint>

#include "base/random.hpp"
#include "least_seconds.hpp"
#include "numeric/correlation/correlation_blocks.hpp"
#include "numeric/correlation/kendall_planes.hpp"
#include "numeric/lasso/random_lasso.hpp"
#include "rewired/monitor.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rewired::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Runs twelve independent chains of `step`, enough to hide its latency, and gives the lanes that it went through.
template <typename Tag, typename Step>
HWY_INLINE double run_chains(Tag tag, Step step) {
    constexpr int chains = 12, rounds = 1'000'000;
    volatile hn::TFromD<Tag> unknown = 1;
    hn::Vec<Tag> values[chains];
    for (auto& value : values) value = hn::Set(tag, unknown);
    const auto operand = hn::Set(tag, unknown);
    for (int round = 0; round < rounds; ++round) {
#pragma GCC unroll 12
        for (auto& value : values) value = step(value, operand);
    }
    for (const auto& value : values) unknown = hn::GetLane(hn::SumOfLanes(tag, value));
    return static_cast<double>(hn::Lanes(tag)) * chains * rounds;
}

double multiply_and_add() {
    return run_chains(hn::ScalableTag<float>(), [](auto sum, auto x) HWY_ATTR { return hn::MulAdd(sum, x, x); });
}

double compare_and_count() {
    return 64 * run_chains(hn::ScalableTag<std::uint64_t>(), [](auto sum, auto bits) HWY_ATTR {
               return hn::Add(sum, hn::PopulationCount(hn::Xor(sum, bits)));
           });
}

}  // namespace rewired::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rewired {
namespace {

HWY_EXPORT(multiply_and_add);
HWY_EXPORT(compare_and_count);

double peak_rate(double (*loop)()) {
    double operations = 0;
    const double seconds = least_seconds([&] { operations = loop(); });
    return operations / seconds;
}

Samples noise(Index samples, Index genes) {
    Random random(1, "kernels", 0);
    return Samples::NullaryExpr(samples, genes, [&] { return static_cast<float>(random.normal()); });
}

void print_share(std::string_view kernel, double operations, double peak, const std::function<void()>& work) {
    const double rate = operations / least_seconds(work);
    fmt::print("| {} | {:.0f} | {:.0f} | {:.0f}% |\n", kernel, rate / 1e9, peak / 1e9, 100 * rate / peak);
}

void time_correlations(double peak) {
    const Samples wide = noise(150, 3840), tall = noise(5000, 1000);
    print_share("Correlations in tiles, 150 samples", 150.0 * wide.cols() * wide.cols(), peak, [&] {
        const CorrelationBlocks correlations(wide);
        Eigen::MatrixXf scratch;
        for (Index column = 0; column < wide.cols(); column += 384) {
            for (Index row = 0; row < wide.cols(); row += 256)
                std::ignore = correlations.block(row, 256, column, 384, scratch);
        }
    });
    print_share("A whole correlation matrix, 5,000 samples by 1,000 genes", 5000 * 1000 * 1001.0 / 2, peak,
                [&] { const CorrelationBlocks whole(tall); });
}

void time_kendall(double peak) {
    constexpr Index samples = 300, genes = 1000;
    const DenseRanks ranks{Eigen::VectorXi::LinSpaced(samples, 0, samples - 1).replicate(1, genes),
                           std::vector<std::int64_t>(genes)};
    Matrix scores = Matrix::Zero(genes, genes);
    print_share("Kendall's bit planes, 300 samples by 1,000 genes", samples * (samples - 1.0) * genes * (genes - 1) / 4,
                peak, [&] { add_concordance_by_planes(ranks, scores); });
}

void time_random_lasso(double peak) {
    constexpr int samples = 120, predictors = 40, passes = 8, repeats = 100;
    constexpr double fits = LassoBatch::resamples * repeats;
    const Samples columns = noise(samples, predictors + 1);
    const RandomLasso lasso(samples, predictors, {});
    const LassoBatch::Lanes priorities = noise(LassoBatch::resamples, predictors + 1);
    LassoBatch batch;
    print_share("Random LASSO's covariances, 120 samples by 41 genes",
                fits * samples * (predictors + 1) * (predictors + 2) / 2, peak, [&] {
                    for (int k = 0; k < repeats; ++k) batch.load(columns, lasso.weights(0));
                });
    // Without a penalty every coefficient moves in every pass, so the work is known.
    print_share("Random LASSO's descent, 40 predictors", fits * passes * predictors * predictors, peak, [&] {
        for (int k = 0; k < repeats; ++k) batch.solve(priorities, predictors, 0, 0, passes);
    });
}

void print_kernels() {
    fmt::print("| Kernel | Billions a second | Peak | Share |\n| --- | --- | --- | --- |\n");
    const double products = peak_rate(HWY_DYNAMIC_DISPATCH(multiply_and_add));
    time_correlations(products);
    time_random_lasso(products);
    time_kendall(peak_rate(HWY_DYNAMIC_DISPATCH(compare_and_count)));
}

}  // namespace
}  // namespace rewired

int main() {
    rewired::supervise(1, {}, rewired::print_kernels);
}
#endif
