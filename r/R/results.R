# The library's own copy rides along as bytes, so that a result survives saveRDS() and edits of its data frames.
as_results <- function(made) {
  tables <- lapply(made$tables, list2DF)
  main <- c(
    "edges", "genes", "pathways", "modules", "module_genes", "module_pairs", "module_scores", "regulons", "overview",
    "confirmation"
  )
  results <- c(stats::setNames(tables[main], main), list(
    levels = lapply(made$levels, as_results), tables = tables[setdiff(names(tables), main)],
    record = jsonlite::parse_json(made$record, simplifyVector = TRUE)
  ))
  structure(results, class = "rewired", sentences = made$summary, bytes = made$bytes)
}

stored_bytes <- function(x) {
  if (!is.raw(attr(x, "bytes"))) refuse("This is not a result of rewired() or read_rewired().")
  attr(x, "bytes")
}

read_rewired <- function(folder) {
  as_results(.Call(C_load, as_path(folder, "folder")))
}

write_rewired <- function(x, folder, force = FALSE) {
  .Call(C_save, stored_bytes(x), as_path(folder, "folder"), force)
  invisible(file.path(folder, "report.html"))
}

revise <- function(x, fdr = NULL, gene_sets = NULL) {
  as_results(.Call(C_revise, stored_bytes(x), make_call(NULL, list(fdr = fdr, gene_sets = gene_sets))))
}

selected_edges <- function(x) {
  x$edges[x$edges$selected, ]
}

leading_genes <- function(x, n) {
  genes <- x$genes[x$genes$degree > 0, ]
  utils::head(genes[order(-genes$degree), ], n)
}

print.rewired <- function(x, ...) {
  writeLines(strwrap(attr(x, "sentences")))
  invisible(x)
}

summary.rewired <- function(object, n = 10, ...) {
  if (is.null(object$edges)) return(structure(list(sentences = attr(object, "sentences")), class = "summary.rewired"))
  edges <- selected_edges(object)
  structure(list(
    sentences = attr(object, "sentences"),
    changes = table(edges$change, dnn = NULL),
    edges = utils::head(edges[c("source", "target", "case", "control", "q_value", "change")], n),
    genes = leading_genes(object, n)[c("gene", "degree", "gained", "lost", "q_value")]
  ), class = "summary.rewired")
}

print.summary.rewired <- function(x, digits = 3, ...) {
  writeLines(strwrap(x$sentences))
  if (NROW(x$edges)) {
    cat("\nSelected edges by change:\n")
    print(x$changes)
    cat("\nStrongest edges:\n")
    print(x$edges, digits = digits, row.names = FALSE)
    cat("\nGenes with the most edges:\n")
    print(x$genes, digits = digits, row.names = FALSE)
  }
  invisible(x)
}

as.data.frame.rewired <- function(x, ...) {
  as.data.frame(Find(Negate(is.null), x[c("edges", "overview", "confirmation")]), ...)
}

as_igraph <- function(x) {
  if (!inherits(x, "rewired")) refuse("`x` is not a result of rewired() or read_rewired().")
  if (!requireNamespace("igraph", quietly = TRUE)) stop("as_igraph() needs igraph: install.packages(\"igraph\")")
  edges <- selected_edges(x)
  names <- unique(c(edges$source, edges$target))
  genes <- x$genes[match(names, x$genes$gene), ]
  genes$gene <- names
  igraph::graph_from_data_frame(edges, directed = any(edges$direction != "none"), vertices = genes)
}
