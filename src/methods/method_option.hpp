#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewired/options.hpp"

namespace rewired {

/// An option that belongs to the methods which list it. The command line, Python, R and run.json take it from there.
/// `Value` is one of the types of `OptionValue`.
template <typename Value>
struct MethodOption {
    std::string_view name;
    std::string_view placeholder;
    std::string_view help;
    std::optional<Value> usual{};
    double least = -std::numeric_limits<double>::infinity();
    double most = std::numeric_limits<double>::infinity();
    std::vector<std::string_view> choices{};

    [[nodiscard]] std::optional<Value> find(const Options& options) const {
        const auto found = options.of_methods.find(name);
        return found == options.of_methods.end() ? usual : std::get<Value>(found->second);
    }
    /// The method must have listed a default.
    [[nodiscard]] Value operator()(const Options& options) const { return find(options).value(); }

    /// Sets it unless the user did.
    void suggest(Options& options, Value value) const { options.of_methods.emplace(name, std::move(value)); }

    /// As an entry of `Method::options`, with that method's own default.
    [[nodiscard]] OptionDescription usually(Value value) const {
        OptionDescription description = listed();
        description.usual = std::move(value);
        return description;
    }
    [[nodiscard]] OptionDescription listed() const {
        const auto kind = static_cast<OptionKind>(OptionValue(Value()).index() - 1);
        return {name,    placeholder, "",   kind, help,
                choices, least,       most, {},   usual ? OptionValue(*usual) : OptionValue()};
    }
};

// Options that methods of several folders list.
inline const MethodOption<std::int64_t> candidates_option{"candidates", "N", "Candidate regulators of a gene",
                                                          40,           2,   1e9};
inline const MethodOption<std::int64_t> bootstraps_option{"bootstraps", "N", "Resamples of the samples", {}, 2, 1e5};
inline const MethodOption<double> tolerance_option{"tolerance", "X",   "The optimality residual that counts as solved",
                                                   {},          1e-14, 0.1};
inline const MethodOption<std::int64_t> iterations_option{"iterations", "N", "The most steps that a solver may take",
                                                          {},           1,   1e9};

}  // namespace rewired
