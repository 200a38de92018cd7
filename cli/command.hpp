#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "rewired/options.hpp"

namespace rewired::cli {

/// An argument of a command: an option if its name starts with `--`, and positional otherwise.
struct Argument {
    enum class Kind { one, many, flag };

    std::string name;
    std::string placeholder;
    std::string help;
    Kind kind = Kind::one;
    bool required = false;
};

/// What the user typed.
struct Invocation {
    /// With the options of a run that the command shares.
    Options options;
    /// The words of every argument that was given, by name. A flag has the word "true".
    std::map<std::string, std::vector<std::string>> given;
    /// The whole command, quoted for a shell.
    std::string command_line;

    [[nodiscard]] bool has(const std::string& name) const { return given.contains(name); }
    [[nodiscard]] const std::string& word(const std::string& name) const { return given.at(name).front(); }
};

/// A subcommand. `execute` runs inside `supervise`; it throws `InputError` for exit status 2.
struct Command {
    std::string name;
    std::string help;
    std::vector<Argument> arguments;
    /// Names from `option_descriptions()`.
    std::vector<std::string_view> shared_options;
    std::function<void(const Invocation&)> execute;
};

Command run_command();
Command inspect_command();
Command report_command();
Command confirm_command();
Command merge_command();
Command simulate_command();
Command evaluate_command();

/// Runs the command line and returns its exit status.
int main(int argc, const char* const* argv);

}  // namespace rewired::cli
