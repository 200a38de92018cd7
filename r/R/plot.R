edge_colours <- function() {
  unlist(.Call(C_edge_colours))
}

# The symbols of these genes, where they have any.
gene_labels <- function(x, genes) {
  symbols <- x$genes[["symbol"]][match(genes, x$genes$gene)]
  if (is.null(symbols)) genes else ifelse(is.na(symbols) | symbols == "", genes, symbols)
}

# Of two groups, the cases come first.
group_names <- function(x) {
  groups <- x$record$groups$name
  if (length(groups) == 2) rev(groups) else groups
}

say_none_selected <- function(...) {
  graphics::plot.new()
  graphics::text(0.5, 0.5, "No edge is selected")
  graphics::title(...)
}

# Draws with the user's graphical arguments in place of ours.
draw <- function(how, ours, ...) {
  do.call(how, utils::modifyList(ours, list(...)))
}

# An order around the circle in which joined genes stand near each other.
circle_order <- function(edges) {
  genes <- unique(c(edges$source, edges$target))
  joined <- diag(length(genes))
  joined[cbind(match(c(edges$source, edges$target), genes), match(c(edges$target, edges$source), genes))] <- 1
  genes[stats::hclust(stats::dist(joined, "binary"), "average")$order]
}

plot_network <- function(x, top, ...) {
  edges <- utils::head(selected_edges(x), top)
  if (!nrow(edges)) return(say_none_selected(...))
  genes <- circle_order(edges)
  angles <- 2 * pi * seq_along(genes) / length(genes)
  from <- angles[match(edges$source, genes)]
  to <- angles[match(edges$target, genes)]
  colours <- edge_colours()
  old <- graphics::par(mar = c(1, 1, 2, 1), xpd = NA)
  on.exit(graphics::par(old))
  draw(graphics::plot, list(
    cos(angles), sin(angles), xlim = c(-1.4, 1.4), ylim = c(-1.5, 1.4), asp = 1, axes = FALSE, xlab = "", ylab = "",
    pch = 16, cex = 0.6
  ), ...)
  for (k in seq_along(from)) {
    ends <- c(from[k], to[k])
    bend <- function(side) c(side(ends[1]), 0.6 * mean(side(ends)), side(ends[2]))
    graphics::xspline(bend(cos), bend(sin), shape = 1, border = colours[[edges$change[k]]], lwd = 1.5)
  }
  for (k in seq_along(genes)) {
    left <- cos(angles[k]) < 0
    graphics::text(1.04 * cos(angles[k]), 1.04 * sin(angles[k]), gene_labels(x, genes[k]),
                   srt = angles[k] * 180 / pi + 180 * left, adj = as.numeric(left), cex = 0.6)
  }
  colours <- colours[names(colours) %in% edges$change]
  graphics::legend("bottom", names(colours), col = colours, lwd = 2, horiz = TRUE, bty = "n", cex = 0.8)
}

plot_genes <- function(x, top, ...) {
  genes <- leading_genes(x, top)
  if (!nrow(genes)) return(say_none_selected(...))
  genes <- genes[rev(seq_len(nrow(genes))), ]
  old <- graphics::par(mar = c(4, 7, 2, 1))
  on.exit(graphics::par(old))
  draw(graphics::barplot, list(
    rbind(gained = genes$gained, lost = genes$lost, other = genes$degree - genes$gained - genes$lost),
    names.arg = gene_labels(x, genes$gene), horiz = TRUE, las = 1, border = NA,
    col = edge_colours()[c("gained", "lost", "none")], xlab = "Selected edges", cex.names = 0.7,
    legend.text = TRUE, args.legend = list(x = "bottomright", bty = "n")
  ), ...)
}

scatter_groups <- function(x, across, up, labels, with_lines, ...) {
  groups <- x$tables[["data/samples"]]$group
  palette <- edge_colours()[c("gained", "lost", "reversed", "stronger", "weaker")]
  colours <- stats::setNames(rep_len(palette, length(group_names(x))), group_names(x))
  draw(graphics::plot, list(across, up, col = colours[groups], pch = 16, xlab = labels[1], ylab = labels[2]), ...)
  for (group in names(colours)[with_lines]) {
    line <- stats::coef(stats::lm(up ~ across, subset = groups == group))
    if (!anyNA(line)) graphics::abline(line, col = colours[[group]], lwd = 2)
  }
  graphics::legend("topleft", names(colours), col = colours, pch = 16, bty = "n")
}

