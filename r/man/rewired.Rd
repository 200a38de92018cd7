\name{rewired}
\alias{rewired}
\alias{rewired-package}
\title{Find the Edges that Differ Between Two Groups}
\description{
Compares the gene networks of two groups of samples, and ranks the edges by the evidence that they differ.
}
\usage{
rewired(x, samples = NULL, case = NULL, control = NULL, ...)
}
\arguments{
  \item{x}{The expression: a matrix, data frame, sparse matrix, \code{SummarizedExperiment}, \code{DGEList}, \code{ExpressionSet} or
    file, with genes in rows or in columns. For \code{method = "tdjgl"}, a list with one for each platform.}
  \item{samples}{The sample table, as a data frame or a file, or a vector with each sample's group. Samples are matched
    by name, or by position where one side has no names. Bioconductor's classes bring their own table.}
  \item{case, control}{The groups compared. With two groups, one is enough.}
  \item{...}{The \link[=rewired_options]{options}, such as \code{group}, \code{method}, \code{fdr} and
    \code{covariates}. In place of files, \code{genes} and \code{regulators} take vectors, \code{gene_sets} a named list
    of vectors, and \code{omics} a named list of matrices or files. \code{layer} names an assay; the default is the
    first.}
}
\details{
Notes are messages, and \code{quiet = TRUE} turns them off. Bad input gives an error of the class
\code{rewired_input_error}. The random draws follow \code{seed} and not \code{set.seed}, so the numbers are those of the
command line and of the Python package.
}
\value{
A list of the class \code{rewired}, which can be kept with \code{saveRDS}:
  \item{edges}{The ranked edges, strongest first. \code{case} and \code{control} are the relation in each group,
    \code{selected} marks the discoveries, and \code{change} is gained, lost, reversed, stronger, weaker or none.}
  \item{genes}{Each gene's selected edges, its rewiring score and test, and its differential expression.}
  \item{modules, module_genes, module_pairs, module_scores}{The sets of genes that rise and fall together, and how they changed.}
  \item{regulons}{With \code{prior}, each regulator's grip on its targets.}
  \item{levels, overview}{With \code{within}, each level's result, and the table that compares them.}
  \item{pathways}{With \code{gene_sets}, the enrichment and rewiring of each set; otherwise \code{NULL}.}
  \item{tables}{The other tables of a results folder, such as \code{path} and \code{agreement}.}
  \item{record}{The resolved options, what was set aside and why, the global test and the timings.}
With \code{shard}, it is instead the folder that \code{\link{merge_shards}} needs.
}
\seealso{\code{\link{plot.rewired}}, \code{\link{write_rewired}}, \code{vignette("rewired")}}
\examples{
folder <- system.file("extdata", "blood", package = "rewired")
expression <- read.delim(file.path(folder, "expression.tsv"), row.names = 1, check.names = FALSE)
samples <- read.delim(file.path(folder, "samples.tsv"))
results <- rewired(expression, samples, case = "lymphoid", top_variable = 100, threads = 2)
results
head(results$edges)
}
