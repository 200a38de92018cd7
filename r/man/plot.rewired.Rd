\name{plot.rewired}
\alias{plot.rewired}
\alias{print.rewired}
\alias{summary.rewired}
\alias{print.summary.rewired}
\alias{as.data.frame.rewired}
\alias{as_igraph}
\title{Look at a Result}
\description{
\code{print} gives the answer in a few sentences, and \code{summary} adds the strongest edges and the main genes.
\code{as.data.frame} gives the edges, and \code{as_igraph} the selected ones as a graph.
}
\usage{
\method{plot}{rewired}(x, what = c("network", "genes", "edge", "samples", "module"),
     top = 30, genes = NULL, module = NULL, ...)
\method{print}{rewired}(x, ...)
\method{summary}{rewired}(object, n = 10, ...)
\method{as.data.frame}{rewired}(x, ...)
as_igraph(x)
}
\arguments{
  \item{x, object}{A result of \code{\link{rewired}}.}
  \item{what}{The strongest selected edges; the genes that have most of them; two genes against each other in each
    group; the samples on their first two principal components; or the correlations of a module's genes in each group.}
  \item{top, n}{How many edges or genes to show.}
  \item{genes}{For \code{"edge"}: two of the leading genes. The default is the strongest edge.}
  \item{module}{For \code{"module"}: its name, such as \code{"M1"}. The default is the one that changed most.}
  \item{...}{For \code{plot}, graphical arguments such as \code{main}.}
}
\value{
\code{as_igraph} gives an igraph object with the columns of both tables as attributes. It is directed if any edge has a
direction; an edge whose \code{direction} is \code{none} then still stands once.
}
\examples{
data <- simulate_rewired(n_genes = 30)
results <- rewired(data$expression, data$samples, case = "case", threads = 2, quiet = TRUE)
summary(results)
plot(results)
plot(results, "edge")
if (requireNamespace("igraph", quietly = TRUE)) igraph::degree(as_igraph(results))
}
