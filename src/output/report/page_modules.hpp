#pragma once

#include <cstddef>

#include "output/report/page_json.hpp"

namespace rewired {

/// Writes the member `module_genes`. Where not all rows fit, the page gets each module's leading members and greatest
/// changes, then every membership, and then every gene's greatest changes in turn.
void write_page_module_genes(PageJson& json, const Table& module_genes, std::size_t bytes);

/// Writes the member `moveCounts`: for each module, its selected genes of each kind of change, held or not.
void write_move_counts(PageJson& json, const Table& module_genes);

/// For each of these genes, the number of modules to which its relation is selected.
Integers module_changes_of(const Texts& genes, const Table& module_genes);

}  // namespace rewired
