#include "study/matching/condition_choice.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "study/matching/names.hpp"

namespace rewired {
namespace {

/// The groups of a column, and the ways in which a user may name them.
class GroupNames {
public:
    GroupNames(const SampleColumn& column, const std::string& origin, const Options& options,
               std::vector<std::string>& notes)
        : place_(fmt::format("column '{}' of {}", column.name, origin)), notes_(notes) {
        std::map<std::string, std::int64_t> sizes;
        for (const std::string& cell : column.cells) {
            const bool is_named = !cell.empty() && (cell == options.case_group || cell == options.control_group);
            if (is_named || !is_missing_label(cell)) ++sizes[cell];
        }
        for (const auto& [name, size] : sizes) {
            names_.push_back(name);
            listed_.push_back(fmt::format("{} ({})", name, count_of(size, "sample")));
        }
        if (names_.size() >= 2) return;
        refuse("{} holds {}, and two groups are needed. Name the column of groups with --group", place_,
               names_.empty() ? "no group" : "only " + listed_[0]);
    }

    [[nodiscard]] const Texts& all() const { return names_; }
    [[nodiscard]] std::string listing() const { return fmt::format("{} holds {}", place_, examples(listed_, 30)); }

    /// Whether the text is this word, and not the name of a group.
    [[nodiscard]] bool is_keyword(const std::string& text, std::string_view word) const {
        return lower_case(text) == word && !is_group(text);
    }

    /// The groups in a list with commas. The longest name wins, so a name may itself have commas.
    [[nodiscard]] Texts find(const std::string& list) const {
        Texts found;
        for (std::size_t begin = 0, end = 0; begin < list.size(); begin = end + 1) {
            const std::size_t shortest = std::min(list.find(',', begin), list.size());
            const auto piece = [&] { return without_outer_spaces(list.substr(begin, end - begin)); };
            end = list.size();
            while (end > shortest && !is_group(piece())) end = list.rfind(',', end - 1);
            const std::string& name = names_[find_name(piece(), names_, "group", place_, notes_)];
            if (std::ranges::count(found, name) > 0) refuse("'{}' names the group '{}' twice", list, name);
            found.push_back(name);
        }
        return found;
    }

    [[nodiscard]] Texts other_than(const Texts& taken) const {
        Texts others = names_;
        std::erase_if(others, [&](const std::string& name) { return std::ranges::count(taken, name) > 0; });
        return others;
    }

private:
    [[nodiscard]] bool is_group(const std::string& text) const {
        return std::ranges::find(names_, lower_case(text), lower_case) != names_.end();
    }

    [[nodiscard]] std::string without_outer_spaces(const std::string& text) const {
        const std::size_t first = text.find_first_not_of(' ');
        if (first == std::string::npos || is_group(text)) return text;
        return text.substr(first, text.find_last_not_of(' ') + 1 - first);
    }

