#include "command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <new>

#include "base/fail.hpp"
#include "base/option_words.hpp"
#include "rewired/run.hpp"
#include "terminal.hpp"

namespace rewired::cli {
namespace {

constexpr int bad_input_status = 2;
constexpr int interrupted_status = 130;

CLI::Option* add_argument(CLI::App& app, const Argument& argument) {
    if (argument.kind == Argument::Kind::flag) return app.add_flag(argument.name, argument.help);
    CLI::Option* option = app.add_option(argument.name)->description(argument.help);
    option->type_name(argument.placeholder)->required(argument.required);
    if (argument.kind == Argument::Kind::many) {
        option->take_all();
        if (option->get_positional()) option->expected(1, -1)->allow_extra_args();
    }
    return option;
}

Argument as_argument(const OptionDescription& option) {
    Argument argument{"--" + std::string(option.name), std::string(option.placeholder), option.full_help()};
    if (option.kind() == OptionKind::flag) argument.kind = Argument::Kind::flag;
    if (option.kind() == OptionKind::texts) argument.kind = Argument::Kind::many;
    return argument;
}

void add_command(CLI::App& app, const Command& command) {
    CLI::App& parser = *app.add_subcommand(command.name, command.help);
    for (const Argument& argument : command.arguments) add_argument(parser, argument);
    for (const OptionDescription& option : option_descriptions()) {
        if (std::ranges::count(command.shared_options, option.name) == 0) continue;
        add_argument(parser, as_argument(option))->group(std::string(option.section));
    }
}

std::string shell_word(const std::string& word) {
    constexpr auto plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
    if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) return word;
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return quoted + "'";
}

void execute(const Command& command, const CLI::App& parser, std::span<const char* const> words) {
    Invocation invocation{.command_line = "rewired"};
    for (const char* word : words) invocation.command_line += " " + shell_word(word);
    for (const CLI::Option* option : parser.get_options()) {
        if (option->count() > 0) invocation.given[option->get_name()] = option->results();
    }
    for (const Argument& argument : command.arguments) {
        if (invocation.has(argument.name)) refuse_empty(argument.name, invocation.given[argument.name]);
    }
    for (const std::string_view name : command.shared_options) {
        const auto given = invocation.given.find("--" + std::string(name));
        if (given != invocation.given.end()) set_option(invocation.options, name, given->second);
    }
    validate(invocation.options);
    Terminal terminal(invocation.options.quiet);
    supervise(invocation.options.threads, terminal.monitor(), [&] { command.execute(invocation); });
}

int fail(int status, std::string_view message) {
    std::fputs(fmt::format("rewired: {}\n", message).c_str(), stderr);
    return status;
}

int status_of_output() {
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return 0;
    return fail(1, "cannot write to standard output. Check where it leads, and the free space there.");
}

}  // namespace

int main(int argc, const char* const* argv) {
    const std::vector<Command> commands = {run_command(),   inspect_command(),  report_command(),  confirm_command(),
                                           merge_command(), simulate_command(), evaluate_command()};
    CLI::App app("rewired finds the gene regulations that differ between two groups of samples.", "rewired");
    app.set_version_flag("--version", fmt::format("rewired {}", version()));
    app.require_subcommand(0, 1);
    app.footer(
        "Example:\n  rewired run expression.tsv --samples samples.tsv --case asthma --control control --out results");
    app.get_formatter()->column_width(28);
    for (const Command& command : commands) add_command(app, command);
    try {
        app.parse(argc, argv);
        if (app.get_subcommands().empty()) refuse("name a command.\n\n{}", app.help());
        const CLI::App& parser = *app.get_subcommands().front();
        execute(*std::ranges::find(commands, parser.get_name(), &Command::name), parser, {argv + 1, argv + argc});
        return status_of_output();
    } catch (const CLI::Success& request) {
        app.exit(request);
        return status_of_output();
    } catch (const CLI::ParseError& error) {
        return fail(bad_input_status, fmt::format("{}. Add --help to see the options.", error.what()));
    } catch (const InputError& error) {
        return fail(bad_input_status, error.what());
    } catch (const Cancelled&) {
        return fail(interrupted_status, "interrupted.");
    } catch (const std::bad_alloc&) {
        return fail(1, "out of memory. Use fewer genes (--top-variable) or fewer --threads.");
    } catch (const std::exception& error) {
        return fail(1, error.what());
    }
}

}  // namespace rewired::cli
