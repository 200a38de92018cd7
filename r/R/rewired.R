# Calls `work` with a watcher, which shows notes as messages and, in a live session, a progress bar.
watching <- function(quiet, work) {
  if (isTRUE(as.logical(quiet))) return(work(NULL))
  shown <- ""
  show <- function(line) {
    if (line != shown) cat("\r", strrep(" ", nchar(shown)), "\r", line, sep = "", file = stderr())
    shown <<- line
  }
  on.exit(show(""))
  work(list(
    note = function(sentence) {
      show("")
      message(sentence)
    },
    progress = function(step, done) {
      bar <- sprintf("%s [%-30s] %3.0f%%", step, strrep("=", 30 * done), 100 * done)
      if (interactive()) show(if (done < 1) bar else "")
    }
  ))
}

rewired <- function(x, samples = NULL, case = NULL, control = NULL, ...) {
  options <- list(samples = samples, case = case, control = control, ...)
  call <- make_call(x, options, .Call(C_keywords, FALSE), call_text(match.call()))
  done <- watching(options[["quiet"]], function(watcher) .Call(C_run, call, watcher))
  if (is.character(done)) invisible(done) else as_results(done)
}

confirm <- function(first, x, samples = NULL, case = NULL, control = NULL, ...) {
  bytes <- stored_bytes(if (is_path(first)) read_rewired(first) else first)
  options <- list(samples = samples, case = case, control = control, ...)
  call <- make_call(x, options, .Call(C_keywords, FALSE), call_text(match.call()))
  as_results(watching(options[["quiet"]], function(watcher) .Call(C_confirm, bytes, call, watcher)))
}

merge_shards <- function(folders, threads = 0, quiet = FALSE) {
  if (!is.character(folders) || !length(folders)) refuse("`folders` must name the folders of the shards.")
  call <- make_call(NULL, list(threads = threads))
  as_results(watching(quiet, function(watcher) .Call(C_merge, path.expand(folders), call, watcher)))
}