    std::string place_;
    std::vector<std::string>& notes_;
    Texts names_;
    Texts listed_;
};

/// One level of the condition, and the groups of the column that it pools.
struct PooledGroup {
    std::string name;
    Texts members;
    bool is_rest = false;
};

std::vector<PooledGroup> control_and_case(const GroupNames& groups, const Options& options,
                                          std::vector<std::string>& notes) {
    const std::array asked = {options.control_group, options.case_group};
    std::vector<PooledGroup> sides(2);
    for (const int side : {1, 0}) {
        if (!groups.is_keyword(asked[side], "rest")) sides[side].members = groups.find(asked[side]);
    }
    for (const int side : {0, 1}) {
        PooledGroup& own = sides[side];
        if (own.members.empty()) {
            own.members = groups.other_than(sides[1 - side].members);
            own.is_rest = true;
            if (sides[1 - side].members.empty() || (asked[side].empty() && own.members.size() > 1)) {
                refuse(
                    "say which groups to compare, with --case and --control (which may be rest), or with --groups. "
                    "The {}",
                    groups.listing());
            }
            if (own.members.empty())
                refuse("no group is left to compare '{}' with. The {}", asked[1 - side], groups.listing());
            if (own.members.size() > 1) {
                own.name = "rest";
                notes.push_back(fmt::format("The rest pools {}.", examples(own.members, 30)));
            }
        }
        std::ranges::sort(own.members);
        if (own.name.empty()) own.name = fmt::format("{}", fmt::join(own.members, ","));
    }
    for (const std::string& name : sides[0].members) {
        if (std::ranges::count(sides[1].members, name) > 0)
            refuse("--case and --control are both '{}'. Choose different groups: {}", name, groups.listing());
    }
    return sides;
}

std::string plain_spelling(const std::string& label) {
    std::string plain = lower_case(label);
    std::erase_if(plain, [](char byte) { return byte == ' ' || byte == '_'; });
    return plain.substr(0, plain.find_last_not_of('.') + 1);
}

/// Groups that are spelt alike are not merged, since genotypes such as Aa and AA differ only so. The user shows that
/// they are such by comparing two of them, and that they are one by pooling them.
void check_spellings(const GroupNames& groups, const std::vector<PooledGroup>& levels, bool takes_all_groups) {
    std::map<std::string, Texts> alike, named;
    for (const std::string& name : groups.all()) alike[plain_spelling(name)].push_back(name);
    for (const PooledGroup& level : levels) {
        if (takes_all_groups || level.is_rest) continue;
        for (const std::string& name : level.members) named[plain_spelling(name)].push_back(name);
    }
    for (const auto& [plain, names] : alike) {
        if (names.size() < 2 || (!takes_all_groups && named[plain].size() != 1)) continue;
        refuse(
            "'{}' and '{}' may be one group or two. If they are one, spell them alike or pool them. If not, name both "
            "or rename one. The {}",
            names[0], names[1], groups.listing());
    }
}

Condition trait_of(const SampleColumn& column, const std::string& origin) {
    const Vector numbers = cells_as_numbers(column, "trait", origin);
    Condition condition{.column = column.name, .trait = {numbers.begin(), numbers.end()}};
    for (std::size_t row = 0; row < column.cells.size(); ++row) {
        const bool is_unknown = is_missing_label(column.cells[row]);
        condition.groups.push_back(is_unknown ? ConditionChoice::unknown : 0);
        if (is_unknown || !std::isnan(numbers[row])) continue;
        refuse(
            "the trait '{0}' of {1} must hold numbers, but has '{2}'. Make that a number or leave the cell empty. To "
            "compare its values as groups, give --group '{0}' --groups all",
            column.name, origin, column.cells[row]);
    }
    return condition;
}

}  // namespace

ConditionChoice choose_condition(const SampleColumn& column, const std::string& origin, const Options& options,
                                 std::vector<std::string>& notes) {
    const bool names_two = !options.case_group.empty() || !options.control_group.empty();
    if (int{names_two} + int{!options.groups.empty()} + int{!options.trait.empty()} > 1)
        refuse("--case and --control, --groups and --trait are three ways to say what is compared. Give only one");
    if (!options.trait.empty()) return {trait_of(column, origin)};

    const GroupNames groups(column, origin, options, notes);
    const std::string list = fmt::format("{}", fmt::join(options.groups, ","));
    ConditionChoice choice{{column.name}, groups.is_keyword(list, "all")};
    std::vector<PooledGroup> levels;
    if (options.groups.empty()) levels = control_and_case(groups, options, notes);
    for (const std::string& name : choice.takes_all_groups ? groups.all() : groups.find(list))
        levels.push_back({name, {name}});
    if (levels.size() < 2) refuse("--groups needs two groups or more, or all. The {}", groups.listing());
    check_spellings(groups, levels, choice.takes_all_groups);

    std::map<std::string, int> level_of;
    for (const std::string& name : groups.all()) level_of[name] = ConditionChoice::other_group;
    for (const PooledGroup& level : levels) {
        for (const std::string& name : level.members) level_of[name] = choice.condition.count();
        choice.condition.levels.push_back(level.name);
    }
    for (const std::string& cell : column.cells) {
        const auto found = level_of.find(cell);
        choice.condition.groups.push_back(found == level_of.end() ? ConditionChoice::unknown : found->second);
    }
    return choice;
}

}  // namespace rewired
