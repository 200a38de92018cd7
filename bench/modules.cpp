// Prints the seconds to prepare a study, and to find and test its modules.
// Usage: modules EXPRESSION_FILE SAMPLE_TABLE
#include <fmt/format.h>

#include "analysis/modules/module_analysis.hpp"
#include "least_seconds.hpp"
#include "rewired/monitor.hpp"
#include "rewired/read.hpp"

int main(int argc, char** argv) {
    using namespace rewired;
    if (argc != 3) return 2;
    Options options;
    options.samples = argv[2];
    options.case_group = "case";
    options.permutations = 100;
    supervise(1, {}, [&] {
        const Study study = read_study({argv[1]}, options);
        Cohort cohort;
        const double preparing = least_seconds([&] { cohort = std::move(assemble_cohorts(study, options).front()); });
        const double testing = least_seconds([&] { analyse_modules(cohort, observed_groups(cohort), options); });
        fmt::print("{} {}\n", preparing, testing);
    });
}
