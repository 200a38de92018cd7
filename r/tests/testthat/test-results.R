test_that("notes are messages", {
  notes <- capture_messages(rewired(values, samples, case = "ill", threads = 2))
  expect_match(notes, "Read 12 genes and 80 samples from `x`", all = FALSE)
  expect_silent(analyse())
})

test_that("a result survives saveRDS, edits and a results folder", {
  copy <- unserialize(serialize(expected, NULL))
  copy$edges <- NULL
  folder <- tempfile()
  expect_true(file.exists(write_rewired(copy, folder)))
  expect_equal(read_rewired(folder)$edges, expected$edges, tolerance = 1e-5)
  expect_refused(write_rewired(copy, folder), "`force`")
  expect_refused(write_rewired(list(), folder), "not a result")
})

test_that("shards merge into the same result", {
  folder <- tempfile()
  analyse(shard = "1/2", out = folder)
  expect_refused(merge_shards(folder), "2/2")
  analyse(shard = "2/2", out = folder)
  expect_identical(merge_shards(folder, threads = 2, quiet = TRUE)$edges, expected$edges)
})

test_that("revising equals running again", {
  expect_identical(revise(expected, fdr = 0.9)$edges$selected, analyse(fdr = 0.9)$edges$selected)
})

test_that("results print and plot, with and without selected edges", {
  expect_output(print(summary(expected)), "Strongest edges")
  expect_identical(as.data.frame(expected), expected$edges)
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  for (results in list(expected, analyse(permutations = 0))) {
    expect_output(print(results), "edge")
    for (what in c("network", "genes", "edge", "samples")) expect_silent(plot(results, what, main = "A title"))
  }
  expect_refused(plot(expected, "edge", genes = c("g01", "other")), "two genes")
})

test_that("a module is drawn in each group", {
  set.seed(2)
  cells <- matrix(rnorm(40 * 80), 40, dimnames = list(paste0("g", 1:40), colnames(values)))
  cells[1:12, 1:40] <- cells[1:12, 1:40] + rep(2 * rnorm(40), each = 12)
  results <- analyse(cells)
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  expect_silent(plot(results, "module"))
  drawn <- rewired:::plot_module(results, "M1", 8)
  expect_gt(median(drawn[1:8, ]), 0.6)
  expect_lt(median(drawn[10:17, ]), 0.2)
  expect_refused(plot(results, "module", module = "M99"), "M99")
})

test_that("the graph has the selected edges", {
  skip_if_not_installed("igraph")
  graph <- as_igraph(expected)
  expect_identical(igraph::E(graph)$q_value, with(expected$edges, q_value[selected]))
  expect_equal(igraph::V(graph)$degree, unname(igraph::degree(graph)))
  expect_equal(igraph::ecount(as_igraph(analyse(permutations = 0))), 0)
})

test_that("simulated edges are found", {
  data <- simulate_rewired(n_genes = 30, seed = 3, threads = 2)
  expect_identical(nrow(data$expression), 30L)
  scores <- evaluate_rewired(analyse(data$expression, data$samples, case = "case"), data$truth)$summary
  expect_identical(scores$true_edges, nrow(data$truth))
  expect_gt(scores$auroc, 0.7)
})

test_that("an interrupt stops a run, and the session goes on", {
  interrupt <- function(note) {
    if (startsWith(conditionMessage(note), "Running")) tools::pskill(Sys.getpid(), tools::SIGINT)
    invokeRestart("muffleMessage")
  }
  outcome <- tryCatch(
    withCallingHandlers(rewired(values, samples, case = "ill", permutations = 1e6, threads = 2), message = interrupt),
    interrupt = function(condition) "interrupted"
  )
  expect_identical(outcome, "interrupted")
  expect_identical(analyse()$edges, expected$edges)
})

test_that("forked workers give the same result", {
  for (edges in parallel::mclapply(1:2, function(k) analyse()$edges, mc.cores = 2)) {
    expect_identical(edges, expected$edges)
  }
})
