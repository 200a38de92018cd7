test_that("the planted edge comes first", {
  expect_identical(sort(unlist(expected$edges[1, c("source", "target")], use.names = FALSE)), c("g01", "g02"))
  expect_identical(expected$edges$change[1], "gained")
  expect_true(expected$edges$selected[1])
})

test_that("every form of the matrix gives the same edges", {
  forms <- list(t(values), as.data.frame(values), data.frame(gene = rownames(values), values, row.names = NULL))
  for (x in forms) expect_identical(analyse(x)$edges, expected$edges)
  expect_identical(analyse(data.frame(samples[1:2], t(values), row.names = NULL), NULL)$edges, expected$edges)
  skip_if_not_installed("Matrix")
  sparse <- Matrix::Matrix(values, sparse = TRUE)
  for (x in list(sparse, Matrix::t(sparse), methods::as(sparse, "TsparseMatrix"), Matrix::Matrix(values))) {
    expect_identical(analyse(x)$edges, expected$edges)
  }
})

test_that("integers and missing cells are read as doubles would be", {
  whole <- replace(round(10 * values), 5, NA)
  expect_identical(analyse(`storage.mode<-`(whole, "integer"))$edges, analyse(whole)$edges)
})

test_that("Bioconductor's classes bring their samples and assays", {
  skip_if_not_installed("SummarizedExperiment")
  table <- data.frame(group = factor(samples$group), row.names = samples$sample)
  experiment <- SummarizedExperiment::SummarizedExperiment(list(other = -values^2, wanted = values), colData = table)
  expect_identical(analyse(experiment, NULL, layer = "wanted")$edges, expected$edges)
  expect_false(identical(analyse(experiment, NULL)$edges, expected$edges))
  expect_refused(analyse(experiment, NULL, layer = "counts"), "one of other, wanted")
  set <- Biobase::ExpressionSet(values, Biobase::AnnotatedDataFrame(table))
  expect_identical(analyse(set, NULL)$edges, expected$edges)
})

test_that("samples match by name, and by position only where there are no names", {
  shuffled <- samples[sample(80), ]
  tables <- list(shuffled, factor(samples$group), setNames(shuffled$group, shuffled$sample), samples[c("group", "age")])
  for (table in tables) expect_identical(analyse(table = table)$edges, expected$edges)
  expect_equal(analyse(`colnames<-`(values, NULL))$edges$case[1], expected$edges$case[1], tolerance = 1e-5)
  expect_refused(analyse(table = transform(samples, sample = paste0("donor", 101:180))), "no sample")
  expect_refused(analyse(table = samples$group[-1]), "79 samples by position")
})

test_that("numbers name samples and groups alike as doubles and as integers", {
  numbered <- `colnames<-`(values, 100000L * 1:80)
  table <- data.frame(sample = 1e5 * 80:1, group = rep(0:1, each = 40))
  expect_equal(analyse(numbered, table, case = 1)$edges$case[1], expected$edges$case[1], tolerance = 1e-5)
})

test_that("options take vectors and lists in place of files", {
  methylation <- matrix(rnorm(160), 2, dimnames = list(c("cg1", "cg2"), colnames(values)))
  results <- analyse(
    genes = sprintf("g%02d", 1:8), regulators = "g01", omics = list(methylation = methylation), covariates = "age",
    gene_sets = list(first = sprintf("g%02d", 1:5))
  )
  expect_setequal(results$edges$source, c("g01", "cg1", "cg2"))
  expect_setequal(results$edges$target, sprintf("g%02d", 1:8))
  expect_identical(results$pathways$pathway, "first")
  expect_identical(results$record$options$covariates, "age")
})

test_that("names keep their letters in any encoding", {
  rownames(values)[1] <- iconv("caf\u00e9", "UTF-8", "latin1")
  expect_true("caf\u00e9" %in% analyse(values)$genes$gene)
})

test_that("bad input is an error that names the argument as R spells it", {
  expect_refused(analyse(top_variable = 1), "`top_variable` is '1'")
  expect_refused(analyse(permutation = 10), "Did you mean `permutations`")
  expect_refused(analyse(fdr = NA), "without NA")
  expect_refused(analyse(case = "unwell"), "unwell")
  expect_refused(analyse(1:10), "Give a matrix")
  expect_refused(analyse(NULL), "no expression matrix")
  expect_refused(analyse(values[0, ]), "0 named rows")
  expect_refused(analyse(replace(values, 3, Inf)), "g03")
  expect_refused(analyse("no-such-file.tsv"), "no-such-file.tsv")
})

test_that("integer64 and Rle columns are read as what they stand for", {
  skip_if_not_installed("bit64")
  skip_if_not_installed("S4Vectors")
  counts <- round(exp(values / 2 + 4))
  right <- analyse(counts)$edges
  frame <- as.data.frame(counts)
  frame[1:40] <- lapply(frame[1:40], bit64::as.integer64)
  expect_identical(analyse(frame)$edges, right)
  whole <- structure(bit64::as.integer64(c(counts)), dim = dim(counts), dimnames = dimnames(counts))
  expect_identical(analyse(whole)$edges, right)
  table <- S4Vectors::DataFrame(sample = samples$sample, group = S4Vectors::Rle(factor(samples$group)))
  expect_identical(analyse(counts, table)$edges, right)
})

test_that("the objects of edgeR, DESeq2 and single-cell work bring their counts and groups", {
  for (package in c("edgeR", "DESeq2", "SingleCellExperiment")) skip_if_not_installed(package)
  counts <- `storage.mode<-`(round(exp(values / 2 + 4)), "integer")
  right <- analyse(counts)$edges
  table <- data.frame(group = factor(samples$group), row.names = samples$sample)
  cells <- SingleCellExperiment::SingleCellExperiment(
    list(scaled = rbind(values, CD3 = 1), counts = Matrix::Matrix(rbind(counts, CD3 = 1:80), sparse = TRUE)),
    colData = table, rowData = data.frame(Type = rep(c("Gene Expression", "Antibody Capture"), c(nrow(counts), 1)))
  )
  objects <- list(
    edgeR::DGEList(counts, group = table$group), DESeq2::DESeqDataSetFromMatrix(counts, table, ~group), cells
  )
  for (x in objects) expect_identical(analyse(x, NULL)$edges, right)
})

test_that("long tables serve as values, regulators and gene sets", {
  long <- data.frame(gene = rownames(values), sample = rep(colnames(values), each = nrow(values)), value = c(values))
  expect_identical(analyse(long)$edges, expected$edges)
  network <- data.frame(source = "g01", target = sprintf("g%02d", 2:7), mor = 1)
  results <- analyse(regulators = network, gene_sets = network)
  expect_setequal(results$edges$source, "g01")
  expect_identical(results$pathways$pathway, "g01")
})
