#include "results/relation.hpp"

#include <cmath>

#include "results/sheet.hpp"

namespace rewired {
namespace {

/// In the order of `Cause`. A subject follows the space.
constexpr std::array<std::string_view, 7> cause_words = {"NA",    "module ", "edge ",     "spread of ",
                                                         "noise", "silent ", "same locus"};

}  // namespace

double as_printed(double value) {
    if (!std::isnormal(value)) return value;
    const double scale = std::pow(10.0, 5 - std::floor(std::log10(std::abs(value))));
    return std::isfinite(scale) ? std::round(value * scale) / scale : value;
}

Signs Signs::from_text(const std::string& text) {
    if (text.size() != 2 || text.find_first_not_of("NZP") != std::string::npos)
        throw TableMismatch("it has the unknown signs '" + text + "'");
    return {static_cast<Sign>(text[0]), static_cast<Sign>(text[1])};
}

Change change_of(Signs signs, double case_value, double control_value) {
    if (signs.control == Sign::zero) return signs.cases == Sign::zero ? Change::none : Change::gained;
    if (signs.cases == Sign::zero) return Change::lost;
    if (signs.cases != signs.control) return Change::reversed;
    if (as_printed(case_value) == as_printed(control_value)) return Change::none;
    return std::abs(case_value) > std::abs(control_value) ? Change::stronger : Change::weaker;
}

std::string Explanation::text() const {
    return std::string(cause_words[static_cast<std::size_t>(cause)]) + subject;
}

Explanation Explanation::from_text(const std::string& text) {
    for (std::size_t cause = 0; cause < cause_words.size(); ++cause) {
        if (text.starts_with(cause_words[cause]))
            return {static_cast<Cause>(cause), text.substr(cause_words[cause].size())};
    }
    throw TableMismatch("it has the unknown explanation '" + text + "'");
}

Explanation explanation_of(const Account& account, const Texts& genes) {
    switch (account.cause) {
        case Cause::module:
            return {account.cause, module_name(account.first)};
        case Cause::edge:
            return {account.cause, genes[account.first] + " - " + genes[account.second]};
        case Cause::spread:
        case Cause::silent:
            return {account.cause, genes[account.first]};
        default:
            return {account.cause};
    }
}

std::string module_name(int module) {
    return "M" + std::to_string(module + 1);
}

}  // namespace rewired
