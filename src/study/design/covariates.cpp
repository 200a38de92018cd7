#include "study/design/covariates.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/thousands.hpp"
#include "study/design/design.hpp"

namespace rewired {
namespace {

/// Whole numbers are the codes of a factor if they have at most so many values, and so many samples for each.
constexpr int most_codes = 12;
constexpr int samples_for_a_code = 5;
/// Up to this share of words among many different numbers, the words are mistakes.
constexpr double stray_word_share = 0.25;
constexpr std::array code_names = {"plate", "lane", "chip", "slide", "run", "site", "donor", "patient", "subject"};

/// NaN if the cell is not a finite number.
double cell_as_number(std::string cell) {
    std::ranges::replace(cell, ',', '.');
    double number = 0;
    const auto [end, error] = fast_float::from_chars(cell.data(), cell.data() + cell.size(), number);
    return error == std::errc{} && end == cell.data() + cell.size() && std::isfinite(number) ? number : missing;
}

/// A comma is a decimal mark, but in 1,200 beside 950 it more likely marks thousands.
void check_commas(const SampleColumn& column, std::string_view role, const std::string& origin) {
    const auto has_comma = [](const std::string& cell) { return cell.find(',') != std::string::npos; };
    const auto is_decimal = [&](const std::string& cell) {
        return has_comma(cell) && !could_mark_thousands(cell, ',');
    };
    const auto doubtful = std::ranges::find_if(column.cells, has_comma);
    if (doubtful == column.cells.end() || std::ranges::all_of(column.cells, has_comma) ||
        std::ranges::any_of(column.cells, is_decimal))
        return;
    refuse("the {} '{}' of {} has '{}', where the comma may mark thousands. Write the numbers without commas", role,
           column.name, origin, *doubtful);
}

/// Batches are often numbered. For a few whole numbers a factor is safe, since it covers a straight line too.
bool are_codes(const std::string& name, const Vector& numbers, Index levels) {
    if (!std::ranges::all_of(numbers, [](double number) { return number == std::floor(number); })) return false;
    const std::string lower = lower_case(name);
    const bool named = lower.find("batch") != std::string::npos || std::ranges::count(code_names, lower) > 0;
    return named || (levels <= most_codes && samples_for_a_code * levels <= numbers.size());
}

}  // namespace

Vector cells_as_numbers(const SampleColumn& column, std::string_view role, const std::string& origin) {
    Vector numbers(std::ssize(column.cells));
    std::ranges::transform(column.cells, numbers.begin(), cell_as_number);
    SampleColumn known = column;
    std::erase_if(known.cells, is_missing_label);
    if (numbers.array().isFinite().count() == std::ssize(known.cells)) check_commas(known, role, origin);
    return numbers;
}

std::vector<int> number_levels(const Texts& cells) {
    std::unordered_map<std::string, int> numbers;
    std::vector<int> levels;
    int count = 0;
    for (const std::string& cell : cells) {
        levels.push_back(cell.empty() ? count : numbers.try_emplace(cell, count).first->second);
        count = std::max(count, levels.back() + 1);
    }
    return levels;
}

Covariate code_covariate(const SampleColumn& column, const std::string& origin, const Condition& condition) {
    const auto samples = std::ssize(column.cells);
    std::vector<int> levels = number_levels(column.cells);
    const int level_count = std::ranges::max(levels) + 1;
    const std::vector<int> values = condition.values();
    // Two numbers that are different in every sample need have nothing else in common.
    if ((!condition.is_trait() || level_count <= most_codes) && levels == crossed(values, values)) {
        refuse(
            "the covariate '{}' of {} duplicates {}, so no analysis can tell the effects of the two apart. Leave it "
            "out of --covariates, and bear in mind that any edge may be due to it",
            column.name, origin,
            condition.is_trait() ? "the trait" : "the groups: it has one value in each, and each has its own");
    }
    const Vector numbers = cells_as_numbers(column, "covariate", origin);
    const Index words = numbers.array().isNaN().count();
    if (words == 0 && !are_codes(column.name, numbers, level_count)) {
        return {column.name, {}, numbers / std::max(numbers.cwiseAbs().maxCoeff(), 1e-300)};
    }
    if (words > 0 && words < stray_word_share * samples && level_count > most_codes) {
        const auto word = std::ranges::find_if(numbers, [](double number) { return std::isnan(number); });
        refuse("the covariate '{}' of {} holds numbers, but also '{}'. Make that a number, or leave the cell empty",
               column.name, origin, column.cells[word - numbers.begin()]);
    }
    return {column.name, std::move(levels)};
}

}  // namespace rewired
