two_types <- function(seed) {
  set.seed(seed)
  x <- matrix(stats::rnorm(60 * 240), 60, dimnames = list(paste0("g", 1:60), paste0("s", 1:240)))
  x[11:40, ] <- x[11:40, ] + rep(stats::rnorm(240), each = 30)
  samples <- data.frame(group = c("case", "control"), type = rep(c("T", "B"), each = 120), row.names = colnames(x))
  x[2, ] <- x[2, ] + 2 * x[1, ] * (samples$group == "case" & samples$type == "T")
  list(x = x, samples = samples)
}

test_that("each level is a result, and can be confirmed", {
  one <- two_types(1)
  results <- rewired(one$x, one$samples, case = "case", within = "type", quiet = TRUE)
  expect_named(results$levels, c("B", "T"))
  expect_equal(results$overview$found_in[results$overview$kind == "edge"], "T")
  level <- results$levels[["T"]]
  expect_true(is.na(level$edges$explanation[1]))
  expect_gt(level$modules$size[1], 25)
  expect_output(print(summary(results)), "within 2 levels")

  two <- two_types(2)
  rows <- confirm(level, two$x, two$samples, case = "case", quiet = TRUE)$confirmation
  expect_true(rows$holds[rows$kind == "edge" & rows$first %in% c("g1", "g2") & rows$second %in% c("g1", "g2")])
})
