#include "conversions.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cpp11/as.hpp>
#include <cpp11/named_arg.hpp>

#include "rewired/folder.hpp"

namespace rewired::r {
namespace {

using namespace cpp11::literals;

/// NULL if the list has no such element.
SEXP element(SEXP list, const char* name) {
    return cpp11::list(list)[cpp11::r_string(name)];
}

std::string text_element(SEXP list, const char* name) {
    return texts_from_r(element(list, name)).at(0);
}

bool flag_element(SEXP list, const char* name) {
    return Rf_asLogical(element(list, name)) == TRUE;
}

template <typename Use>
void for_each_named(SEXP list, const Use& use) {
    const Texts names = texts_from_r(Rf_getAttrib(list, R_NamesSymbol));
    for (R_xlen_t k = 0; k < Rf_xlength(list); ++k) use(names.at(k), VECTOR_ELT(list, k));
}

SampleTable sample_table(SEXP columns) {
    SampleTable table;
    for_each_named(columns, [&](const std::string& name, SEXP cells) {
        table.column_names.push_back(name);
        table.columns.push_back(texts_from_r(cells));
    });
    return table;
}

binding::Axis axis_of(SEXP axis) {
    return {texts_from_r(element(axis, "names")), flag_element(axis, "numbered"),
            sample_table(element(axis, "annotations"))};
}

std::span<const double> doubles_of(SEXP vector) {
    return {cpp11::safe[REAL_RO](vector), static_cast<std::size_t>(Rf_xlength(vector))};
}

std::span<const int> integers_of(SEXP vector) {
    return {cpp11::safe[INTEGER_RO](vector), static_cast<std::size_t>(Rf_xlength(vector))};
}

binding::HeldMatrix held_matrix(SEXP matrix) {
    using Kind = binding::HeldMatrix::Kind;
    const std::string kind = text_element(matrix, "kind");
    binding::HeldMatrix held{.origin = text_element(matrix, "origin"),
                             .kind = kind == "array"   ? Kind::array
                                     : kind == "frame" ? Kind::frame
                                                       : Kind::experiment,
                             .rows = axis_of(element(matrix, "rows")),
                             .columns = axis_of(element(matrix, "columns"))};
    if (!Rf_isNull(element(matrix, "note"))) held.note = text_element(matrix, "note");
    const auto values = doubles_of(element(matrix, "values"));
    if (Rf_isNull(element(matrix, "starts"))) {
        held.cells = binding::DenseCells{values.data(), 1, std::ssize(held.rows.names)};
    } else {
        const auto starts = integers_of(element(matrix, "starts"));
        held.cells = binding::SparseCells{values, integers_of(element(matrix, "indices")),
                                          std::vector<std::int64_t>(starts.begin(), starts.end()), true};
    }
    return held;
}

cpp11::sexp new_vector(SEXPTYPE type, std::size_t size) {
    return cpp11::safe[Rf_allocVector](type, static_cast<R_xlen_t>(size));
}

cpp11::sexp column_to_r(const Texts& texts) {
    return texts_to_r(texts);
}

cpp11::sexp column_to_r(const Numbers& numbers) {
    cpp11::sexp column = new_vector(REALSXP, numbers.size());
    std::ranges::transform(numbers, REAL(column), [](double number) { return std::isnan(number) ? NA_REAL : number; });
    return column;
}

cpp11::sexp column_to_r(const Integers& integers) {
    if (std::ranges::any_of(integers, [](std::int64_t number) { return std::abs(number) > INT_MAX; })) {
        return column_to_r(Numbers(integers.begin(), integers.end()));
    }
    cpp11::sexp column = new_vector(INTSXP, integers.size());
    std::ranges::copy(integers, INTEGER(column));
    return column;
}

cpp11::sexp column_to_r(const Flags& flags) {
    cpp11::sexp column = new_vector(LGLSXP, flags.size());
    std::copy(flags.begin(), flags.end(), LOGICAL(column));
    return column;
}

template <typename Items, typename Convert>
cpp11::sexp named_list(const Items& items, const Convert& convert) {
    cpp11::sexp list = new_vector(VECSXP, items.size());
    Texts names;
    for (const auto& [name, value] : items) {
        SET_VECTOR_ELT(list, std::ssize(names), convert(value));
        names.push_back(name);
    }
    cpp11::safe[Rf_setAttrib](list, R_NamesSymbol, texts_to_r(names));
    return list;
}

}  // namespace

Texts texts_from_r(SEXP strings) {
    Texts texts(Rf_xlength(strings));
    cpp11::unwind_protect([&] {
        for (std::size_t k = 0; k < texts.size(); ++k) {
            if (STRING_ELT(strings, k) != NA_STRING) texts[k] = Rf_translateCharUTF8(STRING_ELT(strings, k));
        }
    });
    return texts;
}

cpp11::sexp texts_to_r(const Texts& texts) {
    cpp11::sexp strings = new_vector(STRSXP, texts.size());
    cpp11::unwind_protect([&] {
        for (std::size_t k = 0; k < texts.size(); ++k)
            SET_STRING_ELT(strings, k, Rf_mkCharCE(texts[k].c_str(), CE_UTF8));
    });
    return strings;
}

binding::Arguments arguments_from_r(SEXP arguments) {
    binding::Arguments result;
    for_each_named(arguments, [&](const std::string& name, SEXP words) { result[name] = texts_from_r(words); });
    return result;
}

binding::Call call_from_r(SEXP call) {
    binding::Call result{.samples_have_row_names = flag_element(call, "samples_have_row_names"),
                         .arguments = arguments_from_r(element(call, "arguments")),
                         .command = text_element(call, "command")};
    for (SEXP source : cpp11::list(element(call, "expression"))) {
        if (Rf_isString(source)) {
            result.expression.emplace_back(texts_from_r(source).at(0));
        } else {
            result.expression.emplace_back(held_matrix(source));
        }
    }
    if (SEXP samples = element(call, "samples"); !Rf_isNull(samples)) result.samples = sample_table(samples);
    if (SEXP genes = element(call, "genes"); !Rf_isNull(genes)) result.genes = texts_from_r(genes);
    if (SEXP genes = element(call, "regulators"); !Rf_isNull(genes)) result.regulators = texts_from_r(genes);
    for_each_named(element(call, "omics"),
                   [&](const std::string& name, SEXP matrix) { result.omics[name] = held_matrix(matrix); });
    for_each_named(element(call, "tables"),
                   [&](const std::string& name, SEXP columns) { result.tables[name] = sample_table(columns); });
    for_each_named(element(call, "gene_sets"), [&](const std::string& name, SEXP genes) {
        result.gene_sets.push_back({name, "", texts_from_r(genes)});
    });
    return result;
}

cpp11::sexp table_to_r(const Table& table) {
    std::vector<std::pair<std::string, const Column*>> columns;
    for (const Column& column : table.columns) columns.emplace_back(column.name, &column);
    return named_list(columns, [](const Column* column) {
        cpp11::sexp values = std::visit([](const auto& cells) { return column_to_r(cells); }, column->values);
        for (R_xlen_t row = 0; column->has_na && row < Rf_xlength(values); ++row) {
            if (std::get<Texts>(column->values)[row] == "NA") SET_STRING_ELT(values, row, NA_STRING);
        }
        return values;
    });
}

cpp11::sexp results_to_r(const Results& results) {
    const std::string bytes = binding::results_to_bytes(results);
    const cpp11::sexp raw = new_vector(RAWSXP, bytes.size());
    std::ranges::copy(bytes, RAW(raw));
    const cpp11::sexp tables = named_list(results.tables, table_to_r), record = texts_to_r({record_json(results)}),
                      summary = texts_to_r(binding::summary_with_keywords(results));
    std::vector<std::pair<std::string, const Results*>> each;
    for (const Results& level : results.levels) each.emplace_back(level.record.level, &level);
    const cpp11::sexp levels = named_list(each, [](const Results* level) { return results_to_r(*level); });
    return static_cast<SEXP>(cpp11::writable::list(
        {"levels"_nm = levels, "tables"_nm = tables, "record"_nm = record, "summary"_nm = summary, "bytes"_nm = raw}));
}

Results results_from_r(SEXP bytes) {
    const auto* first = reinterpret_cast<const char*>(cpp11::safe[RAW](bytes));
    return binding::results_from_bytes({first, static_cast<std::size_t>(Rf_xlength(bytes))});
}

}  // namespace rewired::r
