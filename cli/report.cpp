#include <filesystem>

#include "base/progress.hpp"
#include "closing_lines.hpp"
#include "command.hpp"
#include "output/report/missing_evidence.hpp"
#include "rewired/folder.hpp"
#include "rewired/resumable.hpp"

namespace rewired::cli {
namespace {

void execute_report(const Invocation& invocation) {
    const Options& options = invocation.options;
    const std::filesystem::path source = invocation.word("folder");
    const std::filesystem::path target = options.out.empty() ? source : std::filesystem::path(options.out);
    Results results = load_results(source);
    if (invocation.has("--fdr")) {
        reselect(results, options.fdr);
        if (const std::string note = missing_evidence_note(results); !note.empty()) announce(note);
    }
    if (!options.gene_sets.empty()) {
        test_gene_set_file(results, options.gene_sets);
        announce(results.record.notes.back());
    }
    if (invocation.has("--fdr") || !options.gene_sets.empty()) results.record.command += "\n" + invocation.command_line;

    const FolderLock lock(target);
    if (!options.force && std::filesystem::equivalent(source, target)) check_unedited(target);
    save_results(results, target, options.force || std::filesystem::equivalent(source, target));
    if (!options.quiet) print_closing_lines(results, target);
}

}  // namespace

Command report_command() {
    return {.name = "report",
            .help = "Redraw a results folder at another --fdr or with --gene-sets, without fitting again",
            .arguments = {{"folder", "DIR", "A results folder; it is redrawn in place unless --out is given",
                           Argument::Kind::one, true}},
            .shared_options = {"fdr", "gene-sets", "out", "threads", "quiet", "force"},
            .execute = execute_report};
}

}  // namespace rewired::cli
