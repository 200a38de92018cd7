#include "rewired/folder.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <limits>

#include "output/folder/folder_files.hpp"
#include "output/folder/output_file.hpp"
#include "output/folder/tsv_writer.hpp"
#include "rewired/error.hpp"
#include "support/made_up_results.hpp"

namespace rewired {
namespace {

namespace fs = std::filesystem;

class ResultsFolder : public testing::Test {
protected:
    void TearDown() override { fs::remove_all(root); }

    template <typename Action>
    static void expect_refusal(const Action& action, const std::string& words) {
        try {
            action();
            ADD_FAILURE() << "expected a refusal with: " << words;
        } catch (const InputError& error) {
            EXPECT_NE(std::string(error.what()).find(words), std::string::npos) << error.what();
        }
    }

    void edit(const std::string& file, const std::string& from, const std::string& to) const {
        std::string text = read_whole_file(folder / file);
        write_whole_file(folder / file, text.replace(text.find(from), from.size(), to));
    }

    [[nodiscard]] std::map<std::string, std::string> contents() const {
        std::map<std::string, std::string> files;
        for (const auto& entry : fs::recursive_directory_iterator(folder)) {
            files[fs::relative(entry, folder)] = entry.is_directory() ? "" : read_whole_file(entry);
        }
        return files;
    }

