// Times one fit of a comparison method on one thread, and prints its CPU seconds.
//
//     comparison_solvers WORK GENES FILE [LAMBDA LAMBDA2]
//
// FILE holds two equal groups as doubles, gene after gene. WORK is fused, group, cnjgl, dingo or partial. The joint
// lassos also write their two precision matrices to FILE.out, so that their accuracy can be checked.
#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "least_seconds.hpp"
#include "methods/catalog.hpp"
#include "numeric/correlation/correlation.hpp"
#include "numeric/glasso/joint_graphical_lasso.hpp"
#include "rewired/monitor.hpp"

namespace rewired {
namespace {

MatrixPair read_groups(const std::string& path, Index genes) {
    std::ifstream file(path, std::ios::binary);
    MatrixPair groups;
    for (Matrix& group : groups) {
        group.resize(std::filesystem::file_size(path) / sizeof(double) / 2 / genes, genes);
        file.read(reinterpret_cast<char*>(group.data()), group.size() * sizeof(double));
    }
    return groups;
}

double time_joint(const MatrixPair& groups, const JointPenalty& penalty, const std::string& out) {
    const MatrixPair correlations = {correlation_matrix(groups[0], CorrelationKind::pearson),
                                     correlation_matrix(groups[1], CorrelationKind::pearson)};
    MatrixPair precisions;
    const double seconds = least_seconds([&] {
        JointGraphicalLasso solver(correlations);
        if (solver.solve(penalty, {}).residual > JointLimits().tolerance) throw std::runtime_error("did not converge");
        precisions = solver.precisions();
    });
    std::ofstream file(out, std::ios::binary);
    for (const Matrix& each : precisions)
        file.write(reinterpret_cast<const char*>(each.data()), each.size() * sizeof(double));
    return seconds;
}

double time_method(const MatrixPair& values, const Method& method) {
    const Groups groups = Groups::of_two(values[0].cast<float>(), values[1].cast<float>());
    Options options;
    bootstraps_option.suggest(options, 20);
    method.resolve(options, {});
    const auto fit = method.scored() != nullptr ? method.scored()->fit : std::get<Ranked>(method.estimator).fit;
    return least_seconds([&] { fit({groups, {}, options}); });
}

double time_work(const std::vector<std::string>& words) {
    const std::string& work = words.at(0);
    const MatrixPair groups = read_groups(words.at(2), std::stoi(words.at(1)));
    if (work == "dingo" || work == "partial") return time_method(groups, method_named(work));
    const Joining kind = work == "fused" ? Joining::fused : work == "group" ? Joining::group : Joining::co_hub;
    return time_joint(groups, {kind, std::stod(words.at(3)), std::stod(words.at(4))}, words[2] + ".out");
}

}  // namespace
}  // namespace rewired

int main(int argc, char** argv) {
    rewired::supervise(1, {}, [&] { fmt::print("{}\n", rewired::time_work({argv + 1, argv + argc})); });
}
