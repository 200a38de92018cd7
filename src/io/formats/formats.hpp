#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "io/source.hpp"
#include "io/text/text_table.hpp"
#include "rewired/read.hpp"

namespace rewired {

/// Reads a matrix in whatever format its first bytes show.
GivenMatrix parse_matrix(const Source& source, const Options& options, const SampleTable* samples, ReadingLog& log);
GivenSamples parse_samples(const Source& source, const Options& options);

bool is_gct(std::string_view text);
GivenMatrix read_gct(const TextTable& table, ReadingLog& log);

bool is_cls(std::string_view text);
GivenSamples read_cls(const std::string& origin, const Bytes& text, const Options& options);
/// The CLS file that is named like this GCT file and lies beside it.
std::optional<GivenSamples> read_cls_beside(const Source& gct, std::size_t samples, const Options& options,
                                            ReadingLog& log);

bool is_series_matrix(std::string_view text);
GivenMatrix read_series_matrix(const TextTable& table, ReadingLog& log);
SampleTable read_series_samples(const TextTable& table);

bool is_matrix_market(std::string_view text);
/// The matrix file of a 10x folder, or an empty path.
std::filesystem::path find_matrix_market(const std::filesystem::path& folder);
/// Reads the matrix with the names that lie beside it.
GivenMatrix read_matrix_market(const Source& source, std::string_view text, ReadingLog& log);
/// Fills a matrix that has its names. The file may hold it either way round.
void read_market_entries(std::string_view text, Expression& cells);

/// Finds the counts of each sample among whatever else a pipeline left in a folder, and joins them.
GivenMatrix read_sample_files(const std::filesystem::path& folder, const Options& options, const SampleTable* samples,
                              ReadingLog& log);

bool is_hdf5(std::string_view bytes);
/// AnnData, 10x or Loom.
GivenMatrix read_hdf5(const Source& source, const Options& options, ReadingLog& log);

}  // namespace rewired
