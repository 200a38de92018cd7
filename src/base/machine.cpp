#include "base/machine.hpp"

#include <sys/resource.h>
#include <tbb/info.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <string>

namespace rewired {
namespace {

constexpr double no_limit = std::numeric_limits<double>::infinity();

/// The number in the given field of a file. "max", -1 and a missing file all mean no limit.
double limit_in_file(const std::filesystem::path& file, int field = 0) {
    std::ifstream text(file);
    double value = 0;
    for (int k = 0; k <= field; ++k) text >> value;
    if (text && value > 0) return value;
    return no_limit;
}

double limit_in_environment(const char* name) {
    const char* text = std::getenv(name);
    const double value = text == nullptr ? 0 : std::strtod(text, nullptr);
    if (value > 0) return value;
    return no_limit;
}

rlim_t address_space() {
    rlimit limit{};
    getrlimit(RLIMIT_AS, &limit);
    return limit.rlim_cur;
}

void tighten(ResourceLimits& limits, const std::filesystem::path& group) {
    limits.bytes =
        std::min({limits.bytes, limit_in_file(group / "memory.max"), limit_in_file(group / "memory.limit_in_bytes")});
    const double quota = std::min(limit_in_file(group / "cpu.max"), limit_in_file(group / "cpu.cfs_quota_us"));
    const double period = std::min(limit_in_file(group / "cpu.max", 1), limit_in_file(group / "cpu.cfs_period_us"));
    if (std::isfinite(quota) && std::isfinite(period)) limits.cores = std::min(limits.cores, quota / period);
}

}  // namespace

ResourceLimits control_group_limits(const std::filesystem::path& root) {
    ResourceLimits limits;
    std::ifstream groups(root / "proc/self/cgroup");
    for (std::string number, controllers, path;
         std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
        std::filesystem::path group = root / "sys/fs/cgroup" / controllers;
        tighten(limits, group);
        for (const auto& part : std::filesystem::path(path).relative_path()) tighten(limits, group /= part);
    }
    return limits;
}

int usable_cores() {
    const double cores = std::min({static_cast<double>(tbb::info::default_concurrency()), control_group_limits().cores,
                                   limit_in_environment("SLURM_CPUS_PER_TASK")});
    return std::max(1, static_cast<int>(std::ceil(cores)));
}

bool address_space_is_capped() {
    return address_space() != RLIM_INFINITY;
}

double usable_memory() {
    constexpr double mebibyte = 1 << 20;
    return std::min(
        {static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGE_SIZE)),
         static_cast<double>(address_space()), control_group_limits().bytes,
         mebibyte * limit_in_environment("SLURM_MEM_PER_NODE"),
         mebibyte * limit_in_environment("SLURM_MEM_PER_CPU") * limit_in_environment("SLURM_CPUS_ON_NODE")});
}

}  // namespace rewired
