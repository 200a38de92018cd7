#include "output/report/page_data.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <ranges>
#include <unordered_map>

#include "output/exports/palette.hpp"
#include "output/folder/run_json.hpp"
#include "output/report/methods_text.hpp"
#include "output/report/page_edges.hpp"
#include "output/report/page_modules.hpp"
#include "output/report/page_table.hpp"
#include "results/sheet.hpp"

namespace rewired {
namespace {

/// With the styles and scripts, the page stays under 10 MB.
constexpr std::size_t most_data_bytes = 9'600'000;
constexpr std::size_t page_samples_per_group = 750;
constexpr std::size_t page_names_set_aside = 50;

/// Evenly spaced samples of each group, so that a small group is not lost beside a large one.
PageRows spread_samples(const Table& samples, std::size_t most) {
    std::map<std::string_view, PageRows> groups;
    const Texts& names = samples.get<Texts>("group");
    for (std::size_t row = 0; row < names.size(); ++row) groups[names[row]].push_back(row);
    const std::size_t each = most < names.size() ? most / groups.size() : names.size();
    PageRows rows;
    for (const auto& [name, members] : groups) {
        const std::size_t kept = std::min({members.size(), each, page_samples_per_group});
        for (std::size_t k = 0; k < kept; ++k) rows.push_back(members[k * members.size() / kept]);
    }
    return rows;
}

std::unordered_map<std::string_view, std::size_t> rows_by_name(const Table& table, std::string_view column) {
    std::unordered_map<std::string_view, std::size_t> rows;
    const Texts& names = table.get<Texts>(column);
    for (std::size_t row = 0; row < names.size(); ++row) rows.emplace(names[row], row);
    return rows;
}

/// For each of these rows of `from`, the row of `to` with the same name in `column`. It ends at the first with none.
PageRows matching_rows(const Table& from, const PageRows& rows, const Table& to, std::string_view column) {
    const auto row_of = rows_by_name(to, column);
    PageRows matches;
    for (const std::size_t row : rows) {
        const auto match = row_of.find(from.get<Texts>(column)[row]);
        if (match == row_of.end()) break;
        matches.push_back(match->second);
    }
    return matches;
}

/// The genes of the input that have no row among the page's genes, each with the reason.
Table unlisted_genes(const Results& results, const Table& genes, std::size_t listed) {
    Texts names, symbols, reasons;
    const auto add_rows = [&](const Table& table, std::size_t first) {
        const Column* other = table.find("symbol") != nullptr ? table.find("symbol") : table.find("alias");
        for (std::size_t row = first; row < table.rows(); ++row) {
            names.push_back(table.get<Texts>("gene")[row]);
            symbols.push_back(other != nullptr ? std::get<Texts>(other->values)[row] : "");
            reasons.push_back(table.find("reason") != nullptr ? table.get<Texts>("reason")[row] : "");
        }
    };
    add_rows(genes, listed);
    if (const auto untested = results.tables.find("data/untested"); untested != results.tables.end()) {
        add_rows(untested->second, 0);
    } else {
        for (const auto& [reason, set_aside] : results.record.genes_set_aside)
            add_rows({{{"gene", set_aside}, {"reason", Texts(set_aside.size(), reason)}}}, 0);
    }
    return {{{"gene", names}, {"symbol", symbols}, {"reason", reasons}}};
}

/// The tested genes of these pathways, as their rows among the genes.
Table pathway_members(const Table& sets, const PageRows& rows, const Table& genes) {
    const auto row_of = rows_by_name(genes, "gene");
    Texts members;
    for (const std::size_t row : rows) {
        std::string& joined = members.emplace_back();
        for (const auto name : std::views::split(sets.get<Texts>("genes")[row], '\t')) {
            const auto gene = row_of.find(std::string_view(name.begin(), name.end()));
            if (gene != row_of.end()) joined += (joined.empty() ? "" : " ") + std::to_string(gene->second);
        }
    }
    return {{{"rows", members}}};
}

/// With its numbers rounded as in its file, a table gives the same page whether it was saved in between or not.
Table printed_table(Table table) {
    for (Column& column : table.columns) {
        auto* numbers = std::get_if<Numbers>(&column.values);
        if (numbers != nullptr) std::ranges::transform(*numbers, numbers->begin(), as_printed);
    }
    return table;
}

/// Writes the parts from most to least needed. Each has its own limit, and none takes more than is left.
class PageContent {
public:
    PageContent(PageJson& json, const Results& results) : json_(json), results_(results) {}

    void write() {
        json_.key("tables").open('{');
        write_small_tables();
        const PageRows samples = write_samples();
        if (const Table* genes = find("genes")) write_genes(*genes);
        if (const Table* rows = find("module_genes")) write_page_module_genes(json_, *rows, room(1'500'000));
        if (const Table* edges = find("edges")) write_page_edges(json_, *edges, room_for_edges());
        json_.close('}');
        if (const Table* edges = find("edges")) write_edge_totals(json_, *edges);
        if (const Table* rows = find("module_genes")) write_move_counts(json_, *rows);
        write_plotted_tables(samples);
    }

private:
    [[nodiscard]] const Table* find(const std::string& name) const {
        const auto table = results_.tables.find(name);
        return table != results_.tables.end() ? &table->second : nullptr;
    }

    [[nodiscard]] std::size_t room(std::size_t wanted = most_data_bytes) const {
        return std::min(wanted, most_data_bytes - std::min(most_data_bytes, json_.text().size()));
    }

