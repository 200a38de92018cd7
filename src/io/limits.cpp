#include "io/limits.hpp"

#include "base/fail.hpp"
#include "base/machine.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace rewired {

void check_shape(std::string_view origin, std::int64_t rows, std::int64_t columns) {
    if (rows <= most_names && columns <= most_names) return;
    refuse("{} is past the limit of {}. Keep only the genes and samples that you want to compare.", origin,
           count_of(most_names, rows > most_names ? "row" : "column"));
}

void check_memory(std::string_view origin, double bytes) {
    static const double usable = usable_memory();
    if (bytes <= usable) return;
    refuse(
        "{} needs at least {} of memory, and {} may be used here. Keep only the genes and samples "
        "that you want to compare, or use a larger machine.",
        origin, byte_size(bytes), byte_size(usable));
}

void check_expansion(std::string_view origin, double stored_bytes, double expanded_bytes) {
    constexpr double always_allowed = 128 << 20, largest_ratio = 500;
    if (expanded_bytes > always_allowed + largest_ratio * stored_bytes) {
        refuse(
            "{} expands to more than {} times its size, which measurements do not. If it is the right file, give it "
            "uncompressed.",
            origin, largest_ratio);
    }
    if (expanded_bytes > largest_content) {
        refuse("{} holds more than the limit of {} GiB. Keep only the genes and samples that you want to compare.",
               origin, largest_content >> 30);
    }
}

}  // namespace rewired