plot_edge <- function(x, genes, ...) {
  if (is.null(genes)) genes <- c(x$edges$source[1], x$edges$target[1])
  analysed <- "data/analysed" %in% names(x$tables)
  values <- x$tables[[if (analysed) "data/analysed" else "data/values"]]
  if (length(genes) != 2 || !all(genes %in% names(values))) {
    refuse("`genes` must be two genes among the leading ones; the results keep the values of no others.")
  }
  genes <- as.character(genes)
  labels <- paste0(gene_labels(x, genes), if (analysed) ", as analysed")
  scatter_groups(x, values[[genes[1]]], values[[genes[2]]], labels, TRUE, ...)
}

plot_samples <- function(x, ...) {
  samples <- x$tables[["data/samples"]]
  labels <- sprintf("PC%d (%.0f%% of the variance)", 1:2, 100 * x$tables[["data/components"]]$variance_share)
  scatter_groups(x, samples$pc1, samples$pc2, labels, FALSE, ...)
}

# The leading members and then, in up to half of the rows, the genes that joined or left.
genes_of_module <- function(x, module, top) {
  rows <- x[["module_genes"]]
  rows <- rows[rows$module == module & rows$gene %in% names(x$tables[["data/analysed"]]), ]
  moved <- rows[rows$selected, ]
  moved <- utils::head(moved[order(-moved$score), ], top %/% 2)
  members <- utils::head(rows[rows$weight != 0 & !rows$gene %in% moved$gene, ], top - nrow(moved))
  rbind(members[order(-members$weight), ], moved[order(moved$difference), ])
}

plot_module <- function(x, module, top, ...) {
  modules <- x[["modules"]]
  if (!NROW(modules)) refuse("These results have no modules.")
  if (is.null(module)) module <- modules$module[order(-modules$score)[1]]
  genes <- genes_of_module(x, module, top)
  size <- nrow(genes)
  if (size < 2) refuse(sprintf("The results keep no values of a module '%s'.", module))
  values <- x$tables[["data/analysed"]][genes$gene]
  groups <- group_names(x)
  with_gap <- function(group) {
    rbind(stats::cor(values[x$tables[["data/samples"]]$group == group, ], use = "pairwise.complete.obs"), NA)
  }
  cells <- do.call(rbind, lapply(groups, with_gap))
  colours <- grDevices::hcl.colors(41, "RdBu", rev = TRUE)
  old <- graphics::par(mar = c(5, 6, 3, 1), xpd = NA)
  on.exit(graphics::par(old))
  draw(graphics::image, list(
    seq_len(nrow(cells)), seq_len(size), cells[, size:1], zlim = c(-1.01, 1.01), col = colours, axes = FALSE,
    xlab = "", ylab = "",
    main = paste0("Module ", module, if (any(genes$selected)) "; in bold, genes that joined or left")
  ), ...)
  graphics::text(0.3, size:1, gene_labels(x, genes$gene), adj = 1, cex = 0.6, font = 1 + genes$selected)
  graphics::mtext(groups, side = 1, line = 0.3, at = (seq_along(groups) - 0.5) * (size + 1))
  graphics::legend(nrow(cells) / 2, -0.06 * size, c(-1, -0.5, 0, 0.5, 1), fill = colours[seq(1, 41, 10)], xjust = 0.5,
                   title = "Correlation", horiz = TRUE, bty = "n", cex = 0.7)
  invisible(cells)
}

plot.rewired <- function(x, what = c("network", "genes", "edge", "samples", "module"), top = 30, genes = NULL,
                         module = NULL, ...) {
  switch(match.arg(what),
    network = plot_network(x, top, ...),
    genes = plot_genes(x, top, ...),
    edge = plot_edge(x, genes, ...),
    samples = plot_samples(x, ...),
    module = plot_module(x, module, top, ...)
  )
  invisible(x)
}
