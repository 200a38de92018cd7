#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "results/findings.hpp"

namespace rewired {

/// What a person calls each gene of some findings, which must outlive it.
class Symbols {
public:
    explicit Symbols(const Findings& findings);

    [[nodiscard]] bool any() const { return !symbols_.empty(); }
    /// The symbol, or else the name itself.
    [[nodiscard]] const std::string& operator()(const std::string& name) const;

private:
    std::unordered_map<std::string_view, const std::string*> symbols_;
};

/// As in "M3 (KRT5, KRT14, KRT17)".
std::string module_with_genes(const Findings& findings, const std::string& module);

/// Where genes have symbols, gives them to every table that names genes.
void add_symbols(Findings& findings);

}  // namespace rewired
