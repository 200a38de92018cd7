// A pipeline leaves the counts among alignments, logs and summaries, under names that differ from one to the next.
// So each file is judged by its first lines, and files that list the same genes form a family.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/formats/formats.hpp"
#include "io/matrix_shape.hpp"
#include "io/samples/sample_match.hpp"
#include "io/text/cells.hpp"
#include "io/text/compression.hpp"
#include "io/text/number_rows.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

namespace fs = std::filesystem;

struct SampleFile {
    /// Within the folder.
    fs::path path;
    /// The first genes, or none if it is not the counts of one sample.
    Cells genes;
    bool has_counts = false;
};

using Family = std::vector<const SampleFile*>;

void list_files(const fs::path& folder, const fs::path& inner, int depth, std::vector<SampleFile>& files) {
    std::error_code absent;
    for (const fs::path& entry : folder_entries(folder / inner)) {
        if (is_regular_file(entry, absent)) files.push_back({inner / entry.filename()});
        if (depth > 1 && is_directory(entry, absent)) list_files(folder, inner / entry.filename(), depth - 1, files);
    }
}

/// The one column of values, or the read counts among several. Says whether a heading calls them counts.
std::pair<Expression, bool> read_counts(const Source& source, ReadingLog& log) {
    static const Cells count_headings = {"NumReads",   "est_counts", "expected_count",
                                         "unstranded", "raw_count",  "count"};
    const TextTable table = cut_into_rows(source.origin, text_of(source));
    const LayoutHints hints({.orientation = "genes"}, nullptr);
    Layout layout = find_layout(table, hints);
    assign_roles(layout, table, hints);
    const auto is_counts = [](const std::string& heading) { return is_among(heading, count_headings); };
    auto column = std::ranges::find_if(layout.headings, is_counts) - layout.headings.begin();
    const bool is_headed = column < std::ssize(layout.headings);
    if (!is_headed) {
        // STAR's first column counts both strands.
        const bool is_star = table.text.view.substr(0, 1024).find("N_unmapped") != std::string_view::npos;
        if (std::ranges::count(layout.roles, Role::value) != 1 && !is_star)
            refuse("{} is not the counts of one sample. Move it out of the folder.", table.origin);
        column = std::ranges::find(layout.roles, Role::value) - layout.roles.begin();
    }
    std::ranges::replace(layout.roles, Role::value, Role::skipped);
    if (column < std::ssize(layout.roles)) layout.roles[column] = Role::value;
    return {read_number_rows(table, std::move(layout), log).cells, is_headed};
}

void probe(const fs::path& folder, SampleFile& file) {
    constexpr std::size_t length = 1 << 16;
    std::string head = first_bytes(folder / file.path, length);
    if (head.size() == length) head.resize(head.rfind('\n') + 1);
    try {
        ReadingLog unused;
        auto [counts, is_headed] = read_counts({.content = {head}}, unused);
        file.genes = std::move(counts.genes);
        file.has_counts =
            is_headed || std::ranges::all_of(counts.values, [](double value) { return value == std::floor(value); });
    } catch (const InputError&) {
        file.genes.clear();
    }
}

std::vector<Family> find_families(const std::vector<SampleFile>& files) {
    std::vector<Family> families;
    std::vector<std::unordered_set<std::string_view>> genes;
    for (const SampleFile& file : files) {
        if (file.genes.empty()) continue;
        const std::span first(file.genes.data(), std::min<std::size_t>(file.genes.size(), 20));
        std::size_t k = 0;
        for (; k < families.size(); ++k) {
            const auto shared =
                std::ranges::count_if(first, [&](const std::string& gene) { return genes[k].contains(gene); });
            if (2 * shared > std::ssize(first) && families[k][0]->has_counts == file.has_counts) break;
        }
        if (k == families.size()) genes.emplace_back(file.genes.begin(), file.genes.end());
        families.resize(genes.size());
        families[k].push_back(&file);
    }
    std::erase_if(families, [](const Family& family) { return family.size() < 2; });
    return families;
}

/// A long list before a summary, counts before other values, and genes before transcripts.
Family choose_family(std::vector<Family> families, const std::string& origin) {
    static constexpr std::size_t surely_genes = 200;
    if (families.empty()) {
        refuse(
            "the folder {} has neither a matrix.mtx nor a file of counts for each sample. Give the expression file "
            "itself.",
            origin);
    }
    const auto rank = [](const Family& family) {
        const SampleFile& file = *family[0];
        const bool names_genes = lower_case(file.path.filename().string()).find("gene") != std::string::npos;
        return std::tuple(std::min(file.genes.size(), surely_genes), file.has_counts, names_genes);
    };
    std::ranges::stable_sort(families, std::greater{}, rank);
    if (families.size() > 1 && rank(families[0]) == rank(families[1])) {
        refuse(
            "the folder {} has two kinds of counts, such as {} and {}. Choose with --layer and a part of their names.",
            origin, shown(families[0][0]->path.string()), shown(families[1][0]->path.string()));
    }
    return families[0];
}

