#pragma once

#include "io/source.hpp"
#include "io/text/column_table.hpp"
#include "rewired/read.hpp"
#include "study/matching/names.hpp"

// Files that name genes. The matrix that they are for, which may be null, tells their columns apart.

namespace rewired {

/// The genes of a matrix, as evidence for what a column holds.
class KnownGenes {
public:
    explicit KnownGenes(const Expression* matrix);

    [[nodiscard]] std::vector<int> find(const std::string& name) const;
    [[nodiscard]] bool has(const std::string& name) const { return !find(name).empty(); }
    /// For each column, a score that grows with the different genes that it names; 0 for none, and for row numbers.
    [[nodiscard]] std::vector<std::size_t> scores(const ColumnTable& table) const;

private:
    const Expression* matrix_;
    GeneIndex index_;
};

/// The first sheet of a workbook, or delimited text.
TextTable table_of(const Source& source);

/// Finds the header, if there is one, below any titles and comments.
ColumnTable find_columns(TextTable table, const KnownGenes& known);

/// The columns of regulators and of targets, where headings say which they are.
std::optional<std::pair<std::size_t, std::size_t>> headed_regulations(const ColumnTable& table,
                                                                      const std::vector<std::size_t>& scores);

GeneList parse_gene_list(const Source& source, const Expression* matrix, ReadingLog& log);
GeneList gene_list_in(const ColumnTable& table, const KnownGenes& known, ReadingLog& log);

std::vector<GeneSet> parse_gene_sets(const Source& source, const Expression* matrix, ReadingLog& log);
std::vector<GeneSet> gene_sets_in(const ColumnTable& table, const KnownGenes& known, ReadingLog& log);

Prior prior_in(const ColumnTable& table, const KnownGenes& known, ReadingLog& log);

/// What an annotation says about the rows of a matrix.
struct Annotation {
    std::string origin;
    /// For each row.
    std::vector<Cells> symbols;
    std::vector<Locus> loci;
};

Annotation parse_annotation(const Source& source, const Expression& matrix, ReadingLog& log);
Annotation annotation_in(const ColumnTable& table, const Expression& matrix, ReadingLog& log);

/// Gives the matrix its symbols, where the annotation has them, and returns the loci of its rows.
std::vector<Locus> annotate(Expression& matrix, Annotation annotation, ReadingLog& log);

}  // namespace rewired
