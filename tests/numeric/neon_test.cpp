#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <string_view>

#ifdef __aarch64__
TEST(VectorTargets, OnArmTheKernelsRunOnNeon) {
    const std::string_view best = hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
    EXPECT_TRUE(best.starts_with("NEON")) << best;
}
#endif
