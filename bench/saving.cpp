// Times the making of each file of a results folder, and the whole of saving it. Usage: saving FOLDER SCRATCH_FOLDER
#include <fmt/format.h>

#include "least_seconds.hpp"
#include "output/folder/folder_files.hpp"
#include "rewired/folder.hpp"
#include "rewired/monitor.hpp"

namespace {

void print_least_time(const std::string& name, const std::function<void()>& work) {
    fmt::print("{:<24}{:8.2f} ms of CPU\n", name, 1e3 * rewired::least_seconds(work));
}

}  // namespace

int main(int argc, char** argv) {
    using namespace rewired;
    if (argc != 3) return 2;
    supervise(1, {}, [&] {
        const Results results = load_results(argv[1]);
        for (const std::string& file : result_files(results))
            print_least_time(file, [&] { result_file_bytes(results, file); });
        print_least_time("save_results", [&] { save_results(results, argv[2], true); });
    });
}
