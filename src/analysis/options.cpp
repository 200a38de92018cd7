#include "rewired/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "analysis/method_checks.hpp"
#include "base/fail.hpp"
#include "base/option_words.hpp"
#include "base/text.hpp"
#include "methods/catalog.hpp"

namespace rewired {
namespace {

using Words = std::vector<std::string>;

const std::string& only_word(const OptionDescription& option, const Words& words) {
    if (words.size() != 1) refuse("--{} takes one value, but got {}.", option.name, words.size());
    return words.front();
}

bool parse_flag(const OptionDescription& option, const Words& words) {
    const std::string word = lower_case(only_word(option, words));
    const bool value = word == "true" || word == "1" || word.empty();
    if (!value && word != "false" && word != "0") refuse("--{} is '{}'. Give true or false.", option.name, word);
    return value;
}

Words parse_list(const OptionDescription& option, const Words& words) {
    // A path may hold a comma.
    const char separator = option.placeholder == "A,B" ? ',' : '\n';
    Words values;
    for (const std::string& word : words) {
        std::istringstream parts(word);
        for (std::string part; std::getline(parts >> std::ws, part, separator);) {
            values.push_back(among_choices(option.name, part, option.choices));
        }
    }
    return values;
}

OptionValue parse_value(const OptionDescription& option, const Words& words) {
    if (option.kind() != OptionKind::flag) refuse_empty("--" + std::string(option.name), words);
    switch (option.kind()) {
        case OptionKind::flag:
            return parse_flag(option, words);
        case OptionKind::integer:
            return whole_number_in_range(option.name, only_word(option, words), option.least, option.most);
        case OptionKind::number:
            return number_in_range(option.name, only_word(option, words), option.least, option.most);
        case OptionKind::text:
            return among_choices(option.name, only_word(option, words), option.choices);
        case OptionKind::texts:
            break;
    }
    return parse_list(option, words);
}

Words as_words(const OptionValue& given) {
    return std::visit(
        []<typename Value>(const Value& value) -> Words {
            if constexpr (std::is_same_v<Value, std::monostate>) {
                return {};
            } else if constexpr (std::is_same_v<Value, Words>) {
                return value;
            } else {
                return {fmt::format("{}", value)};
            }
        },
        given);
}

/// The type of a member of `Options` when it is given.
template <typename Member>
struct GivenType {
    using Type = Member;
};
template <typename Member>
struct GivenType<std::optional<Member>> {
    using Type = Member;
};

template <typename Member>
OptionKind kind_of_field(Member Options::*) {
    return static_cast<OptionKind>(OptionValue(typename GivenType<Member>::Type()).index() - 1);
}

OptionKind kind_of_field(OptionKind kind) {
    return kind;
}

template <typename Member>
OptionValue value_of_field(const Options& options, std::string_view, Member Options::* field) {
    const std::optional<typename GivenType<Member>::Type> value = options.*field;
    return value && OptionValue(*value) != OptionValue(std::string()) ? *value : OptionValue();
}

OptionValue value_of_field(const Options& options, std::string_view name, OptionKind) {
    const auto found = options.of_methods.find(name);
    return found == options.of_methods.end() ? OptionValue() : found->second;
}

template <typename Member>
void store_in_field(Options& options, std::string_view, Member Options::* field, const OptionValue& value) {
    options.*field = value.index() == 0 ? Options().*field : std::get<typename GivenType<Member>::Type>(value);
}

void store_in_field(Options& options, std::string_view name, OptionKind, const OptionValue& value) {
    options.of_methods.erase(std::string(name));
    if (value.index() != 0) options.of_methods.emplace(name, value);
}

void check_combinations(const Options& options) {
    if (options.method.empty()) refuse("--method is empty. Name a method, or leave the option out.");
    if (std::set(options.method.begin(), options.method.end()).size() < options.method.size()) {
        refuse("--method names a method twice. Name each once.");
    }
    if (options.lambda && options.edges) refuse("--lambda and --edges both fix the penalty. Give only one.");
    const bool penalised = std::ranges::any_of(
        options.method, [](const std::string& name) { return method_named(name).penalised() != nullptr; });
    if ((options.lambda || options.edges) && !penalised) {
        refuse(
            "--lambda and --edges set a penalty, but {} has none. Use --fdr or --top, or a penalised "
            "method such as --method ldgm.",
            examples(options.method));
    }
    if (!options.case_group.empty() && options.case_group == options.control_group) {
        refuse("--case and --control are both '{}'. Name two different groups.", options.case_group);
    }
}

}  // namespace

OptionKind OptionDescription::kind() const {
    return std::visit([](auto member) { return kind_of_field(member); }, field);
}

OptionValue OptionDescription::value_in(const Options& options) const {
    return std::visit([&](auto member) { return value_of_field(options, name, member); }, field);
}

void OptionDescription::store(Options& options, const OptionValue& value) const {
    std::visit([&](auto member) { store_in_field(options, name, member, value); }, field);
}

bool OptionDescription::is_read_by(std::string_view method) const {
    return methods.empty() || std::ranges::count(methods, method) > 0;
}

std::string OptionDescription::full_help() const {
    std::string text(help);
    if (kind() == OptionKind::flag) return text;
    if (section == "Other methods") text += fmt::format(" ({})", fmt::join(methods, ", "));
    if (!choices.empty()) text += fmt::format(": {}", fmt::join(choices, ", "));
    const Words shown = as_words(usual.index() != 0 ? usual : value_in({}));
    return shown.empty() ? text : fmt::format("{} [{}]", text, shown.front());
}

void set_option(Options& options, std::string_view name, const Words& words) {
    const auto descriptions = option_descriptions();
    const auto option = std::ranges::find(descriptions, keyword_name(name),
                                          [](const OptionDescription& each) { return keyword_name(each.name); });
    if (option == descriptions.end()) refuse("There is no option '{}'. See `rewired run --help`.", name);
    option->store(options, parse_value(*option, words));
}

Words option_words(const Options& options, const OptionDescription& option) {
    return as_words(option.value_in(options));
}

void validate(const Options& options) {
    Options scratch;
    for (const OptionDescription& option : option_descriptions()) {
        const Words words = option_words(options, option);
        if (!words.empty()) set_option(scratch, option.name, words);
        if (!option.choices.empty() && !words.empty() && words != option_words(scratch, option)) {
            refuse("--{} is '{}'. Choose from: {}.", option.name, words.front(), fmt::join(option.choices, ", "));
        }
    }
    check_combinations(options);
    check_methods_serve_design(options);
}

}  // namespace rewired
