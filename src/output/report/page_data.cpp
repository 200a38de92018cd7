#include "output/report/page_data.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <numeric>
#include <unordered_map>

#include "output/exports/edge_rows.hpp"
#include "output/exports/palette.hpp"
#include "output/folder/run_json.hpp"
#include "output/report/page_json.hpp"

namespace rewired {
namespace {

using Rows = std::vector<std::size_t>;
/// Chooses at most this many rows of a table.
using RowChoice = std::function<Rows(std::size_t most)>;

constexpr std::size_t page_candidates = 500;
constexpr std::size_t page_samples_per_group = 750;
constexpr std::size_t page_names_set_aside = 50;
constexpr std::size_t edge_bytes = 1'500'000, gene_bytes = 3'000'000, value_bytes = 3'000'000,
                      pathway_bytes = 1'000'000, hub_bytes = 500'000, sample_bytes = 300'000, other_bytes = 50'000;

Rows first_rows(std::size_t count) {
    Rows rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

/// Evenly spaced samples of each group, so that a small group is not lost beside a large one.
Rows spread_samples(const Table& samples, std::size_t most) {
    std::map<std::string_view, Rows> groups;
    const Texts& names = samples.get<Texts>("group");
    for (std::size_t row = 0; row < names.size(); ++row) groups[names[row]].push_back(row);
    const std::size_t each = most < names.size() ? most / groups.size() : names.size();
    Rows rows;
    for (const auto& [name, members] : groups) {
        const std::size_t kept = std::min({members.size(), each, page_samples_per_group});
        for (std::size_t k = 0; k < kept; ++k) rows.push_back(members[k * members.size() / kept]);
    }
    return rows;
}

PageJson table_json(const Table& table, const Rows& rows) {
    PageJson json;
    json.open('{');
    json.key("total").value(static_cast<std::int64_t>(table.rows()));
    json.key("columns").open('{');
    for (const Column& column : table.columns) {
        json.key(column.name).open('[');
        std::visit(
            [&](const auto& values) {
                for (const std::size_t row : rows) json.value(values[row]);
            },
            column.values);
        json.close(']');
    }
    json.close('}');
    json.close('}');
    return json;
}

/// Writes as many of the chosen rows as fit in `bytes`, and returns them.
Rows write_table(PageJson& json, const std::string& name, const Table& table, std::size_t bytes,
                 const RowChoice& choose) {
    constexpr std::size_t least_cell_bytes = 2;
    Rows rows =
        choose(std::min(table.rows(), bytes / least_cell_bytes / std::max<std::size_t>(table.columns.size(), 1)));
    PageJson part = table_json(table, rows);
    while (part.text().size() > bytes && !rows.empty()) {
        rows = choose(rows.size() * bytes / part.text().size() * 19 / 20);
        part = table_json(table, rows);
    }
    json.key(name).insert(part);
    return rows;
}

/// The values of the leading edges' genes, in hundredths.
void write_values(PageJson& json, const Table& values, const Table& edges, const Rows& edge_rows, const Rows& samples) {
    std::unordered_map<std::string_view, const Numbers*> unwritten;
    for (const Column& column : values.columns) unwritten[column.name] = &std::get<Numbers>(column.values);
    const std::size_t limit = json.text().size() + value_bytes;
    for (const std::size_t row : edge_rows) {
        if (json.text().size() > limit) break;
        for (const char* end : {"source", "target"}) {
            const auto gene = unwritten.extract(edges.get<Texts>(end)[row]);
            if (gene.empty()) continue;
            json.key(gene.key()).open('[');
            for (const std::size_t sample : samples) {
                const double value = (*gene.mapped())[sample];
                std::abs(value) < 1e15 ? json.value(static_cast<std::int64_t>(std::llround(value * 100)))
                                       : json.value(value);
            }
            json.close(']');
        }
    }
}

void write_tables(PageJson& json, const Results& results) {
    const auto& tables = results.tables;
    json.key("tables").open('{');
    const Rows edge_rows = write_table(json, "edges", results.edges(), edge_bytes, [&](std::size_t most) {
        return leading_edge_rows(results.edges(), page_candidates, most);
    });
    for (const auto& [name, bytes] :
         std::initializer_list<std::pair<std::string, std::size_t>>{{"genes", gene_bytes},
                                                                    {"pathways", pathway_bytes},
                                                                    {"data/hub_path", hub_bytes},
                                                                    {"path", other_bytes},
                                                                    {"agreement", other_bytes},
                                                                    {"data/components", other_bytes}}) {
        if (tables.contains(name)) write_table(json, name, tables.at(name), bytes, first_rows);
    }
    Rows sample_rows;
    if (tables.contains("data/samples")) {
        const Table& samples = tables.at("data/samples");
        sample_rows = write_table(json, "data/samples", samples, sample_bytes,
                                  [&](std::size_t most) { return spread_samples(samples, most); });
    }
    json.close('}');
    json.key("values").open('{');
    if (tables.contains("data/values"))
        write_values(json, tables.at("data/values"), results.edges(), edge_rows, sample_rows);
    json.close('}');
}

void write_set_aside(PageJson& json, const std::vector<SetAside>& groups) {
    json.open('[');
    for (const auto& [reason, names] : groups) {
        json.open('{');
        json.key("reason").value(reason);
        json.key("count").value(static_cast<std::int64_t>(names.size()));
        json.key("names").value(Texts(names.begin(), names.begin() + std::min(names.size(), page_names_set_aside)));
        json.close('}');
    }
    json.close(']');
}

void write_record(PageJson& json, const Results& results) {
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    const RunRecord& record = results.record;
    const Options& options = record.options;
    json.key("version").value(record.version);
    json.key("command").value(record.command);
    json.key("method").value(options.method.front());
    json.key("description").value(record.method_description);
    json.key("citation").value(record.method_citation);
    json.key("measure").value(record.measure);
    json.key("preparation").value(record.preparation + " " + record.permuting);
    json.key("case").value(options.case_group);
    json.key("control").value(options.control_group);
    json.key("caseSamples").value(record.case_samples);
    json.key("controlSamples").value(record.control_samples);
    json.key("selected")
        .value(static_cast<std::int64_t>(std::ranges::count(results.edges().get<Flags>("selected"), true)));
    json.key("rule").value(selection_rule_name(record.selection));
    json.key("fdr").value(options.fdr);
    json.key("permutations").value(options.permutations.value_or(0));
    json.key("subsamples").value(options.subsamples);
    json.key("seed").value(options.seed);
    json.key("penalty").value(record.penalty.value_or(none));
    json.key("converged").value(record.converged);
    json.key("globalP").value(record.global_p_value.value_or(none));
    json.key("notes").value(record.notes);
    write_set_aside(json.key("genesSetAside"), record.genes_set_aside);
    write_set_aside(json.key("samplesSetAside"), record.samples_set_aside);
}

}  // namespace

std::string page_data(const Results& results) {
    PageJson json;
    json.open('{');
    json.key("run").open('{');
    write_record(json, results);
    json.close('}');
    json.key("colours").open('{');
    for (const auto& [change, colour] : change_colours) json.key(change).value(colour);
    json.close('}');
    write_tables(json, results);
    json.close('}');
    return json.text();
}

}  // namespace rewired
