#pragma once

#include "io/names/names.hpp"

namespace rewired {

/// Whether the text is GTF or GFF3.
bool holds_gene_models(std::string_view text);

/// Rows may be named by gene identifier, symbol, Entrez number or transcript.
Annotation read_gene_models(const std::string& origin, const Bytes& text, const Expression& matrix);

/// A place on a chromosome, which is above 0.
std::optional<std::int64_t> as_position(std::string_view cell);

}  // namespace rewired
