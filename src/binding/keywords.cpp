#include <algorithm>
#include <array>

#include "base/fail.hpp"
#include "base/option_words.hpp"
#include "binding/keywords.hpp"

namespace rewired::binding {
namespace {

template <typename Description>
const Description* described(std::span<const Description> descriptions, std::string_view name) {
    const auto found = std::ranges::find(descriptions, keyword_name(name),
                                         [](const Description& option) { return keyword_name(option.name); });
    return found == descriptions.end() ? nullptr : &*found;
}

}  // namespace

std::vector<Keyword> run_keywords() {
    // In the order of `OptionKind`.
    constexpr std::array types = {"flag", "integer", "number", "text", "texts"};
    std::vector<Keyword> keywords;
    for (const OptionDescription& option : option_descriptions()) {
        Keyword keyword{keyword_name(option.name), types.at(static_cast<std::size_t>(option.kind())),
                        with_keywords(option.full_help())};
        if (option.name == "out") keyword.help = "A results folder to write, with checkpoints meanwhile [none]";
        keywords.push_back(keyword);
    }
    return keywords;
}

std::vector<Keyword> simulation_keywords() {
    // In the order of `SimulationOptionDescription::Field`.
    constexpr std::array types = {"text", "integer", "number"};
    std::vector<Keyword> keywords;
    for (const SimulationOptionDescription& option : simulation_option_descriptions()) {
        keywords.push_back({keyword_name(option.name), types.at(option.field.index()), with_keywords(option.help)});
    }
    return keywords;
}

Options options_of(const Arguments& arguments) {
    Options options;
    for (const auto& [name, words] : arguments) {
        if (described(simulation_option_descriptions(), name) == nullptr) set_option(options, name, words);
    }
    validate(options);
    return options;
}

SimulationOptions simulation_options_of(const Arguments& arguments) {
    SimulationOptions options;
    for (const auto& [name, words] : arguments) {
        if (described(simulation_option_descriptions(), name) == nullptr) continue;
        if (words.size() != 1) refuse("--{} takes one value, but got {}.", name, words.size());
        set_simulation_option(options, name, words.front());
    }
    return options;
}

std::string with_keywords(std::string_view message) {
    std::string text(message);
    for (std::size_t at = text.find("--"); at != std::string::npos; at = text.find("--", at + 1)) {
        const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz2-_", at);
        const std::string name = text.substr(at, end - at).substr(2);
        const bool starts_word = at == 0 || text[at - 1] == ' ' || text[at - 1] == '(';
        if (starts_word && (described(option_descriptions(), name) != nullptr ||
                            described(simulation_option_descriptions(), name) != nullptr)) {
            text.replace(at, name.size() + 2, "`" + keyword_name(name) + "`");
        }
    }
    return text;
}

Texts summary_with_keywords(const Results& results) {
    Texts sentences = summary_sentences(results);
    for (std::string& sentence : sentences) sentence = with_keywords(sentence);
    return sentences;
}

}  // namespace rewired::binding
