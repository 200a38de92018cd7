# Turns the arguments of an R call into the library's Call, as in binding.hpp.

refuse <- function(...) {
  stop(errorCondition(paste0(...), class = "rewired_input_error"))
}

is_path <- function(value) {
  is.character(value) && length(value) == 1 && is.null(dim(value))
}

as_path <- function(value, name) {
  if (!is_path(value) || is.na(value)) refuse("`", name, "` must be one path.")
  path.expand(value)
}

is_named_list <- function(value) {
  is.list(value) && !is.data.frame(value) && sum(nzchar(names(value))) == length(value)
}

check_option_names <- function(options, known) {
  if (!is_named_list(options)) refuse("An option has no name. Name each, as in `fdr = 0.05`.")
  twice <- names(options)[duplicated(names(options))]
  if (length(twice)) refuse("`", twice[1], "` is given twice. Give it once.")
  for (name in setdiff(names(options), known)) {
    distances <- utils::adist(name, known)
    hint <- if (min(distances) <= 2) paste0("Did you mean `", known[which.min(distances)], "`?")
    refuse("There is no option `", name, "`. ", if (is.null(hint)) "See ?rewired_options." else hint)
  }
}

as_words <- function(value, name) {
  if (!is.atomic(value) || anyNA(value)) refuse("`", name, "` must be text, numbers or TRUE or FALSE, without NA.")
  paths <- c("samples", "genes", "regulators", "gene_sets", "prior", "annotation", "out")
  if (name %in% paths) as_path(value, name) else as_texts(value)
}

held_samples <- function(samples, group) {
  if (is.null(dim(samples))) {
    row_names <- names(samples)
    columns <- stats::setNames(list(samples), if (is.null(group)) "group" else group[1])
  } else {
    columns <- if (is.matrix(samples)) as.data.frame(samples) else samples
    row_names <- if (!is.data.frame(columns) || .row_names_info(columns) > 0) rownames(columns)
  }
  columns <- text_columns(columns)
  if (!length(columns)) refuse("`samples` must be a data frame, a file, or a vector with each sample's group.")
  if (!is.null(row_names)) columns <- c(list(as_texts(row_names)), columns)
  list(samples = columns, samples_have_row_names = !is.null(row_names))
}

held_table <- function(table, name) {
  if (!is_frame(table)) refuse("`", name, "` must be a data frame or a file.")
  c(if (!is_numbered(table)) list(id = rownames(table)), text_columns(table))
}

gene_names <- function(genes, name) {
  if (!is.atomic(genes)) refuse(name, " must be a vector of genes, or a file.")
  as_texts(genes)
}

# The options that hold data, and not the name of a file. A lone gene is told from a file by there being none.
held_options <- function(options) {
  is_held <- vapply(names(options), function(name) {
    value <- options[[name]]
    switch(name,
      samples = , gene_sets = , prior = , annotation = !is_path(value),
      genes = , regulators = !is_path(value) || !(file.exists(value) || grepl("/", value, fixed = TRUE)),
      name == "omics"
    )
  }, NA)
  options[is_held]
}

add_held <- function(call, name, value) {
  if (name == "samples") return(c(call, held_samples(value, call$arguments[["group"]])))
  if (name %in% c("prior", "annotation") || (name != "omics" && is_frame(value))) {
    call$tables[[name]] <- held_table(value, name)
    return(call)
  }
  if (name %in% c("genes", "regulators")) {
    call[[name]] <- gene_names(value, paste0("`", name, "`"))
    return(call)
  }
  if (is.character(value)) value <- as.list(value)
  if (!is_named_list(value)) refuse("`", name, "` must be a list with a name for each element.")
  if (name == "gene_sets") {
    call$gene_sets <- lapply(value, gene_names, "Each gene set")
  } else {
    in_file <- vapply(value, is_path, NA)
    call$arguments$omics <- sprintf("%s=%s", names(value)[in_file], vapply(value[in_file], path.expand, ""))
    call$omics <- Map(held_matrix, value[!in_file], sprintf("`%s`", names(value)[!in_file]))
  }
  call
}

expression_sources <- function(x, arguments) {
  is_several <- (is.list(x) && !is.object(x)) || (is.character(x) && is.null(dim(x)))
  sources <- if (is_several) as.list(x) else if (is.null(x)) list() else list(x)
  origins <- if (length(sources) == 1) "`x`" else sprintf("`x[[%d]]`", seq_along(sources))
  Map(function(source, origin) {
    if (is_path(source)) as_path(source, "x") else held_matrix(source, origin, arguments)
  }, sources, origins)
}

# do.call() puts whole data sets into a call, and they do not belong in the record.
call_text <- function(call) {
  parts <- lapply(as.list(call), function(part) {
    if (is.language(part) || (is.atomic(part) && length(part) <= 10)) part else as.name(sprintf("<%s>", class(part)[1]))
  })
  deparse1(as.call(parts))
}

make_call <- function(x, options, known = names(options), command = "") {
  check_option_names(options, known)
  options <- Filter(Negate(is.null), options)
  held <- held_options(options)
  plain <- options[setdiff(names(options), names(held))]
  call <- list(command = command, arguments = Map(as_words, plain, names(plain)))
  for (name in names(held)) call <- add_held(call, name, held[[name]])
  call$expression <- expression_sources(x, call$arguments)
  call
}
