#include <iostream>
#include <rewired/read.hpp>
#include <rewired/run.hpp>

int main(int count, char** arguments) {
    if (count != 3) return 2;
    rewired::Options options;
    options.samples = arguments[2];
    options.case_group = "lymphoid";
    const rewired::Results results = rewired::run(rewired::read_study({arguments[1]}, options), options);
    for (const std::string& sentence : rewired::summary_sentences(results)) std::cout << sentence << '\n';
    return results.edges().rows() > 0 && results.tables.at("modules").get<rewired::Flags>("selected").at(0) ? 0 : 1;
}
