#include <unistd.h>

#include <cstdlib>
#include <string_view>

#include "base/machine.hpp"
#include "command.hpp"

int main(int argc, char** argv) {
    // As it is loaded, OpenBLAS starts threads that we never use, and under `ulimit -v` they wait for ever for their
    // memory. Only the environment can prevent that, so the program starts again without them.
    const char* blas_threads = std::getenv("OPENBLAS_NUM_THREADS");
    if (rewired::address_space_is_capped() && (blas_threads == nullptr || std::string_view(blas_threads) != "1")) {
        setenv("OPENBLAS_NUM_THREADS", "1", 1);
        execvp(argv[0], argv);
    }
    return rewired::cli::main(argc, argv);
}
