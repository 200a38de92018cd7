#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rewired {

/// One of the matrices that an AnnData, a Loom file or a SummarizedExperiment holds.
struct LayerSample {
    std::string name;
    /// Some thousands of its values.
    std::vector<double> values;
};

struct LayerChoice {
    std::size_t layer = 0;
    /// Empty if there is nothing to tell.
    std::string note;
};

/// The layer that is `wanted`. Without a wish it is the first, unless another is closer to the counts, whose depth and
/// zeros can be dealt with as those of scaled values cannot.
LayerChoice choose_layer(const std::vector<LayerSample>& layers, const std::string& wanted, std::string_view origin);

}  // namespace rewired
