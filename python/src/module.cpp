#include "module.hpp"

#include <cstdio>
#include <system_error>

#include "command.hpp"
#include "rewired/error.hpp"
#include "rewired/run.hpp"

namespace rewired::python {
namespace {

void translate_error(const std::exception_ptr& error, void* input_error) {
    try {
        std::rethrow_exception(error);
    } catch (const InputError& refusal) {
        PyErr_SetObject(static_cast<PyObject*>(input_error),
                        text_to_python(binding::with_keywords(refusal.what())).ptr());
    } catch (const std::system_error& failure) {
        PyErr_SetObject(PyExc_OSError, nb::make_tuple(failure.code().value(), text_to_python(failure.what())).ptr());
    }
}

int run_command_line(const std::vector<nb::bytes>& words) {
    std::vector<const char*> pointers = {"rewired"};
    for (const nb::bytes& word : words) pointers.push_back(word.c_str());
    const nb::gil_scoped_release released;
    const int status = cli::main(static_cast<int>(pointers.size()), pointers.data());
    std::fflush(stdout);
    return status;
}

}  // namespace

void watch(int threads, nb::handle watcher, const std::function<void()>& work) {
    Monitor monitor;
    monitor.interrupted = [] {
        const nb::gil_scoped_acquire held;
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
        return false;
    };
    if (!watcher.is_none()) {
        monitor.note = [&](const std::string& sentence) {
            const nb::gil_scoped_acquire held;
            watcher.attr("note")(text_to_python(binding::with_keywords(sentence)));
        };
        monitor.progress = [&](const std::string& step, double done) {
            const nb::gil_scoped_acquire held;
            watcher.attr("progress")(step, done);
        };
    }
    const nb::gil_scoped_release released;
    supervise(threads, monitor, work);
}

}  // namespace rewired::python

NB_MODULE(_core, module) {
    namespace nb = nanobind;
    using namespace rewired;
    // A cluster's worker may still hold its job when it exits.
    nb::set_leak_warnings(false);
    PyObject* input_error = PyErr_NewExceptionWithDoc(
        "rewired.InputError", "Bad input or options. The message names the place, the cause and the fix.",
        PyExc_ValueError, nullptr);
    module.attr("InputError") = nb::handle(input_error);
    nb::register_exception_translator(python::translate_error, input_error);

    nb::class_<binding::Keyword>(module, "Keyword")
        .def_ro("name", &binding::Keyword::name)
        .def_ro("type", &binding::Keyword::type)
        .def_ro("help", &binding::Keyword::help);
    module.def("version", version);
    module.def("run_keywords", binding::run_keywords);
    module.def("simulation_keywords", binding::simulation_keywords);
    module.def("annotating_columns", binding::annotating_columns);
    module.def("usual_layer", binding::usual_layer);
    module.def("edge_colours", binding::edge_colours);
    module.def("main", python::run_command_line);
    python::add_results(module);
    python::add_runs(module);
    python::add_numerics(module);
}
