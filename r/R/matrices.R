# Describes matrices, data frames and experiments to the library, as HeldMatrix in binding.hpp.

# An Rle as the vector that it encodes, and integer64 as doubles: its own bits would read as numbers near zero.
plain <- function(values) {
  if (isS4(values) && methods::is(values, "Rle")) return(S4Vectors::decode(values))
  if (!inherits(values, "integer64")) return(values)
  structure(bit64::as.double.integer64(values), dim = dim(values), dimnames = dimnames(values))
}

# Spells 100000 and 100000L alike, which as.character() does not.
as_texts <- function(values) {
  if (inherits(values, "integer64")) values <- bit64::as.character.integer64(values)
  values <- plain(values)
  texts <- if (is.double(values) && !is.object(values)) sprintf("%.15g", values) else as.character(values)
  replace(texts, is.na(values), "")
}

# Columns that hold lists or matrices describe no design, and are left out.
text_columns <- function(table) {
  lapply(Filter(function(column) is.atomic(plain(column)) && NCOL(column) == 1, as.list(table)), as_texts)
}

is_frame <- function(x) {
  is.data.frame(x) || (isS4(x) && methods::is(x, "DataFrame"))
}

# Whether a frame's row names only number its rows.
is_numbered <- function(x) {
  if (is.data.frame(x)) is.integer(attr(x, "row.names")) else is.null(rownames(x))
}

axis_of <- function(names, size, annotations = list(), numbered = is.null(names)) {
  force(numbered)
  if (is.null(names)) names <- seq_len(size)
  list(names = as_texts(names), numbered = numbered, annotations = text_columns(annotations))
}

cells_of <- function(x, origin) {
  if (length(dim(x)) != 2) {
    refuse(origin, " is a ", class(x)[1], ". Give a matrix, a data frame, a SummarizedExperiment or a file.")
  }
  if (methods::is(x, "DelayedArray") && DelayedArray::is_sparse(x)) x <- methods::as(x, "sparseMatrix")
  if (methods::is(x, "sparseMatrix")) {
    x <- methods::as(methods::as(methods::as(x, "CsparseMatrix"), "generalMatrix"), "dMatrix")
    return(list(values = x@x, indices = x@i, starts = x@p))
  }
  values <- as.matrix(plain(x))
  if (!is.numeric(values) && !is.logical(values)) {
    refuse(origin, " holds ", typeof(values), " values. Give numbers, with the names of the genes as row names.")
  }
  list(values = if (is.double(values)) values else as.double(values))
}

from_matrix <- function(x, origin, kind = "array", genes = list(), samples = list()) {
  c(cells_of(x, origin), list(
    origin = origin, kind = kind,
    rows = axis_of(rownames(x), nrow(x), genes), columns = axis_of(colnames(x), ncol(x), samples)
  ))
}

from_frame <- function(x, origin, arguments) {
  numbered <- is_numbered(x)
  columns <- lapply(as.list(x), plain)
  if (any(lengths(columns) != nrow(x))) {
    refuse(origin, " has a column that is itself a table. Give a plain data frame or a matrix.")
  }
  annotates <- .Call(C_annotating_columns, names(x), arguments)$annotates | !vapply(columns, is.numeric, NA)
  list(
    origin = origin, kind = "frame", values = as.double(unlist(columns[!annotates], use.names = FALSE)),
    rows = axis_of(rownames(x), nrow(x), columns[annotates], numbered), columns = axis_of(names(x)[!annotates])
  )
}

some_values <- function(x) {
  as.double(as.matrix(plain(x[, seq_len(min(ncol(x), 1 + 200000 %/% max(nrow(x), 1))), drop = FALSE])))
}

from_experiment <- function(assays, origin, layer, genes, samples) {
  if (is.null(names(assays))) names(assays) <- seq_along(assays)
  if (!is.null(layer) && !layer[1] %in% names(assays)) {
    refuse(origin, " has no assay '", layer[1], "'. Give `layer` one of ", toString(names(assays)), ".")
  }
  choice <- list(layer = layer[1])
  if (is.null(layer)) choice <- .Call(C_usual_layer, names(assays), lapply(assays, some_values), origin)
  c(from_matrix(assays[[choice$layer]], origin, "experiment", genes, samples), list(note = choice$note))
}

held_matrix <- function(x, origin, arguments = list()) {
  layer <- arguments[["layer"]]
  if (methods::is(x, "SummarizedExperiment")) {
    assays <- as.list(SummarizedExperiment::assays(x))
    return(from_experiment(assays, origin, layer, SummarizedExperiment::rowData(x), SummarizedExperiment::colData(x)))
  }
  if (methods::is(x, "ExpressionSet")) {
    assays <- as.list(Biobase::assayData(x))
    if (is.null(layer)) layer <- "exprs"
    return(from_experiment(assays, origin, layer, Biobase::fData(x), Biobase::pData(x)))
  }
  if (inherits(x, "DGEList")) return(from_experiment(list(counts = x$counts), origin, layer, x$genes, x$samples))
  if (inherits(x, "EList")) return(from_experiment(list(E = x$E), origin, layer, x$genes, x$targets))
  if (is_frame(x)) from_frame(x, origin, arguments) else from_matrix(x, origin)
}