/// Files whose names end as all the family's do. If one is damaged or has other genes, that must not go unseen.
Family namesakes_of(const Family& family, const std::vector<SampleFile>& files) {
    std::string ending = family[0]->path.filename().string();
    for (const SampleFile* file : family) {
        while (!file->path.string().ends_with(ending)) ending.erase(0, 1);
    }
    const std::unordered_set<const SampleFile*> members(family.begin(), family.end());
    const auto depth = [](const SampleFile& file) { return std::ranges::distance(file.path); };
    Family namesakes;
    for (const SampleFile& file : files) {
        if (!members.contains(&file) && !ending.empty() && file.path.string().ends_with(ending) &&
            depth(file) == depth(*family[0]))
            namesakes.push_back(&file);
    }
    return namesakes;
}

/// Keeps the files that the sample table names, if it names any, and gives the names of their samples: the entries of
/// the folder, or the whole paths where those serve better.
Cells name_samples(Family& family, const Family& namesakes, const SampleTable* samples, const Options& options,
                   const std::string& origin, ReadingLog& log) {
    const std::size_t members = family.size();
    family.insert(family.end(), namesakes.begin(), namesakes.end());
    Cells entries, paths;
    for (const SampleFile* file : family) {
        entries.push_back(as_name(file->path.begin()->string()));
        paths.push_back(as_name(file->path.string()));
    }
    const auto by_entry = listed_samples(samples, entries, options), by_path = listed_samples(samples, paths, options);
    const bool uses_entries = count_distinct(entries) == entries.size() &&
                              std::ranges::count(by_entry, true) >= std::ranges::count(by_path, true);
    const std::vector<bool>& is_listed = uses_entries ? by_entry : by_path;
    const bool any_listed = std::ranges::count(is_listed, true) > 0;
    Family kept;
    Cells names, unlisted, others;
    for (std::size_t k = 0; k < family.size(); ++k) {
        const bool is_kept = any_listed ? is_listed[k] : k < members;
        (is_kept ? names : k < members ? unlisted : others).push_back(uses_entries ? entries[k] : paths[k]);
        if (is_kept) kept.push_back(family[k]);
    }
    if (!unlisted.empty()) log.notes.push_back(unlisted_note(samples->origin, origin, unlisted));
    if (!others.empty() && !any_listed)
        log.notes.push_back(
            fmt::format("Passed over {} in {}, as not like the other counts.", examples(others), origin));
    family = std::move(kept);
    return names;
}

/// The row of each of the first file's genes in another file.
std::vector<std::size_t> rows_in(const Expression& other, const Expression& first) {
    std::vector<std::size_t> rows(first.genes.size());
    std::iota(rows.begin(), rows.end(), 0);
    if (other.genes == first.genes) return rows;
    std::unordered_map<std::string_view, std::size_t> places;
    for (std::size_t row = 0; row < other.genes.size(); ++row) places.emplace(other.genes[row], row);
    for (std::size_t& row : rows) {
        const auto place = places.extract(first.genes[row]);
        if (!place || other.genes.size() != rows.size())
            refuse("{} and {} do not list the same genes. Count every sample against one annotation.", first.origin,
                   other.origin);
        row = place.mapped();
    }
    return rows;
}

}  // namespace

GivenMatrix read_sample_files(const fs::path& folder, const Options& options, const SampleTable* samples,
                              ReadingLog& log) {
    constexpr int deepest = 4;
    const std::string origin = valid_utf8(folder.string());
    std::vector<SampleFile> files;
    list_files(folder, {}, deepest, files);
    std::erase_if(files, [&](const SampleFile& file) {
        std::error_code absent;
        return file.path.string().find(options.layer) == std::string::npos ||
               equivalent(folder / file.path, options.samples, absent);
    });
    parallel_for(std::ssize(files), [&](std::size_t k) { probe(folder, files[k]); });
    Family family = choose_family(find_families(files), origin);
    const Cells names = name_samples(family, namesakes_of(family, files), samples, options, origin, log);

    std::vector<ReadingLog> logs(family.size());
    const auto read = [&](std::size_t k) {
        return read_counts(open_source(folder / family[k]->path, "expression", logs[k]), logs[k]).first;
    };
    const Expression first = read(0);
    GivenMatrix matrix{.cells = {origin, first.genes, first.aliases, names},
                       .orientation = "genes",
                       .format = "a folder of files such as " + valid_utf8(family[0]->path.string()),
                       .is_finite = true};
    allocate_values(matrix.cells, first.genes.size() * names.size());
    parallel_for(std::ssize(family), [&](std::size_t sample) {
        const Expression counts = sample == 0 ? first : read(sample);
        const std::vector<std::size_t> rows = rows_in(counts, first);
        for (std::size_t gene = 0; gene < rows.size(); ++gene)
            counts.copy_gene(rows[gene], {&matrix.cells.values[gene * names.size() + sample], 1});
    });
    for (const ReadingLog& each : logs) log.inputs.push_back(each.inputs[0]);
    std::ranges::copy(logs[0].notes, std::back_inserter(log.notes));  // The first file speaks for the others.
    return matrix;
}

}  // namespace rewired
