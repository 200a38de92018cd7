#include <gtest/gtest.h>

#include <filesystem>

#include "fuzz/targets.hpp"
#include "output/folder/output_file.hpp"
#include "rewired/error.hpp"

namespace rewired::fuzz {

TEST(FuzzSeeds, AreAcceptedUnlessTheirNameSaysOtherwise) {
    for (const auto& [name, target] : targets) {
        int accepted = 0;
        for (const auto& seed : std::filesystem::directory_iterator(std::filesystem::path(REWIRED_FUZZ_SEEDS) / name)) {
            SCOPED_TRACE(seed.path());
            const std::string input = read_whole_file(seed);
            if (seed.path().filename().string().starts_with("refused-")) {
                EXPECT_THROW(target(input), InputError);
            } else {
                EXPECT_NO_THROW(target(input));
                ++accepted;
            }
        }
        EXPECT_GT(accepted, 0) << name;
    }
}

}  // namespace rewired::fuzz
