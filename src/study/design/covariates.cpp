#include "study/design/covariates.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace rewired {
namespace {

constexpr int most_levels = 1000;
constexpr std::array code_names = {"plate", "lane", "chip", "slide", "run", "site", "donor", "patient", "subject"};

/// NaN if the cell is not a finite number.
double cell_as_number(std::string cell) {
    std::ranges::replace(cell, ',', '.');
    double number = 0;
    const auto [end, error] = fast_float::from_chars(cell.data(), cell.data() + cell.size(), number);
    return error == std::errc{} && end == cell.data() + cell.size() && std::isfinite(number) ? number : missing;
}

/// A comma is a decimal mark, but in 1,200 beside 950 it more likely marks thousands.
void check_commas(const SampleColumn& column, const std::string& origin) {
    const auto has_comma = [](const std::string& cell) { return cell.find(',') != std::string::npos; };
    const auto is_decimal = [&](const std::string& cell) {
        return has_comma(cell) && (cell.size() - cell.find(',') != 4 || cell.starts_with("0,"));
    };
    const auto doubtful = std::ranges::find_if(column.cells, has_comma);
    if (doubtful == column.cells.end() || std::ranges::all_of(column.cells, has_comma) ||
        std::ranges::any_of(column.cells, is_decimal))
        return;
    refuse("the covariate '{}' of {} has '{}', where the comma may mark thousands. Write the numbers without commas",
           column.name, origin, *doubtful);
}

/// Batches are often numbered. For a few whole numbers a factor is safe, since it covers a straight line too.
bool are_codes(const std::string& name, const Vector& numbers, Index levels) {
    if (!std::ranges::all_of(numbers, [](double number) { return number == std::floor(number); })) return false;
    const std::string lower = lower_case(name);
    const bool named = lower.find("batch") != std::string::npos || std::ranges::count(code_names, lower) > 0;
    return named || (levels <= 12 && 5 * levels <= numbers.size());
}

}  // namespace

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

Covariate code_covariate(const SampleColumn& column, const std::string& origin, const Labels& is_case) {
    const auto samples = std::ssize(column.cells);
    std::vector<int> levels = number_levels(column.cells);
    const int level_count = std::ranges::max(levels) + 1;
    if (level_count == 2 && level_sizes(crossed(levels, {is_case.begin(), is_case.end()})).size() == 2) {
        refuse(
            "the covariate '{}' of {} duplicates the groups: all cases have one value and all controls the other, so "
            "no "
            "analysis can tell its effect from theirs. Leave it out of --covariates, and bear in mind that any edge "
            "may be due to it",
            column.name, origin);
    }
    Vector numbers(samples);
    std::ranges::transform(column.cells, numbers.begin(), cell_as_number);
    const Index words = numbers.array().isNaN().count();
    if (words == 0) check_commas(column, origin);
    if (words == 0 && !are_codes(column.name, numbers, level_count)) {
        return {column.name, {}, numbers / std::max(numbers.cwiseAbs().maxCoeff(), 1e-300)};
    }
    if (words > 0 && 4 * words < samples && level_count > 12) {
        const auto word = std::ranges::find_if(numbers, [](double number) { return std::isnan(number); });
        refuse("the covariate '{}' of {} holds numbers, but also '{}'. Make that a number, or leave the cell empty",
               column.name, origin, column.cells[word - numbers.begin()]);
    }
    if (level_count > most_levels) {
        refuse("the covariate '{}' of {} has {}, and the limit is {}. For donors, use --unit or --paired instead",
               column.name, origin, count_of(level_count, "level"), most_levels);
    }
    Matrix indicators = Matrix::Zero(samples, level_count - 1);
    for (Index sample = 0; sample < samples; ++sample) {
        if (levels[sample] > 0) indicators(sample, levels[sample] - 1) = 1;
    }
    return {column.name, std::move(levels), std::move(indicators)};
}

}  // namespace rewired
