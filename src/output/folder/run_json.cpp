#include "output/folder/run_json.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "base/option_words.hpp"
#include "output/folder/folder_files.hpp"
#include "output/folder/output_file.hpp"
#include "rewired/folder.hpp"

namespace rewired {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format_version = 2;
/// In the order of `Column::values`.
constexpr std::array<std::string_view, 4> column_type_names = {"text", "number", "integer", "flag"};
/// Text in which NA is a missing value.
constexpr std::string_view label_type_name = "label";
/// In the order of `SelectionRule`.
constexpr std::array<std::string_view, 4> selection_names = {"fixed_penalty", "fdr", "stability", "nothing"};

/// In the order of `ResultsKind`.
constexpr std::array<std::string_view, 3> kind_names = {"comparison", "overview", "confirmation"};

/// Visits each field that a further method of the run has of its own.
template <typename Record, typename Visit>
void for_each_outcome(Record& record, const Visit& visit) {
    visit("selection", record.selection);
    visit("penalty", record.penalty);
    visit("converged", record.converged);
    visit("global_p_value", record.global_p_value);
}

/// Visits each field that is stored as it is, so that writing and reading cannot drift apart.
template <typename Record, typename Visit>
void for_each_field(Record& record, const Visit& visit) {
    visit("kind", record.kind);
    visit("version", record.version);
    visit("command", record.command);
    visit("inputs", record.inputs);
    visit("method_description", record.method_description);
    visit("method_citation", record.method_citation);
    visit("measure", record.measure);
    visit("preparation", record.preparation);
    visit("permuting", record.permuting);
    visit("level", record.level);
    visit("groups", record.groups);
    visit("trait", record.trait);
    visit("case_samples", record.case_samples);
    visit("control_samples", record.control_samples);
    for_each_outcome(record, visit);
    visit("detectable_change", record.detectable_change);
    visit("edge_threshold", record.edge_threshold);
    visit("too_few_splits", record.too_few_splits);
    visit("notes", record.notes);
    visit("seconds", record.seconds);
    visit("genes_set_aside", record.genes_set_aside);
    visit("samples_set_aside", record.samples_set_aside);
}

std::size_t position_of(const std::string& word, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, word);
    if (found == names.end()) throw std::invalid_argument("unknown word '" + word + "'");
    return found - names.begin();
}

template <typename Value>
Json encode(const Value& value) {
    return value;
}

