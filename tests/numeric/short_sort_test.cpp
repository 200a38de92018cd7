#include "numeric/kernels/short_sort.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "base/random.hpp"
#include "support/vector_targets.hpp"

namespace rewired {

TEST(ShortSort, SortsListsOfEveryLength) {
    test::on_every_vector_target([] {
        for (std::size_t count = 0; count < 300; ++count) {
            std::vector<std::int64_t> sorted(count);
            std::iota(sorted.rbegin(), sorted.rend(), -5);
            std::vector<std::int64_t> keys = sorted;
            Random(1, "keys", count).shuffle(keys);
            sort_falling(keys);
            ASSERT_EQ(keys, sorted);
        }
    });
}

}  // namespace rewired
