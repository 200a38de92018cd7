#pragma once

#include <array>
#include <string>
#include <string_view>

#include "methods/method.hpp"

// The words that the tables share.
namespace rewired {

/// How a relation in the cases differs from that in the controls.
enum class Change { none, gained, lost, reversed, stronger, weaker };

constexpr std::array<std::string_view, 6> words_of(Change) {
    return {"none", "gained", "lost", "reversed", "stronger", "weaker"};
}

/// Why an edge's source comes first.
enum class Direction { none, given, inferred, regression };

constexpr std::array<std::string_view, 4> words_of(Direction) {
    return {"none", "given", "inferred", "regression"};
}

struct Signs {
    Sign cases = Sign::zero;
    Sign control = Sign::zero;

    [[nodiscard]] std::string text() const { return {static_cast<char>(cases), static_cast<char>(control)}; }
    static Signs from_text(const std::string& text);
};

Change change_of(Signs signs, double case_value, double control_value);

/// An `Account` with names in place of numbers.
struct Explanation {
    Cause cause = Cause::none;
    /// The module, the gene, or the edge as "A - B".
    std::string subject{};

    [[nodiscard]] bool explains() const { return cause != Cause::none; }
    [[nodiscard]] std::string text() const;
    static Explanation from_text(const std::string& text);
};

Explanation explanation_of(const Account& account, const Texts& genes);

/// M1 for the module numbered 0.
std::string module_name(int module);

}  // namespace rewired
