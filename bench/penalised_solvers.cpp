// Times one of the solvers behind the penalised methods, on matrices that bench/rows wrote as raw doubles by columns.
// Prints the least processor time of several runs, and writes the answer for the caller to check.
#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "least_seconds.hpp"
#include "numeric/correlation/kendall.hpp"
#include "numeric/difference/difference_solver.hpp"
#include "numeric/glasso/graphical_lasso.hpp"
#include "rewired/monitor.hpp"

namespace {
using namespace rewired;

Matrix read_doubles(const std::string& file, Index columns) {
    const auto bytes = static_cast<Index>(std::filesystem::file_size(file));
    Matrix matrix(bytes / 8 / columns, columns);
    std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(matrix.data()), bytes);
    return matrix;
}

void write_doubles(const std::string& file, const Matrix& matrix) {
    std::ofstream(file, std::ios::binary).write(reinterpret_cast<const char*>(matrix.data()), matrix.size() * 8);
}

void print_least_seconds(const std::function<void()>& work) {
    fmt::print("{}\n", least_seconds(work));
}

/// The path's last solution.
Matrix time_path(const std::string& solver, const Matrix& input, const std::vector<double>& penalties) {
    const Index genes = input.cols();
    const DifferenceOptions options{.symmetric = solver != "ldgm"};
    const Matrix x = input.topRows(genes), y = input.bottomRows(genes);
    DifferenceSolution solution;
    print_least_seconds([&] {
        const auto pair = dense_correlation_pair(x, y);
        const auto path = (solver == "constrained-l1" ? difference_programme : difference_lasso)(*pair, options);
        for (const double penalty : penalties) {
            solution = path->solve(penalty);
            if (solution.ending != Ending::converged) throw std::runtime_error("the path did not converge");
        }
    });
    Matrix d = Matrix::Zero(genes, genes);
    for (const auto& [row, column, value] : solution.entries) {
        d(row, column) = value;
        if (options.symmetric) d(column, row) = value;
    }
    return d;
}

}  // namespace

/// Arguments: SOLVER INPUT COLUMNS OUTPUT [PENALTY...]. A path takes its two matrices one above the other.
int main(int count, char** arguments) {
    const std::vector<std::string> words(arguments + 1, arguments + count);
    const std::string& solver = words.at(0);
    const Matrix input = read_doubles(words.at(1), std::stol(words.at(2)));
    std::vector<double> penalties;
    for (std::size_t k = 4; k < words.size(); ++k) penalties.push_back(std::stod(words[k]));
    Matrix answer;
    supervise(1, {}, [&] {
        if (solver == "kendall") {
            print_least_seconds([&] { answer = kendall(input); });
        } else if (solver == "glasso") {
            print_least_seconds(
                [&] { answer = graphical_lasso(input, penalties.at(0), {.penalise_diagonal = true}).precision; });
        } else {
            answer = time_path(solver, input, penalties);
        }
    });
    write_doubles(words.at(3), answer);
}
