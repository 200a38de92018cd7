#include "methods/catalog.hpp"

#include <algorithm>

// Each line names the function that a method's own file defines.
#define REWIRED_METHODS(METHOD)   \
    METHOD(consensus_method)      \
    METHOD(diffgrn_method)        \
    METHOD(ldgm_method)           \
    METHOD(dtrace_method)         \
    METHOD(glasso_method)         \
    METHOD(jgl_method)            \
    METHOD(cnjgl_method)          \
    METHOD(pnjgl_method)          \
    METHOD(tdjgl_method)          \
    METHOD(constrained_l1_method) \
    METHOD(dingo_method)          \
    METHOD(dcp_method)            \
    METHOD(dce_method)            \
    METHOD(fisher_method)         \
    METHOD(partial_method)

namespace rewired {

#define REWIRED_DECLARE(describe) Method describe();
REWIRED_METHODS(REWIRED_DECLARE)

std::span<const Method> all_methods() {
#define REWIRED_CALL(describe) describe(),
    static const std::vector<Method> methods = {REWIRED_METHODS(REWIRED_CALL)};
    return methods;
}

const Method& method_named(std::string_view name) {
    return *std::ranges::find(all_methods(), name, &Method::name);
}

std::vector<std::string> methods_that_provide(Feature feature) {
    std::vector<std::string> names;
    for (const Method& method : all_methods()) {
        if (method.provides(feature)) names.emplace_back(method.name);
    }
    return names;
}

}  // namespace rewired
