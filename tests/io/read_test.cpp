#include "rewired/read.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "base/random.hpp"
#include "io/formats/formats.hpp"
#include "io/matrix_shape.hpp"
#include "io/samples/sample_names.hpp"
#include "io/text/cells.hpp"
#include "io/text/delimited.hpp"
#include "io/text/short_counts.hpp"
#include "io/text/short_decimal.hpp"
#include "rewired/error.hpp"

namespace rewired {
namespace {

std::string random_word(Random& random, std::string_view alphabet, int longest) {
    std::string word(random.below(longest + 1), ' ');
    for (char& letter : word) letter = alphabet[random.below(std::ssize(alphabet))];
    return word;
}

std::string csv_quoted(std::string_view cell) {
    std::string quoted = "\"";
    for (const char letter : cell) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

std::string refusal_of(StudyParts parts, const Options& options = {}) {
    try {
        join_study(std::move(parts), options);
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

GivenMatrix three_samples_in_rows() {
    return {.cells = {.origin = "x", .genes = {"a", "b", "c"}, .samples = {"G1", "G2"}, .values = {1, 2, 3, 4, 5, 6}}};
}

TEST(Delimited, QuotedCellsComeBackWhateverTheyHold) {
    Random random(1, "quoted cells");
    for (int trial = 0; trial < 300; ++trial) {
        const char delimiter = ",\t; "[trial % 4];
        std::vector<Cells> rows(4, Cells(3));
        std::string text;
        for (Cells& row : rows) {
            for (std::string& cell : row) {
                cell = random_word(random, "a\",\t; \n\r", 5);
                text += csv_quoted(cell) +
                        (&cell == &row.back() ? Cells{"\n", "\r\n", "\r"}[trial % 3] : std::string(1, delimiter));
            }
        }
        std::vector<Cells> read;
        for (const Record& record : split_records(text, delimiter)) read.push_back(split_cells(record.text, delimiter));
        ASSERT_EQ(read, rows) << text;
    }
}

TEST(Delimited, StrayQuotesAreTextAndLinesKeepTheirNumbers) {
    const std::vector<Record> records = split_records("5\" disk,\"open\n\n,,\n\"two\nlines\",b\nlast", ',');
    ASSERT_EQ(records.size(), 3);
    EXPECT_EQ(split_cells(records[0].text, ','), (Cells{"5\" disk", "\"open"}));
    EXPECT_EQ(records[1].line, 4);
    EXPECT_EQ(records[2].line, 6);
}

TEST(ShortDecimal, HasTheBitsOfStrtodOrDeclines) {
    Random random(2, "short decimals");
    int accepted = 0;
    for (int trial = 0; trial < 200000; ++trial) {
        const std::string cell = random_word(random, "01234567890123456789..-e/:\xb0", 10);
        double value = 0;
        const std::size_t length = read_short_decimal(cell + "\t1234.567890", '\t', '.', value);
        if (length == 0) continue;
        ++accepted;
        char* end = nullptr;
        const double expected = std::strtod(cell.c_str(), &end);
        ASSERT_EQ(length, cell.size()) << cell;
        ASSERT_EQ(*end, '\0') << cell;
        ASSERT_EQ(std::bit_cast<std::uint64_t>(value), std::bit_cast<std::uint64_t>(expected)) << cell;
    }
    EXPECT_GT(accepted, 30000);
}

TEST(ShortCounts, ReadsWholeCellsUpToTheFirstThatIsNoCount) {
    Random random(3, "short counts");
    std::size_t accepted = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        std::vector<std::string> cells(100);
        std::string row;
        for (std::string& cell : cells) {
            cell = random.below(150) == 0
                       ? random_word(random, "01234567890123456789.-/:\x89\xb0", 12)
                       : std::to_string(random.below(10)) + random_word(random, "0123456789", trial % 8);
            row += cell + '\t';
        }
        std::vector<double> values(random.below(120));
        const char* at = row.data();
        const std::size_t count = read_short_counts(at, row.data() + row.size(), '\t', values.data(), values.size());
        ASSERT_LE(count, values.size());
        std::ptrdiff_t passed = 0;
        for (std::size_t k = 0; k < count; ++k) {
            ASSERT_TRUE(is_digits(cells[k])) << cells[k];
            ASSERT_EQ(values[k], std::stod(cells[k]));
            passed += std::ssize(cells[k]) + 1;
        }
        ASSERT_EQ(at - row.data(), passed);
        accepted += count;
    }
    EXPECT_GT(accepted, 50000);
}

TEST(Cells, NamesAreValidUtf8OnOneLine) {
    EXPECT_EQ(as_name(" T\xe9st\r\n1 "), "T\uFFFDst  1");
    EXPECT_EQ(as_name("\u00a0β\u00a0cell\u00a0"), "β cell");
    EXPECT_EQ(as_name("\xed\xa0\x80"), "\uFFFD\uFFFD\uFFFD");
    EXPECT_EQ(as_name("'=A1"), "=A1");
}

TEST(Cells, DatesAreToldFromGenes) {
    for (const char* date : {"2-Sep", "01-Mar", "Sep-02", "2020-09-02", "9/2/2020", "1 Dec 2021"})
        EXPECT_TRUE(resembles_date(date)) << date;
    for (const char* gene : {"SEPT2", "MARCH1", "DEC1", "OCT4", "NKX2-1", "7157", "1-3"})
        EXPECT_FALSE(resembles_date(gene)) << gene;
}

TEST(SampleIndex, LooserRulesNeverGuess) {
    const Cells samples = {"a.1", "a-1", "X2b", "run/c.sorted.bam", "D_4", "d.4x", "e-5", "e+5", "f.6", "7"};
    const NameMatches matches =
        SampleIndex(samples).match({"a-1", "a+1", "2b", "c", "d-4", "e.5", "f-6", "f+6", "007"});
    EXPECT_EQ(matches.samples, (std::vector<std::int64_t>{1, -1, 2, 3, 4, -1, -1, -1, 9}));
    EXPECT_EQ(matches.found, 5);
    EXPECT_EQ(matches.exact, 1);
}

TEST(ReadMatrix, ManyBlocksGiveTheValuesThatWereWritten) {
    for (const double share_stored : {1.0, 0.1}) {
        constexpr int genes = 2001, samples = 500;
        Random random(3, "many blocks");
        std::vector<double> written;
        std::string text = "gene";
        for (int sample = 0; sample < samples; ++sample) text += fmt::format("\ts{}", sample);
        for (int gene = 0; gene < genes; ++gene) {
            text += fmt::format("\ng{}", gene);
            for (int sample = 0; sample < samples; ++sample) {
                const double scale = std::pow(10, random.below(12));
                written.push_back(random.uniform() < share_stored ? std::round(random.normal() * scale) / scale : 0);
                text += fmt::format("\t{}", written.back());
            }
        }
        ReadingLog log;
        const Expression read = parse_matrix({.origin = "text", .content = {text}}, {}, nullptr, log).cells;
        EXPECT_EQ(read.is_sparse(), share_stored < 1);
        std::vector<double> values(written.size());
        for (std::size_t gene = 0; gene < genes; ++gene)
            read.copy_gene(gene, std::span(values).subspan(gene * samples, samples));
        EXPECT_TRUE(values == written);
    }
}

TEST(JoinStudy, TurnsDataFromMemoryByItsSampleTable) {
    const GivenSamples samples{{"table", {"", "Group"}, {{"c", "gone", "a"}, {"ill", "ill", "NA"}}}};
    GivenMatrix sparse = three_samples_in_rows();
    store_entries(sparse.cells, {{{2, 1, 6}, {0, 0, 1}}});
    const Study study =
        join_study({.matrices = {three_samples_in_rows()}, .samples = samples, .omics = {{"cn", sparse}}}, {});
    EXPECT_EQ(study.expression.genes, (Cells{"G1", "G2"}));
    EXPECT_EQ(study.expression.values, (std::vector<double>{1, 5, 2, 6}));
    EXPECT_EQ(study.samples.column_names[1], "group");
    EXPECT_EQ(study.samples.columns[1], (Cells{"", "ill"}));
    std::vector<double> second(3);
    study.omics[0].features.copy_gene(1, second);
    EXPECT_EQ(second, (std::vector<double>{0, 0, 6}));
}

TEST(JoinStudy, LabelsByPositionChooseTheAxisOfTheirLength) {
    const GivenSamples labels{{"labels", {"group"}, {{"0", "1", "1"}}}, true};
    EXPECT_EQ(join_study({.matrices = {three_samples_in_rows()}, .samples = labels}, {}).expression.samples,
              (Cells{"a", "b", "c"}));
    const GivenMatrix square{.cells = {"x", {"a", "b", "c"}, {}, {"d", "e", "f"}, std::vector<double>(9)}};
    EXPECT_NE(refusal_of({.matrices = {square}, .samples = labels}).find("--orientation"), std::string::npos);
    EXPECT_EQ(refusal_of({.matrices = {square}, .samples = labels}, {.orientation = "samples"}), "accepted");
}

TEST(JoinStudy, RefusesUnsoundDataFromMemory) {
    GivenMatrix infinite = three_samples_in_rows(), outside = infinite, short_of_values = infinite;
    infinite.cells.values[3] = -std::numeric_limits<double>::infinity();
    outside.cells.gene_starts = {0, 2, 4, 6};
    outside.cells.sample_indices = {0, 1, 0, 1, 0, 2};
    short_of_values.cells.values.pop_back();
    EXPECT_NE(refusal_of({.matrices = {infinite}}).find("gene 'b', sample 'G2'"), std::string::npos);
    EXPECT_NE(refusal_of({.matrices = {outside}}).find("do not fit"), std::string::npos);
    EXPECT_NE(refusal_of({.matrices = {short_of_values}}).find("do not fit"), std::string::npos);
}

}  // namespace
}  // namespace rewired
