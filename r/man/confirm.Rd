\name{confirm}
\alias{confirm}
\title{Test Findings in a Second Study}
\description{
Tests each selected edge, module, module pair and gene-module relation for a change in the same direction in other
samples. Genes are matched by name or by symbol.
}
\usage{
confirm(first, x, samples = NULL, case = NULL, control = NULL, ...)
}
\arguments{
  \item{first}{A result of \code{\link{rewired}}, or its folder.}
  \item{x, samples, case, control, ...}{The second study, as for \code{\link{rewired}}.}
}
\value{
A result whose data frame \code{confirmation} has a row for each finding, and says whether it \code{holds}.
}
\examples{
one <- simulate_rewired(n_genes = 40, seed = 2)
two <- simulate_rewired(n_genes = 40, seed = 2, cohort = 2)
found <- rewired(one$expression, one$samples, case = "case", quiet = TRUE)
confirm(found, two$expression, two$samples, case = "case", quiet = TRUE)
}
