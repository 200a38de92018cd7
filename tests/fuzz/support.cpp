#include "fuzz/support.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>

#include "io/text/cells.hpp"
#include "rewired/table.hpp"

namespace rewired::fuzz {

void require(bool promise, std::source_location place) {
    if (!promise) throw std::logic_error(fmt::format("broken promise at {}:{}", place.file_name(), place.line()));
}

void require_utf8(const std::vector<std::string>& texts) {
    for (const std::string& text : texts) require(valid_utf8(text) == text);
}

std::string_view take_until(char separator, std::string_view& rest) {
    const std::string_view part = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    return part;
}

std::vector<Source> cut_into_files(std::string_view input, std::size_t count) {
    std::vector<Source> files(count);
    for (Source& file : files) {
        const std::string_view part = take_until('\f', input);
        const auto block = std::make_shared<std::vector<char>>(part.begin(), part.end());
        file = {.origin = "file", .content = {{block->data(), block->size()}, block}};
    }
    return files;
}

std::filesystem::path fresh_folder() {
    static const struct Scratch {
        std::filesystem::path path = std::filesystem::temp_directory_path() / fmt::format("rewired_fuzz_{}", getpid());
        ~Scratch() { remove_all(path); }
    } scratch;
    remove_all(scratch.path);
    create_directory(scratch.path);
    return scratch.path;
}

Study checked_study(StudyParts parts) {
    Study study = join_study(std::move(parts), {});
    const Expression& cells = study.expression;
    for (const Texts& texts : {cells.genes, cells.aliases, cells.samples, study.samples.column_names, study.notes})
        require_utf8(texts);
    std::vector<double> values(cells.samples.size());
    for (std::size_t gene = 0; gene < cells.genes.size(); ++gene) cells.copy_gene(gene, values);
    require(std::ranges::none_of(cells.values, [](double value) { return std::isinf(value); }));
    for (const Texts& column : study.samples.columns) {
        require(column.size() == cells.samples.size());
        require_utf8(column);
    }
    return study;
}

}  // namespace rewired::fuzz
