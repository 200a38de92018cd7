#include "support/reference.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <vector>

#include "base/random.hpp"

namespace rewired::test {

std::filesystem::path shared_folder() {
    const char* folder = std::getenv("REWIRED_SHARED");
    return folder == nullptr ? "../shared" : folder;
}

Matrix reference_matrix(const std::string& name) {
    std::ifstream file(shared_folder() / "reference" / name);
    std::string line;
    if (!std::getline(file, line)) throw std::runtime_error("cannot read " + name);
    std::vector<double> values;
    Index rows = 0;
    for (; std::getline(file, line); ++rows) {
        std::istringstream cells(line.substr(line.find('\t')));
        for (double value = 0; cells >> value;) values.push_back(value);
    }
    return Eigen::Map<Matrix>(values.data(), std::ssize(values) / rows, rows).transpose();
}

Matrix normal_matrix(Index rows, Index columns, std::uint64_t seed) {
    Random random(seed, "test");
    Matrix values(rows, columns);
    for (double& value : values.reshaped()) value = random.normal();
    return values;
}

Groups standardised_groups(const Matrix& cases, const Matrix& control) {
    const auto standardised = [](const Matrix& values) -> Samples {
        const Matrix centred = values.rowwise() - values.colwise().mean();
        return (centred.colwise().normalized() * std::sqrt(values.rows())).cast<float>();
    };
    return Groups::of_two(standardised(cases), standardised(control));
}

}  // namespace rewired::test
