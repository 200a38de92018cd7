// Prints the seconds that finding modules and all their tests take. Usage: modules EXPRESSION_FILE SAMPLE_TABLE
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
        Study study = read_study({argv[1]}, options);
        fmt::print("{}\n", least_seconds([&] {
                       const Cohort cohort = assemble_cohorts(study, options).front();
                       analyse_modules(cohort, observed_groups(cohort), options);
                   }));
    });
}
