#include "rewired/confirm.hpp"

#include "base/fail.hpp"
#include "closing_lines.hpp"
#include "command.hpp"
#include "rewired/folder.hpp"
#include "rewired/read.hpp"
#include "rewired/resumable.hpp"

namespace rewired::cli {
namespace {

void execute_confirm(const Invocation& invocation) {
    Options options = invocation.options;
    if (options.out.empty()) options.out = "confirmation";
    const std::filesystem::path first = invocation.word("folder");
    const Results found = load_results(first);
    if (std::filesystem::exists(options.out)) {
        if (std::filesystem::equivalent(first, options.out))
            refuse("--out is {}, which holds the findings. Choose another folder.", options.out);
        check_results_folder(options.out, options.force);
    }
    Results results = confirm(found, read_study({invocation.word("expression")}, options), options);
    results.record.command = invocation.command_line;
    const FolderLock lock(options.out);
    save_results(results, options.out, options.force);
    if (!options.quiet) print_closing_lines(results, options.out);
}

}  // namespace

Command confirm_command() {
    Command command{
        .name = "confirm",
        .help = "Test the findings of a results folder in a second study",
        .arguments = {{"folder", "DIR", "The results folder of the first study", Argument::Kind::one, true},
                      {"expression", "FILE", "The expression matrix of the second study", Argument::Kind::one, true}},
        .shared_options = {"fdr", "out", "threads", "seed", "quiet", "force"},
        .execute = execute_confirm};
    for (const OptionDescription& option : option_descriptions()) {
        if ((option.section == "Input" || option.section == "Study design") && option.name != "within")
            command.shared_options.push_back(option.name);
    }
    return command;
}

}  // namespace rewired::cli
