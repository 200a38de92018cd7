simulate_rewired <- function(x = NULL, samples = NULL, ...) {
  options <- list(samples = samples, ...)
  call <- make_call(x, options, c(.Call(C_keywords, TRUE), .Call(C_keywords, FALSE)))
  tables <- lapply(watching(options[["quiet"]], function(watcher) .Call(C_simulate, call, watcher)), list2DF)
  expression <- as.matrix(tables[[1]][-1])
  rownames(expression) <- tables[[1]][[1]]
  made <- list(expression = expression, samples = tables[[2]], truth = tables[[3]])
  if (nrow(tables[[4]]) > 0) made$prior <- tables[[4]]
  made
}

true_pairs <- function(truth) {
  if (is_path(truth)) return(as_path(truth, "truth"))
  truth <- as.data.frame(truth)
  if (ncol(truth) < 2) refuse("`truth` has fewer than two columns. Give the source and the target of each edge.")
  lapply(truth[if (all(c("source", "target") %in% names(truth))) c("source", "target") else 1:2], as_texts)
}

evaluate_rewired <- function(results, truth, directed = FALSE) {
  if (inherits(results, "rewired")) results <- list(results = results)
  if (is.character(results) && is.null(names(results))) names(results) <- results
  if (!is_named_list(as.list(results))) refuse("`results` must be a result, folders, or a named list of either.")
  stored <- lapply(results, function(one) stored_bytes(if (is_path(one)) read_rewired(one) else one))
  made <- .Call(C_evaluate, as.character(names(results)), stored, true_pairs(truth), directed)
  for (note in made[[3]]) warning(note, call. = FALSE)
  list(summary = list2DF(made[[1]]), curves = list2DF(made[[2]]))
}
