#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rewired/options.hpp"

namespace rewired {

/// What the heading of a column says about it, whatever its letter case and punctuation.
enum class Heading {
    unknown,
    /// No heading, or one that R or pandas gives to row names.
    unnamed,
    /// A heading such as "id" or "name", which suits genes and samples alike.
    identifier,
    gene_identifier,
    gene_symbol,
    sample_identifier,
    description,
    /// A fact about a gene, such as its length or a fold change.
    gene_property,
    /// A fact about a sample, such as its age or batch.
    sample_property,
};

Heading kind_of_heading(std::string_view heading);

/// In lower case, without ASCII punctuation or spaces.
std::string bare_word(std::string_view text);

/// Whether it is the heading of gene identifiers or symbols.
bool heads_genes(std::string_view heading);

/// What 10x calls genes, as against antibodies, guides and peaks.
bool is_gene_type(std::string_view feature_type);

/// A row in which HTSeq or STAR counts the reads that belong to no gene.
bool is_read_summary(std::string_view name);

/// The name of a spreadsheet's row of sums.
bool is_total(std::string_view name);

/// The columns of the sample table that the options name.
std::vector<std::string> design_columns(const Options& options);

/// Whether the name is among these in any letter case.
bool is_among(std::string_view name, const std::vector<std::string>& names);

}  // namespace rewired
