#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace rewired {

enum class OptionKind { flag, integer, number, text, texts };

/// Nothing, or a value of each `OptionKind` in turn.
using OptionValue = std::variant<std::monostate, bool, std::int64_t, double, std::string, std::vector<std::string>>;

/// The options of a run. `option_descriptions()` gives the meaning and range of each. Empty means not given.
struct Options {
    std::string samples;
    std::string group = "group";
    std::string case_group;
    std::string control_group;
    std::vector<std::string> groups;
    std::string trait;
    std::string within;
    std::string annotation;
    std::string sample_column;
    std::vector<std::string> ignore;
    std::string layer;
    std::string sheet;
    std::string orientation = "auto";
    std::string scale = "auto";
    std::string transform = "normal";

    std::vector<std::string> covariates;
    std::string paired;
    std::string unit;

    std::string genes;
    std::optional<std::int64_t> top_variable;
    std::optional<double> ttest;
    std::string pathway;
    std::string regulators;
    std::string prior;
    std::vector<std::string> omics;
    bool interactions = false;
    std::string gene_sets;

    std::vector<std::string> method = {"consensus"};
    double fdr = 0.1;
    std::optional<std::int64_t> permutations;

    std::optional<double> lambda;
    std::optional<std::int64_t> edges;
    std::int64_t subsamples = 20;
    bool stability = false;
    /// The options that methods declare for themselves, by name. `set_option` sets them.
    std::map<std::string, OptionValue, std::less<>> of_methods;

    std::string out;
    std::int64_t top = 100000;
    std::string shard;
    std::int64_t threads = 0;
    std::int64_t seed = 1;
    bool quiet = false;
    bool force = false;
};

/// The one description of an option, from which the command line, Python, R, run.json and the manual all come.
struct OptionDescription {
    /// The member of `Options` that holds it or, for a method's own option, only its kind.
    using Field = std::variant<bool Options::*, std::int64_t Options::*, double Options::*, std::string Options::*,
                               std::optional<std::int64_t> Options::*, std::optional<double> Options::*,
                               std::vector<std::string> Options::*, OptionKind>;

    /// As on the command line, without the dashes in front.
    std::string_view name;
    /// What the value is, as in `FILE` or `COLUMN`.
    std::string_view placeholder;
    std::string_view section;
    Field field;
    std::string_view help;
    std::vector<std::string_view> choices{};
    double least = -std::numeric_limits<double>::infinity();
    double most = std::numeric_limits<double>::infinity();
    /// The methods that read it; empty if it does not depend on the method.
    std::vector<std::string_view> methods{};
    /// The default of a method's own option.
    OptionValue usual{};

    [[nodiscard]] OptionKind kind() const;
    [[nodiscard]] OptionValue value_in(const Options& options) const;
    /// Storing nothing restores the default.
    void store(Options& options, const OptionValue& value) const;
    [[nodiscard]] bool is_read_by(std::string_view method) const;
    /// `help`, with the choices and the default.
    [[nodiscard]] std::string full_help() const;
};

std::span<const OptionDescription> option_descriptions();

/// Sets an option from text: one word, or several for a list. `_` may stand for `-` in the name.
void set_option(Options& options, std::string_view name, const std::vector<std::string>& words);

/// An option's value as `set_option` takes it; empty if it is not given.
std::vector<std::string> option_words(const Options& options, const OptionDescription& option);

/// Throws `InputError` for a value out of range or for options that contradict each other.
void validate(const Options& options);

}  // namespace rewired