template <typename Value>
Json encode(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

Json encode(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json encode(std::monostate) {
    return {};
}

Json encode(ResultsKind kind) {
    return kind_names[static_cast<std::size_t>(kind)];
}

Json encode(const std::optional<TraitRange>& trait) {
    return trait ? Json{{"low", trait->low}, {"high", trait->high}} : Json();
}

Json encode(SelectionRule rule) {
    return selection_rule_name(rule);
}

Json encode(const std::vector<InputFile>& inputs) {
    Json list = Json::array();
    for (const auto& [role, path, checksum] : inputs) {
        list.push_back({{"role", role}, {"path", path}, {"checksum", checksum}});
    }
    return list;
}

Json encode(const std::vector<GroupSize>& groups) {
    Json list = Json::array();
    for (const auto& [name, samples] : groups) list.push_back({{"name", name}, {"samples", samples}});
    return list;
}

Json encode(const std::vector<SetAside>& groups) {
    Json list = Json::array();
    for (const auto& [reason, names] : groups) list.push_back({{"reason", reason}, {"names", names}});
    return list;
}

template <typename Value>
void decode(const Json& json, Value& value) {
    if (std::is_same_v<Value, std::int64_t> && (!json.is_number_integer() || std::abs(json.get<double>()) > 0x1p62))
        throw std::invalid_argument(json.dump() + " stands where a count belongs");
    json.get_to(value);
}

template <typename Value>
void decode(const Json& json, std::optional<Value>& value) {
    decode(json, value.emplace());
}

void decode(const Json&, std::monostate&) {}

void decode(const Json& json, ResultsKind& kind) {
    kind = static_cast<ResultsKind>(position_of(json.get<std::string>(), kind_names));
}

void decode(const Json& json, std::optional<TraitRange>& trait) {
    trait = {json.at("low"), json.at("high")};
}

void decode(const Json& json, SelectionRule& rule) {
    rule = static_cast<SelectionRule>(position_of(json.get<std::string>(), selection_names));
}

void decode(const Json& json, std::vector<InputFile>& inputs) {
    for (const Json& input : json) inputs.push_back({input.at("role"), input.at("path"), input.at("checksum")});
}

void decode(const Json& json, std::vector<GroupSize>& groups) {
    for (const Json& group : json)
        decode(group.at("samples"), groups.emplace_back(GroupSize{group.at("name")}).samples);
}

void decode(const Json& json, std::vector<SetAside>& groups) {
    for (const Json& group : json) groups.push_back({group.at("reason"), group.at("names")});
}

/// A key that an earlier release did not write keeps its default.
template <typename Value>
void decode_key(const Json& object, const std::string& key, Value& value) {
    if (object.contains(key) && !object[key].is_null()) decode(object[key], value);
}

Json encode_options(const Options& options) {
    Json json;
    for (const OptionDescription& option : option_descriptions()) {
        json[keyword_name(option.name)] =
            std::visit([](const auto& value) { return encode(value); }, option.value_in(options));
    }
    return json;
}

Options decode_options(const Json& json) {
    const std::array<OptionValue, 5> blanks = {false, std::int64_t{0}, 0.0, std::string(), Texts()};
    Options options;
    for (const OptionDescription& option : option_descriptions()) {
        const std::string key = keyword_name(option.name);
        if (!json.contains(key) || json[key].is_null()) continue;
        OptionValue value = blanks[static_cast<std::size_t>(option.kind())];
        std::visit([&](auto& blank) { decode(json[key], blank); }, value);
        option.store(options, value);
    }
    return options;
}

Json encode_counts(const Results& results) {
    if (results.record.kind != ResultsKind::comparison) return Json::object();
    const Flags& selected = results.edges().get<Flags>("selected");
    return {{"genes", results.genes().rows()},
            {"edges", selected.size()},
            {"selected", std::ranges::count(selected, true)}};
}

/// Each column is "TYPE:NAME".
Json encode_shape(const Table& table) {
    Texts columns;
    for (const auto& [name, values, has_na] : table.columns)
        columns.push_back(fmt::format("{}:{}", has_na ? label_type_name : column_type_names[values.index()], name));
    return {{"rows", table.rows()}, {"columns", columns}};
}

TableShape decode_shape(const Json& json) {
    const std::array<decltype(Column::values), 4> blanks = {Texts{}, Numbers{}, Integers{}, Flags{}};
    std::int64_t rows = 0;
    decode(json.at("rows"), rows);
    if (rows < 0) throw std::invalid_argument("a table has fewer rows than none");
    TableShape shape{.rows = static_cast<std::size_t>(rows)};
    for (const std::string& column : json.at("columns").get<Texts>()) {
        const std::size_t colon = column.find(':');
        const std::string type = column.substr(0, colon);
        const bool has_na = type == label_type_name;
        shape.empty.columns.push_back(
            {column.substr(colon + 1), blanks[has_na ? 0 : position_of(type, column_type_names)], has_na});
    }
    return shape;
}

SavedRun decode_run(const Json& json) {
    SavedRun run;
    for_each_field(run.record, [&](const char* key, auto& value) { decode_key(json, key, value); });
    run.record.options = decode_options(json.at("options"));
    if (!json.contains("groups")) {
        const RunRecord& old = run.record;
        run.record.groups = {{old.options.control_group, old.control_samples},
                             {old.options.case_group, old.case_samples}};
    }
    for (const Json& other : json.value("other_methods", Json::array())) {
        RunRecord& record = run.record.other_methods.emplace_back();
        record.options = decode_options(other.at("options"));
        for_each_outcome(record, [&](const char* key, auto& value) { decode_key(other, key, value); });
    }
    json.at("files").get_to(run.files);
    for (const std::string& file : run.files) check_result_file_name(file);
    for (const auto& table : json.at("tables").items()) {
        check_result_file_name(table_file(table.key()));
        run.tables[table.key()] = decode_shape(table.value());
    }
    const std::array<Texts, 3> main_tables = {Texts{"edges", "genes"}, Texts{"levels", "overview"},
                                              Texts{"confirmation"}};
    for (const std::string& table : main_tables[static_cast<std::size_t>(run.record.kind)]) {
        if (!run.tables.contains(table)) throw std::invalid_argument("it lacks the table " + table);
    }
    if (run.record.options.method.empty() || run.record.groups.size() < 2)
        throw std::invalid_argument("it lacks the method or the groups");
    Options known;
    set_option(known, "method", run.record.options.method);
    if (known.method != run.record.options.method) throw std::invalid_argument("its method is unknown");
    if ((run.record.selection == SelectionRule::fdr || run.record.global_p_value) && !run.record.options.permutations)
        throw std::invalid_argument("it lacks the number of permutations");
    return run;
}

}  // namespace

std::string_view selection_rule_name(SelectionRule rule) {
    return selection_names[static_cast<std::size_t>(rule)];
}

std::string record_json(const Results& results) {
    const RunRecord& record = results.record;
    Json json = {{"program", "rewired"}, {"format_version", format_version}, {"counts", encode_counts(results)}};
    json["options"] = encode_options(record.options);
    for_each_field(record, [&](const char* key, const auto& value) { json[key] = encode(value); });
    for (const RunRecord& other : record.other_methods) {
        Json outcome = {{"options", encode_options(other.options)}};
        for_each_outcome(other, [&](const char* key, const auto& value) { outcome[key] = encode(value); });
        json["other_methods"].push_back(outcome);
    }
    json["files"] = result_files(results);
    for (const auto& [name, table] : results.tables) json["tables"][name] = encode_shape(table);
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

SavedRun parse_run_json(std::string_view text, const std::string& origin) {
    const Json json = Json::parse(text, nullptr, false);
    if (!json.contains("program") || json["program"] != "rewired") {
        refuse("{} is damaged, or was not written by rewired. Move it away, or name another folder.", origin);
    }
    const Json format = json.value("format_version", Json());
    if (format.is_number() && format > format_version) {
        refuse("{} has format {}, but this release of rewired reads formats up to {}. Install a newer release.", origin,
               format.dump(), format_version);
    }
    try {
        return decode_run(json);
    } catch (const std::exception& error) {
        refuse("{} is damaged: {}. Run the analysis again, into another folder.", origin, error.what());
    }
}

SavedRun read_run_json(const std::filesystem::path& file) {
    return parse_run_json(read_whole_file(file), file.string());
}

}  // namespace rewired