    /// The edges leave room for the plots behind them.
    [[nodiscard]] std::size_t room_for_edges() const {
        constexpr std::size_t least = 1'200'000, most = 4'000'000, for_plots = 3'200'000;
        return room(std::clamp(room(), least + for_plots, most + for_plots) - for_plots);
    }

    void write_small_tables() {
        const std::map<std::string_view, std::size_t> limits = {{"agreement", 20'000},
                                                                {"confirmation", 6'000'000},
                                                                {"data/components", 20'000},
                                                                {"data/hub_path", 300'000},
                                                                {"levels", 100'000},

                                                                {"module_pairs", 100'000},
                                                                {"module_sets", 100'000},
                                                                {"modules", 100'000},
                                                                {"overview", 6'000'000},
                                                                {"path", 20'000},
                                                                {"regulons", 200'000}};
        for (const auto& [name, table] : results_.tables) {
            const auto limit = limits.find(name.starts_with("path_") ? "path" : name);
            if (limit != limits.end()) write_page_table(json_, name, table, room(limit->second));
        }
    }

    PageRows write_samples() {
        const Table* samples = find("data/samples");
        if (samples == nullptr) return {};
        return write_page_table(json_, "data/samples", *samples, room(400'000),
                                [&](std::size_t most) { return spread_samples(*samples, most); });
    }

    void write_genes(Table genes) {
        if (const Table* relations = find("module_genes"))
            genes.set({"module_changes", module_changes_of(genes.get<Texts>("gene"), *relations)});
        const PageRows rows = write_page_table(json_, "genes", genes, room(2'800'000));
        write_page_table(json_, "unlisted", unlisted_genes(results_, genes, rows.size()), room(1'300'000));
        if (const Table* levels = find("data/levels")) {
            Table in_order = levels->take(matching_rows(genes, rows, *levels, "gene"));
            std::erase_if(in_order.columns, [](const Column& column) { return column.name == "gene"; });
            write_page_table(json_, "data/levels", in_order, room(800'000));
        }
        const Table* pathways = find("pathways");
        if (pathways == nullptr) return;
        const PageRows held = write_page_table(json_, "pathways", *pathways, room(600'000));
        if (const Table* sets = find("data/gene_sets")) {
            const Table members = pathway_members(*sets, matching_rows(*pathways, held, *sets, "pathway"), genes);
            write_page_table(json_, "members", members, room(600'000));
        }
    }

    void write_plotted_tables(const PageRows& samples) {
        if (samples.empty()) return;
        if (const Table* scores = find("module_scores")) {
            const PageRows rows = matching_rows(*find("data/samples"), samples, *scores, "sample");
            write_plotted_columns(json_.key("moduleScores"), printed_table(*scores), rows, room(300'000));
        }
        if (const Table* scores = find("data/analysed_modules"))
            write_plotted_columns(json_.key("analysedModules"), *scores, samples, room(300'000));
        if (const Table* scores = find("data/analysed"))
            write_plotted_columns(json_.key("analysed"), *scores, samples, room() * 2 / 3);
        if (const Table* values = find("data/values"))
            write_plotted_columns(json_.key("values"), *values, samples, room());
    }

    PageJson& json_;
    const Results& results_;
};

void write_set_aside(PageJson& json, const std::vector<SetAside>& groups) {
    json.open('[');
    for (const auto& [reason, names] : groups) {
        const auto shown = static_cast<std::ptrdiff_t>(std::min(names.size(), page_names_set_aside));
        json.open('{');
        json.key("reason").value(reason);
        json.key("count").value(static_cast<std::int64_t>(names.size()));
        json.key("names").value(Texts(names.begin(), names.begin() + shown));
        json.close('}');
    }
    json.close(']');
}

void write_options(PageJson& json, const Options& options) {
    json.open('{');
    for (const OptionDescription& option : option_descriptions()) {
        const Texts words = stated_words(options, option);
        if (!words.empty() && shapes_results(option)) json.key(option.name).value(words);
    }
    json.close('}');
}

void write_groups(PageJson& json, const RunRecord& record) {
    json.open('[');
    for (const auto& [name, samples] : groups_as_named(record)) {
        json.open('{');
        json.key("name").value(name);
        json.key("samples").value(samples);
        json.close('}');
    }
    json.close(']');
}

void write_record(PageJson& json, const Results& results) {
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    const RunRecord& record = results.record;
    json.open('{');
    json.key("command").value(record.command);
    write_options(json.key("options"), record.options);
    write_groups(json.key("groups"), record);
    if (record.trait) {
        json.key("traitLow").value(record.trait->low);
        json.key("traitHigh").value(record.trait->high);
    }
    json.key("measure").value(record.measure);
    json.key("preparation").value(record.preparation + " " + record.permuting);
    json.key("rule").value(selection_rule_name(record.selection));
    json.key("fdr").value(record.options.fdr);
    json.key("converged").value(record.converged);
    json.key("globalP").value(record.global_p_value.value_or(none));
    json.key("namesEveryGene").value(results.tables.contains("data/untested"));
    json.key("notes").value(record.notes);
    write_set_aside(json.key("genesSetAside"), record.genes_set_aside);
    write_set_aside(json.key("samplesSetAside"), record.samples_set_aside);
    const MethodsText methods = methods_text(results);
    json.key("paragraph").value(methods.paragraph);
    json.key("references").value(methods.references);
    json.close('}');
}

}  // namespace

std::string page_data(const Results& results) {
    PageJson json;
    json.open('{');
    write_record(json.key("run"), results);
    json.key("colours").open('{');
    for (const auto& [change, colour] : change_colours) json.key(change).value(colour);
    json.close('}');
    PageContent(json, results).write();
    json.close('}');
    return json.text();
}

}  // namespace rewired
