\name{simulate_rewired}
\alias{simulate_rewired}
\alias{evaluate_rewired}
\title{Simulate Data, and Score Results Against the Truth}
\description{
\code{simulate_rewired} draws two groups from a generator, or mixes your own samples and plants edges in them.
\code{evaluate_rewired} says how well results recover the true edges.
}
\usage{
simulate_rewired(x = NULL, samples = NULL, ...)
evaluate_rewired(results, truth, directed = FALSE)
}
\arguments{
  \item{x, samples}{Your own data, as for \code{\link{rewired}}.}
  \item{...}{The \link[=rewired_options]{options} of a simulation, and \code{seed}. With \code{x}, also those of a run
    that read and prepare the data.}
  \item{results}{A result of \code{\link{rewired}}, results folders, or a named list of either.}
  \item{truth}{A data frame or a file. Its columns \code{source} and \code{target}, or else its first two, have the
    genes of each rewired edge.}
  \item{directed}{Count an edge only from its source to its target.}
}
\value{
\code{simulate_rewired} gives a list of \code{expression} (genes in rows), \code{samples} (with their groups),
\code{truth} and, for that design, \code{prior}. \code{evaluate_rewired} gives a list of \code{summary} (AUROC, AUPR, false share
and power) and \code{curves}.
}
\examples{
data <- simulate_rewired(n_genes = 30, seed = 2)
results <- rewired(data$expression, data$samples, case = "case", threads = 2, quiet = TRUE)
evaluate_rewired(results, data$truth)$summary
}
