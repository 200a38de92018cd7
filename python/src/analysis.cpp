// Runs, their tasks and their results.
#include "base/fail.hpp"
#include "module.hpp"
#include "rewired/folder.hpp"
#include "rewired/resumable.hpp"

namespace rewired::python {
namespace {

namespace fs = std::filesystem;
using Released = nb::call_guard<nb::gil_scoped_release>;

/// Calls `work` with a Python call, on as many threads as that asks for.
template <typename Work>
auto with_call(nb::handle given, nb::handle watcher, const Work& work) {
    const binding::Call call = call_from_python(given);
    return computed(static_cast<int>(binding::options_of(call.arguments).threads), watcher, [&] { return work(call); });
}

/// A run whose tasks are done elsewhere. It keeps other runs out of its results folder until it is closed.
class Dispatch {
public:
    explicit Dispatch(const binding::Call& call)
        : options_(binding::options_of(call.arguments)), command_(call.command) {
        if (!options_.shard.empty()) refuse("--shard and `executor` both share out the tasks. Give only one.");
        job_ = std::make_unique<Job>(job_for_folder([&] { return binding::study_of(call); }, options_));
        collector_ = std::make_unique<Collector>(*job_, options_.out, options_.force);
        // Checkpoints need it, and `add` runs outside `supervise` with its limit on threads.
        if (!options_.out.empty()) static_cast<void>(job_->fingerprint());
    }

    Job& job() { return *job_; }
    Collector& collector() { return *collector_; }
    void close() { collector_.reset(); }

    Results finish(nb::handle watcher) {
        return computed(static_cast<int>(options_.threads), watcher, [&] { return collector_->finish(command_); });
    }

private:
    Options options_;
    std::string command_;
    std::unique_ptr<Job> job_;
    std::unique_ptr<Collector> collector_;
};

nb::tuple evaluation_of(const binding::NamedResults& results, const binding::TrueEdges& edges, bool directed) {
    const Evaluation evaluation =
        computed(0, nb::none(), [&] { return binding::evaluate_results(results, edges, directed); });
    return nb::make_tuple(table_to_python(evaluation.summary), table_to_python(evaluation.curves), evaluation.notes);
}

void add_tasks(nb::module_& module) {
    nb::class_<Dispatch>(module, "Dispatch")
        .def_static("prepare",
                    [](nb::handle call, nb::handle watcher) {
                        return with_call(call, watcher,
                                         [](const binding::Call& call) { return std::make_unique<Dispatch>(call); })
                            .release();
                    })
        .def("tasks_left", [](Dispatch& self) { return self.collector().tasks_left(); })
        .def("job_bytes", [](Dispatch& self) { return bytes_to_python(self.job().to_bytes()); })
        .def("add", [](Dispatch& self, std::size_t task,
                       const nb::bytes& output) { self.collector().add(task, view_of(output)); })
        .def("finish", &Dispatch::finish)
        .def("close", &Dispatch::close);
    nb::class_<Job>(module, "Job")
        .def_static("from_bytes",
                    [](const nb::bytes& bytes, int threads) {
                        return computed(threads, nb::none(), [view = view_of(bytes)] { return Job::from_bytes(view); });
                    })
        .def("run_task", [](const Job& job, std::size_t task, int threads) {
            return bytes_to_python(computed(threads, nb::none(), [&] { return job.run_task(task); }));
        });
}

}  // namespace

void add_results(nb::module_& module) {
    nb::class_<Results>(module, "Results")
        .def("table_names",
             [](const Results& results) {
                 Texts names;
                 for (const auto& [name, table] : results.tables) names.push_back(name);
                 return names;
             })
        .def("table",
             [](const Results& self, const std::string& name) { return table_to_python(self.tables.at(name)); })
        .def("levels", [](const Results& self) { return self.levels; })
        .def("confirm",
             [](const Results& self, nb::handle call, nb::handle watcher) {
                 return with_call(call, watcher, [&](const auto& read) { return binding::confirm_call(self, read); });
             })
        .def("record_json", record_json)
        .def("summary", binding::summary_with_keywords)
        .def("report_html", report_html, Released())
        .def("save",
             [](const Results& self, const fs::path& folder, bool replace) {
                 watch(static_cast<int>(self.record.options.threads), nb::none(),
                       [&] { binding::save_unless_busy(self, folder, replace); });
             })
        .def("revised",
             [](const Results& self, nb::handle call) {
                 return with_call(call, nb::none(), [&](const auto& call) { return binding::revised(self, call); });
             })
        .def("__getstate__", [](const Results& self) { return bytes_to_python(binding::results_to_bytes(self)); })
        .def("__setstate__", [](Results& self, const nb::bytes& bytes) {
            new (&self) Results(binding::results_from_bytes(view_of(bytes)));
        });
    module.def("load",
               [](const fs::path& folder) { return computed(0, nb::none(), [&] { return load_results(folder); }); });
    module.def("evaluate", evaluation_of);
}

void add_runs(nb::module_& module) {
    using Kind = binding::HeldMatrix::Kind;
    nb::enum_<Kind>(module, "Kind")
        .value("array", Kind::array)
        .value("frame", Kind::frame)
        .value("experiment", Kind::experiment);
    module.def("run", [](nb::handle call, nb::handle watcher) { return with_call(call, watcher, binding::run_call); });
    module.def("merge", [](const std::vector<fs::path>& folders, int threads, nb::handle watcher) {
        return computed(threads, watcher, [&] { return merge_shards(folders); });
    });
    module.def("simulate", [](nb::handle call, nb::handle watcher) {
        const Simulation made = with_call(call, watcher, binding::simulate_call);
        return nb::make_tuple(table_to_python(made.expression), table_to_python(made.samples),
                              table_to_python(made.truth), table_to_python(made.prior));
    });
    add_tasks(module);
}

}  // namespace rewired::python
