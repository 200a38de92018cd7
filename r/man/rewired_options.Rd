% Written by `make python-stubs`; do not edit.
\name{rewired_options}
\alias{rewired_options}
\title{Options of a Run and of a Simulation}
\description{
The named arguments of \code{\link{rewired}} and \code{\link{simulate_rewired}}. They are those of the command
line, with \code{_} for \code{-}. Defaults are in square brackets, and \code{NULL} means the default.
}
\section{A run}{
\describe{
  \item{\code{samples}}{The sample table, unless the expression file carries one.}
  \item{\code{group}}{The column of the sample table that holds the groups [group].}
  \item{\code{case}}{The group of interest, or several to pool as A,B.}
  \item{\code{control}}{The group that it is compared with, several, or rest.}
  \item{\code{groups}}{Several groups to compare in one test, or all.}
  \item{\code{trait}}{A number, such as age or dose, along which relations may change.}
  \item{\code{within}}{Compare within each level of this column, such as the cell type.}
  \item{\code{annotation}}{Symbols for the identifiers: a GTF, a GEO platform or any table.}
  \item{\code{sample_column}}{The column of the sample table that names the samples.}
  \item{\code{ignore}}{Columns or rows of the expression file to leave out, or none.}
  \item{\code{layer}}{The layer of an AnnData or Loom file, or the column of a long table.}
  \item{\code{sheet}}{The sheet of a workbook that holds the values.}
  \item{\code{orientation}}{What the rows are: auto, genes, samples [auto].}
  \item{\code{scale}}{What the values are; as-given corrects nothing: auto, counts, continuous, as-given [auto].}
  \item{\code{transform}}{Normal scores in each group, or only standardising: normal, none [normal].}
  \item{\code{covariates}}{Columns to adjust for, such as batch or age.}
  \item{\code{paired}}{The column that matches samples across the groups.}
  \item{\code{unit}}{The column of donors, or none if the samples are independent.}
  \item{\code{genes}}{Use only the genes in this list.}
  \item{\code{top_variable}}{Use only the N most variable genes.}
  \item{\code{ttest}}{Use only genes whose level differs with a p-value below P.}
  \item{\code{pathway}}{Use only the genes of this set from \code{gene_sets}.}
  \item{\code{regulators}}{Only the genes in this list may be sources.}
  \item{\code{prior}}{Test only these known regulations, and each regulator's targets together.}
  \item{\code{omics}}{Further data as candidate regulators; may be repeated.}
  \item{\code{interactions}}{Let a gene's own omics features modify its regulators.}
  \item{\code{gene_sets}}{Pathways to test: GMT, or a table of sets and genes.}
  \item{\code{method}}{One method, or several to compare: consensus, diffgrn, ldgm, dtrace, glasso, jgl, cnjgl, pnjgl, tdjgl, constrained-l1, dingo, dcp, dce, fisher, partial [consensus].}
  \item{\code{fdr}}{The false discovery rate of the selected edges [0.1].}
  \item{\code{permutations}}{Permutations for q-values; 0 only ranks [100; 20 for other methods above 2,000 genes; at least 2 over the rate].}
  \item{\code{lambda}}{A fixed penalty.}
  \item{\code{edges}}{Use the penalty that gives about N edges.}
  \item{\code{correlation}}{The correlation to start from: pearson, spearman, kendall.}
  \item{\code{shrinkage}}{The weight of the identity in each correlation matrix.}
  \item{\code{tolerance}}{The optimality residual that counts as solved.}
  \item{\code{iterations}}{The most steps that a solver may take.}
  \item{\code{lambda2}}{The second penalty of the joint methods.}
  \item{\code{penalty}}{How jgl joins the groups: fused, group, squared [fused].}
  \item{\code{subsamples}}{Subsamples for choosing the penalty [20].}
  \item{\code{stability}}{Report the share of subsamples that have each edge.}
  \item{\code{candidates}}{Candidate regulators of a gene (consensus, diffgrn) [40].}
  \item{\code{draw}}{Candidates drawn for each lasso (diffgrn) [30].}
  \item{\code{bootstraps}}{Resamples of the samples (diffgrn, dingo).}
  \item{\code{filter}}{How pairs are kept (dcp, dce): q, percent [q].}
  \item{\code{cutoff}}{The filter's q-value or share of pairs (dcp, dce) [0.25].}
  \item{\code{out}}{A results folder to write, with checkpoints meanwhile [none].}
  \item{\code{top}}{Rows kept in edges.tsv; selected edges are never cut [100000].}
  \item{\code{shard}}{Run only part K of N, for rewired merge.}
  \item{\code{threads}}{Threads to use; 0 is every core [0].}
  \item{\code{seed}}{The seed of all random draws [1].}
  \item{\code{quiet}}{Print nothing but errors.}
  \item{\code{force}}{Replace finished results.}
}
}
\section{A simulation}{
\describe{
  \item{\code{generator}}{dag (the DiffGRN paper's), scale-free (the LDGM paper's) or plant (in your data) [dag; plant with a file].}
  \item{\code{design}}{dag: two (groups), groups (several), trait (an age), within (cell types) or prior (regulons) [two].}
  \item{\code{levels}}{How many groups or cell types the design has [3].}
  \item{\code{cohort}}{Another number draws other samples from the same networks [1].}
  \item{\code{n_genes}}{Genes [dag 200, scale-free 100].}
  \item{\code{n_case}}{Samples of the cases [dag 100, scale-free 300, plant as in the data].}
  \item{\code{n_control}}{Samples of the controls [as \code{n_case}].}
  \item{\code{density}}{The share of pairs that are linked [dag 1/genes, scale-free 0.05].}
  \item{\code{rewiring}}{The share of edges rewired [dag: independent networks, or 0.2 with a design; scale-free 0.1].}
  \item{\code{weight}}{The strength of an edge [dag 1, scale-free 0.3, plant 0.8].}
  \item{\code{noise}}{dag: the standard deviation of each gene's own noise [0.1].}
  \item{\code{ridge}}{scale-free: the least eigenvalue of each precision matrix [0.2].}
  \item{\code{planted}}{plant: regulations to add, half in each group [20, or a tenth of the genes].}
  \item{\code{margins}}{Each gene's distribution: normal, skewed, heavy, mixed or counts [normal].}
  \item{\code{depth}}{With counts: the median count of a gene in a sample [50].}
}
}