    fs::path root = fs::temp_directory_path() / ("rewired_folder_" + std::to_string(getpid()));
    fs::path folder = root / "results";
    Results first = made_up_results({"A", "B", "C"}, 1);
    Results second = made_up_results({"W", "X", "Y", "Z"}, 2);
};

TEST_F(ResultsFolder, LoadsWhatWasSaved) {
    const Texts names = {"NA",   "007",        "1e5", "'quoted", "''", "=1+1", "-x",
                         "a\tb", "two\nlines", "\"",  "true",    "β2", " "};
    Results saved = made_up_results(names, 3);
    const Numbers numbers = {1e-300, -2.5, std::numeric_limits<double>::infinity(), 123456};
    saved.tables["data/values"] = {{{"=1+1", numbers}, {"a\tb", numbers}}};
    saved.tables["data/blanks"] = {{{"first", Texts{"", "x"}}, {"last", Texts{"y", ""}}}};
    saved.tables["path"] = {{{"edges", Integers{}}, {"chosen", Flags{}}}};
    saved.tables["data/nothing"] = {};
    RunRecord& record = saved.record;
    record.options.covariates = {"age", "batch"};
    record.options.seed = 9'000'000'000'000'000;
    record.options.lambda = 0.1 + 0.2;
    record.options.stability = true;
    record.inputs = {{"expression", "x.tsv", "crc32:00000001"}};
    record.genes_set_aside = {{"constant", {"K", "L"}}};
    record.selection = SelectionRule::stability;
    record.penalty = 1.0 / 3;
    record.converged = false;
    record.seconds = {{"fit", 0.25}};
    save_results(saved, folder, false);

    const Results loaded = load_results(folder);
    EXPECT_EQ(record_json(loaded), record_json(saved));
    EXPECT_EQ(loaded.record.options.lambda, 0.1 + 0.2);
    EXPECT_EQ(loaded.record.options.seed, record.options.seed);
    EXPECT_EQ(loaded.record.genes_set_aside.at(0).names, (Texts{"K", "L"}));
    EXPECT_FALSE(loaded.record.global_p_value);
    EXPECT_EQ(loaded.genes().get<Texts>("gene"), names);
    EXPECT_EQ(loaded.tables.at("data/values").get<Numbers>("a\tb"), numbers);
    EXPECT_TRUE(std::isnan(loaded.edges().get<Numbers>("p_value")[0]));
    for (const auto& [name, table] : saved.tables) EXPECT_EQ(tsv_text(loaded.tables.at(name)), tsv_text(table)) << name;
}

TEST_F(ResultsFolder, ReplacesFinishedResultsOnlyWhenAsked) {
    first.tables["path"] = first.tables["data/hub_path"] = first.genes();
    save_results(first, folder, false);
    write_whole_file(folder / "samples.tsv", "mine");
    write_whole_file(folder / "data" / "raw.tsv", "mine too");
    expect_refusal([&] { check_results_folder(folder, false); }, "--force");
    expect_refusal([&] { save_results(second, folder, false); }, "--force");

    save_results(second, folder, true);
    EXPECT_EQ(load_results(folder).genes().rows(), 4);
    EXPECT_FALSE(fs::exists(folder / "path.tsv"));
    EXPECT_FALSE(fs::exists(folder / "data" / "hub_path.tsv"));
    EXPECT_EQ(read_whole_file(folder / "samples.tsv"), "mine");
    EXPECT_EQ(read_whole_file(folder / "data" / "raw.tsv"), "mine too");
}

TEST_F(ResultsFolder, NeverOverwritesAFileThatNoRunWrote) {
    for (const char* name : {"genes.tsv", "report.html", "run.json", "data"}) {
        fs::remove_all(folder);
        fs::create_directories(folder);
        write_whole_file(folder / name, "{}");
        expect_refusal([&] { check_results_folder(folder, true); }, name);
        expect_refusal([&] { save_results(first, folder, true); }, name);
        EXPECT_EQ(contents(), (std::map<std::string, std::string>{{name, "{}"}}));
    }
}

TEST_F(ResultsFolder, KeepsTheOldResultsWhenWritingFails) {
    save_results(first, folder, false);
    const auto before = contents();
    second.tables[std::string(300, 'x')] = second.genes();  // Too long for a file's name.
    EXPECT_THROW(save_results(second, folder, true), std::runtime_error);
    EXPECT_EQ(contents(), before);
}

TEST_F(ResultsFolder, IgnoresFilesThatAKilledRunHadStaged) {
    save_results(first, folder, false);
    fs::create_directory(folder / ".rewired-staging");
    write_whole_file(folder / ".rewired-staging" / "edges.tsv", "half");
    EXPECT_EQ(load_results(folder).genes().rows(), 3);
    save_results(second, folder, true);
    EXPECT_FALSE(fs::exists(folder / ".rewired-staging"));
}

TEST_F(ResultsFolder, FinishesAMoveThatWasCutShortAtAnyStep) {
    save_results(second, folder, false);
    const auto wanted = contents();
    first.tables["path"] = first.genes();
    const fs::path complete = folder / ".rewired-complete";
    std::vector<std::pair<fs::path, fs::path>> steps = {{folder / "run.json", complete / ".old-run.json"}};
    for (const std::string& file : result_files(second)) steps.emplace_back(complete / file, folder / file);
    for (std::size_t done = 0; done <= steps.size(); ++done) {
        save_results(first, folder, true);
        save_results(second, complete, false);
        for (std::size_t k = 0; k < done; ++k) fs::rename(steps[k].first, steps[k].second);
        EXPECT_EQ(load_results(folder).genes().rows(), 4);
        EXPECT_EQ(contents(), wanted) << done;
    }
}

TEST_F(ResultsFolder, RefusesAFolderThatCannotBeMade) {
    fs::create_directories(root);
    write_whole_file(folder, "a file");
    expect_refusal([&] { check_results_folder(folder, true); }, "cannot create the folder");
}

TEST_F(ResultsFolder, RefusesAReadOnlyFolder) {
    if (geteuid() == 0) GTEST_SKIP() << "root may write anywhere";
    fs::create_directories(folder);
    fs::permissions(folder, fs::perms::owner_read | fs::perms::owner_exec);
    expect_refusal([&] { check_results_folder(folder, false); }, "cannot write in");
}

TEST_F(ResultsFolder, NamesTheDamageThatItCannotLoad) {
    expect_refusal([&] { load_results(folder); }, "no run.json");
    const std::vector<std::array<std::string, 4>> cases = {
        {"run.json", "\"format_version\": ", "\"format_version\": 9", "Install a newer release"},
        {"run.json", "\"fdr\": 0.1", "\"fdr\": \"low\"", "run.json is damaged"},
        {"run.json", "\"report.html\"", "\"../notes.txt\"", "not a file of a results folder"},
        {"edges.tsv", "4.5", "high", "line 2 has 'high' in the column score"},
        {"edges.tsv", "\nB\tC", "\nB", "line 3"},
        {"edges.tsv", "source", "origin", "line 1 has 'origin' in the column source"},
        {"genes.tsv", "expression\nC", "expression\tnote\nC", "line 3 has too many cells"},
        {"genes.tsv", "\nC", "\nD\t0\t1\tNA\texpression\nC", "it should have 3 rows"}};
    for (const auto& [file, from, to, words] : cases) {
        fs::remove_all(folder);
        save_results(first, folder, false);
        edit(file, from, to);
        expect_refusal([&] { load_results(folder); }, words);
    }
}

}  // namespace
}  // namespace rewired
