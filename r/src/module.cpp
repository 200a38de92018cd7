// The routines that R calls.
#include <R_ext/Rdynload.h>

#include <cpp11/declarations.hpp>

#include "conversions.h"
#include "rewired/error.hpp"
#include "rewired/folder.hpp"
#include "rewired/monitor.hpp"
#include "rewired/resumable.hpp"

namespace rewired::r {
namespace {

using cpp11::sexp;

/// An interrupt, or an error in one of the watcher's functions, unwinds through `supervise`, which stops the threads.
template <typename Work>
auto computed(std::int64_t threads, SEXP watcher, const Work& work) {
    Monitor monitor;
    monitor.interrupted = [] {
        cpp11::check_user_interrupt();
        return false;
    };
    if (!Rf_isNull(watcher)) {
        const cpp11::list functions = watcher;
        const cpp11::function note = functions["note"], progress = functions["progress"];
        monitor.note = [note](const std::string& sentence) { note(binding::with_keywords(sentence)); };
        monitor.progress = [progress](const std::string& step, double done) { progress(step, done); };
    }
    std::optional<decltype(work())> result;
    supervise(static_cast<int>(threads), monitor, [&] { result.emplace(work()); });
    return std::move(result).value();
}

template <typename Work>
auto with_call(SEXP given, SEXP watcher, const Work& work) {
    const binding::Call call = call_from_r(given);
    return computed(binding::options_of(call.arguments).threads, watcher, [&] { return work(call); });
}

sexp list_of(const std::vector<sexp>& items) {
    cpp11::writable::list list;
    for (const sexp& item : items) list.push_back(item);
    return static_cast<SEXP>(list);
}

sexp run(SEXP call, SEXP watcher) {
    const auto done = with_call(call, watcher, binding::run_call);
    const auto* results = std::get_if<Results>(&done);
    return results != nullptr ? results_to_r(*results) : texts_to_r({std::get<1>(done).string()});
}

sexp merge(SEXP folders, SEXP call, SEXP watcher) {
    const Texts paths = texts_from_r(folders);
    return results_to_r(
        with_call(call, watcher, [&](const auto&) { return merge_shards({paths.begin(), paths.end()}); }));
}

sexp load(SEXP folder) {
    const std::string path = texts_from_r(folder).at(0);
    return results_to_r(computed(0, R_NilValue, [&] { return load_results(path); }));
}

sexp save(SEXP bytes, SEXP folder, SEXP replace) {
    const Results results = results_from_r(bytes);
    computed(results.record.options.threads, R_NilValue,
             [&, path = texts_from_r(folder).at(0), force = Rf_asLogical(replace) == TRUE] {
                 binding::save_unless_busy(results, path, force);
                 return true;
             });
    return R_NilValue;
}

sexp revise(SEXP bytes, SEXP call) {
    const Results results = results_from_r(bytes);
    return results_to_r(with_call(call, R_NilValue, [&](const auto& read) { return binding::revised(results, read); }));
}

sexp confirm(SEXP bytes, SEXP call, SEXP watcher) {
    const Results first = results_from_r(bytes);
    return results_to_r(with_call(call, watcher, [&](const auto& read) { return binding::confirm_call(first, read); }));
}

sexp simulate(SEXP call, SEXP watcher) {
    const Simulation made = with_call(call, watcher, binding::simulate_call);
    return list_of(
        {table_to_r(made.expression), table_to_r(made.samples), table_to_r(made.truth), table_to_r(made.prior)});
}

/// `truth` is a path, or a list of the sources and the targets.
sexp evaluate(SEXP names, SEXP results, SEXP truth, SEXP directed) {
    std::vector<Results> each;
    for (SEXP bytes : cpp11::list(results)) each.push_back(results_from_r(bytes));
    binding::NamedResults named;
    for (const std::string& name : texts_from_r(names)) named.emplace_back(name, &each.at(named.size()));
    const auto edges = Rf_isString(truth)
                           ? binding::TrueEdges(texts_from_r(truth).at(0))
                           : std::pair(texts_from_r(VECTOR_ELT(truth, 0)), texts_from_r(VECTOR_ELT(truth, 1)));
    const bool is_directed = Rf_asLogical(directed) == TRUE;
    const Evaluation made =
        computed(0, R_NilValue, [&] { return binding::evaluate_results(named, edges, is_directed); });
    return list_of({table_to_r(made.summary), table_to_r(made.curves), texts_to_r(made.notes)});
}

sexp keywords(SEXP of_simulation) {
    Texts names;
    const bool is_simulation = Rf_asLogical(of_simulation) == TRUE;
    for (const auto& keyword : is_simulation ? binding::simulation_keywords() : binding::run_keywords()) {
        names.push_back(keyword.name);
    }
    return texts_to_r(names);
}

sexp annotating_columns(SEXP headings, SEXP arguments) {
    const Flags flags = binding::annotating_columns(texts_from_r(headings), arguments_from_r(arguments));
    return table_to_r({{{"annotates", flags}}});
}

sexp usual_layer(SEXP names, SEXP values, SEXP origin) {
    std::vector<Numbers> samples;
    for (SEXP layer : cpp11::list(values)) samples.emplace_back(REAL(layer), REAL(layer) + Rf_xlength(layer));
    const auto [layer, note] = binding::usual_layer(texts_from_r(names), samples, texts_from_r(origin).at(0));
    return table_to_r({{{"layer", Numbers{layer + 1.0}}, {"note", Texts{note}}}});
}

sexp edge_colours() {
    Table colours;
    for (const auto& [change, colour] : binding::edge_colours()) colours.set({change, Texts{colour}});
    return table_to_r(colours);
}

/// Exceptions become R conditions, and bad input one of the class `rewired_input_error`.
template <auto routine, typename... Arguments>
SEXP guarded(Arguments... arguments) {
    BEGIN_CPP11
    try {
        return routine(arguments...);
    } catch (const InputError& refusal) {
        cpp11::package("rewired")["refuse"](binding::with_keywords(refusal.what()));
    }
    END_CPP11
}

template <auto routine, typename... Arguments>
R_CallMethodDef definition(const char* name, sexp (*)(Arguments...)) {
    return {name, reinterpret_cast<DL_FUNC>(&guarded<routine, Arguments...>), sizeof...(Arguments)};
}

template <auto routine>
R_CallMethodDef entry(const char* name) {
    return definition<routine>(name, routine);
}

}  // namespace

extern "C" void R_init_rewired(DllInfo* library) {
    static const R_CallMethodDef routines[] = {entry<run>("run"),
                                               entry<merge>("merge"),
                                               entry<load>("load"),
                                               entry<save>("save"),
                                               entry<revise>("revise"),
                                               entry<confirm>("confirm"),
                                               entry<simulate>("simulate"),
                                               entry<evaluate>("evaluate"),
                                               entry<keywords>("keywords"),
                                               entry<annotating_columns>("annotating_columns"),
                                               entry<usual_layer>("usual_layer"),
                                               entry<edge_colours>("edge_colours"),
                                               {}};
    R_registerRoutines(library, nullptr, routines, nullptr, nullptr);
    R_useDynamicSymbols(library, FALSE);
}

}  // namespace rewired::r
