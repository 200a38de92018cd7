#pragma once

#include <filesystem>
#include <limits>

namespace rewired {

struct ResourceLimits {
    double cores = std::numeric_limits<double>::infinity();
    double bytes = std::numeric_limits<double>::infinity();
};

/// The tightest limits on this process from control groups (versions 1 and 2) in the file system under `root`.
ResourceLimits control_group_limits(const std::filesystem::path& root = "/");

/// The cores that this process may use, within its affinity mask, container and SLURM job.
int usable_cores();

/// The bytes of memory that this process may use, within its machine, `ulimit`, container and SLURM job.
double usable_memory();

/// Whether `ulimit -v` is set, as some schedulers do. It counts memory that is merely reserved.
bool address_space_is_capped();

}  // namespace rewired
