#include "rewired/evaluate.hpp"

#include <algorithm>
#include <iterator>

#include "base/progress.hpp"
#include "command.hpp"
#include "new_files.hpp"
#include "output/folder/tsv_writer.hpp"
#include "rewired/folder.hpp"

namespace rewired::cli {
namespace {

void execute_evaluate(const Invocation& invocation) {
    std::vector<Ranking> rankings;
    for (const std::string& folder : invocation.given.at("results")) {
        std::ranges::move(rankings_of(load_results(folder), folder), std::back_inserter(rankings));
    }
    Truth truth = read_truth(invocation.word("--truth"), rankings);
    truth.directed = invocation.has("--directed");
    const Evaluation evaluation = evaluate(rankings, truth);
    for (const std::string& note : evaluation.notes) announce(note);

    const std::string summary = tsv_text(evaluation.summary);
    const std::string folder = invocation.options.out.empty() ? "evaluation" : invocation.options.out;
    write_new_files(folder,
                    {{"evaluation.tsv", summary},
                     {"curves.tsv", tsv_text(evaluation.curves)},
                     {"roc.svg", roc_svg(evaluation)},
                     {"precision_recall.svg", precision_recall_svg(evaluation)}},
                    invocation.options.force);
    fmt::print("{}", summary);
    announce(fmt::format("Wrote this table, the curves and their plots to {}.", folder));
}

}  // namespace

Command evaluate_command() {
    return {
        .name = "evaluate",
        .help = "Score results against the true edges",
        .arguments = {{"results", "DIR", "Results folders", Argument::Kind::many, true},
                      {"--truth", "FILE", "A table with the two genes of each rewired edge", Argument::Kind::one, true},
                      {"--directed", "", "Count an edge only from its source to its target", Argument::Kind::flag}},
        .shared_options = {"out", "threads", "quiet", "force"},
        .execute = execute_evaluate};
}

}  // namespace rewired::cli
