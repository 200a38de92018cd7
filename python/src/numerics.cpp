// The solvers on their own. Each result is a dict of the fields of its Python class.
#include "io/limits.hpp"
#include "module.hpp"
#include "numeric/correlation/kendall.hpp"
#include "numeric/difference/ldgm_path.hpp"
#include "numeric/glasso/graphical_lasso.hpp"
#include "numeric/lasso/random_lasso.hpp"

namespace rewired::python {
namespace {

using ColumnMajor = nb::ndarray<const double, nb::ndim<2>, nb::f_contig, nb::device::cpu>;
using OwnedArray = nb::ndarray<nb::numpy, double, nb::f_contig>;

Eigen::Map<const Matrix> mapped(const ColumnMajor& array) {
    return {array.data(), static_cast<Index>(array.shape(0)), static_cast<Index>(array.shape(1))};
}

OwnedArray matrix_to_python(Matrix matrix) {
    auto* owned = new Matrix(std::move(matrix));
    const nb::capsule owner(owned, [](void* pointer) noexcept { delete static_cast<Matrix*>(pointer); });
    return {owned->data(), {static_cast<std::size_t>(owned->rows()), static_cast<std::size_t>(owned->cols())}, owner};
}

/// Refuses an array if this many square matrices of its columns would not fit in memory.
void check_squares(const ColumnMajor& array, double squares) {
    const auto columns = static_cast<double>(array.shape(1));
    check_memory("A matrix of all pairs of these columns", squares * sizeof(double) * columns * columns);
}

template <typename Fit>
nb::dict ending_of(const Fit& fit) {
    nb::dict fields;
    fields["ending"] = ending_name(fit.ending);
    fields["residual"] = fit.residual;
    fields["iterations"] = fit.iterations;
    return fields;
}

OwnedArray kendall_of(const ColumnMajor& values, int threads) {
    check_squares(values, 1);
    return matrix_to_python(computed(threads, nb::none(), [&] { return kendall(mapped(values)); }));
}

OwnedArray correlation_of(const ColumnMajor& values, std::string_view kind, int threads) {
    check_squares(values, 2);
    return matrix_to_python(computed(
        threads, nb::none(), [&] { return correlation_matrix(Matrix(mapped(values)), correlation_kind(kind)); }));
}

nb::dict fit_graphical_lasso(const ColumnMajor& correlation, double penalty, bool penalise_diagonal, double tolerance,
                             std::int64_t iterations, int threads) {
    GraphicalLassoFit fit = computed(threads, nb::none(), [&] {
        return graphical_lasso(
            mapped(correlation), penalty,
            {.penalise_diagonal = penalise_diagonal, .tolerance = tolerance, .iterations = iterations});
    });
    nb::dict fields = ending_of(fit);
    fields["precision"] = matrix_to_python(std::move(fit.precision));
    fields["covariance"] = matrix_to_python(std::move(fit.covariance));
    return fields;
}

Table entries_table(const DifferenceSolution& solution) {
    Integers rows, columns;
    Numbers values;
    for (const auto& [row, column, value] : solution.entries) {
        rows.push_back(row);
        columns.push_back(column);
        values.push_back(value);
    }
    return {{{"row", rows}, {"column", columns}, {"value", values}}};
}

nb::list fit_ldgm_path(const ColumnMajor& cases, const ColumnMajor& control, const Numbers& penalties, double shrinkage,
                       double tolerance, std::optional<std::int64_t> iterations, int threads) {
    const LdgmOptions options{.shrinkage = shrinkage, .solver = {.tolerance = tolerance, .iterations = iterations}};
    const auto path =
        computed(threads, nb::none(), [&] { return ldgm_path(mapped(control), mapped(cases), penalties, options); });
    nb::list solutions;
    for (const DifferenceSolution& solution : path) {
        nb::dict fields = ending_of(solution);
        fields["penalty"] = solution.penalty;
        fields["entries"] = table_to_python(entries_table(solution));
        solutions.append(fields);
    }
    return solutions;
}

std::pair<Numbers, Numbers> fit_random_lasso(const ColumnMajor& columns, int bootstraps, int draw, double test_level,
                                             std::uint64_t seed) {
    check_squares(columns, 0.5 * (bootstraps + LassoBatch::resamples));
    const RandomLassoFit fit = computed(1, nb::none(), [&] {
        const Samples values = mapped(columns).cast<float>();
        RandomLasso::Workspace workspace;
        const RandomLassoOptions options{
            .bootstraps = bootstraps, .draw = draw, .test_level = test_level, .seed = seed};
        return RandomLasso(values.rows(), values.cols() - 1, options).fit(values, workspace);
    });
    return {Numbers(fit.coefficients.begin(), fit.coefficients.end()),
            Numbers(fit.variances.begin(), fit.variances.end())};
}

}  // namespace

void add_numerics(nb::module_& module) {
    module.def("kendall", kendall_of);
    module.def("correlation", correlation_of);
    module.def("graphical_lasso", fit_graphical_lasso);
    module.def("ldgm_path", fit_ldgm_path, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
               nb::arg());
    module.def("random_lasso", fit_random_lasso);
}

}  // namespace rewired::python
