#include "rewired/evaluate.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "numeric/matrix.hpp"

namespace rewired {
namespace {

/// Numbers the pairs of the genes in a ranking.
class PairNumbers {
public:
    PairNumbers(const Ranking& ranking, bool directed) : directed_(directed) {
        for (const Texts* names :
             {&ranking.genes, &ranking.edges.get<Texts>("source"), &ranking.edges.get<Texts>("target")}) {
            for (const std::string& name : *names) genes_.try_emplace(name, genes_.size());
        }
    }

    [[nodiscard]] bool knows(const std::string& gene) const { return genes_.contains(gene); }
    [[nodiscard]] std::int64_t count() const {
        return std::ssize(genes_) * (std::ssize(genes_) - 1) / (directed_ ? 1 : 2);
    }
    [[nodiscard]] std::int64_t of(const std::string& source, const std::string& target) const {
        std::int64_t first = genes_.at(source), second = genes_.at(target);
        if (!directed_ && first > second) std::swap(first, second);
        return first * std::ssize(genes_) + second;
    }

private:
    bool directed_;
    std::unordered_map<std::string_view, std::int64_t> genes_;
};

struct Claim {
    double score = 0;
    bool selected = false;
    bool correct = false;
};

/// How many true and false pairs score at least `score`.
struct Corner {
    double score = 0;
    std::int64_t hits = 0;
    std::int64_t misses = 0;
};

std::unordered_set<std::int64_t> true_pairs(const Ranking& ranking, const PairNumbers& pairs, const Truth& truth,
                                            Texts& notes) {
    std::unordered_set<std::int64_t> found;
    Texts outside;
    for (std::size_t row = 0; row < truth.sources.size(); ++row) {
        const std::string &source = truth.sources[row], &target = truth.targets[row];
        if (source != target && pairs.knows(source) && pairs.knows(target)) {
            found.insert(pairs.of(source, target));
        } else {
            outside.push_back(fmt::format("{}-{}", source, target));
        }
    }
    if (found.empty() && !outside.empty()) {
        refuse("No true edge ({}) joins two of the genes in {} ({}). Name the genes in the same way in both.",
               examples(outside, 2), ranking.name, examples(ranking.genes, 3));
    }
    if (!outside.empty()) {
        notes.push_back(fmt::format("{}: left out {} not between two analysed genes: {}.", ranking.name,
                                    count_of(std::ssize(outside), "true edge"), examples(outside)));
    }
    return found;
}

/// One claim for each listed pair, strongest first. A pair with several rows has the best of them.
std::vector<Claim> claims_of(const Table& edges, const PairNumbers& pairs,
                             const std::unordered_set<std::int64_t>& truth) {
    const Texts &sources = edges.get<Texts>("source"), &targets = edges.get<Texts>("target");
    const auto& directions = edges.get<Texts>("direction");
    const auto& scores = edges.get<Numbers>("score");
    const auto& selected = edges.get<Flags>("selected");
    std::unordered_map<std::int64_t, Claim> by_pair;
    for (std::size_t row = 0; row < edges.rows(); ++row) {
        if (sources[row] == targets[row]) continue;
        const auto add = [&](std::int64_t pair) {
            Claim& claim = by_pair[pair];
            claim = {std::max(claim.score, scores[row]), claim.selected || selected[row], truth.contains(pair)};
        };
        add(pairs.of(sources[row], targets[row]));
        if (directions[row] == "none") add(pairs.of(targets[row], sources[row]));
    }
    std::vector<Claim> claims;
    claims.reserve(by_pair.size());
    for (const auto& [pair, claim] : by_pair) claims.push_back(claim);
    std::ranges::sort(claims, std::greater(), &Claim::score);
    return claims;
}

/// Pairs that tie enter together. A run of false pairs is one straight piece of both curves, so only its end is kept.
std::vector<Corner> corners_of(const std::vector<Claim>& claims, std::int64_t positives, std::int64_t negatives) {
    std::vector<Corner> corners;
    const auto reach = [&](const Corner& corner) {
        if (corners.size() >= 2 && corners[corners.size() - 2].hits == corner.hits) corners.pop_back();
        corners.push_back(corner);
    };
    Corner count;
    for (std::size_t k = 0; k < claims.size() && claims[k].score > 0; ++k) {
        ++(claims[k].correct ? count.hits : count.misses);
        count.score = claims[k].score;
        if (k + 1 == claims.size() || claims[k + 1].score < count.score) reach(count);
    }
    if (count.hits < positives || count.misses < negatives) reach({0, positives, negatives});
    return corners;
}

double ratio(double part, double whole) {
    return whole > 0 ? part / whole : missing;
}

/// Appends a value to a column, which is made if it is new.
template <typename Value>
void append_value(Table& table, std::string_view name, const Value& value) {
    if (table.find(name) == nullptr) table.columns.push_back({std::string(name), std::vector<Value>()});
    std::get<std::vector<Value>>(std::ranges::find(table.columns, name, &Column::name)->values).push_back(value);
}

void judge(const Ranking& ranking, const Truth& truth, Evaluation& evaluation) {
    const PairNumbers pairs(ranking, truth.directed);
    const auto correct = true_pairs(ranking, pairs, truth, evaluation.notes);
    const std::vector<Claim> claims = claims_of(ranking.edges, pairs, correct);
    const std::int64_t positives = std::ssize(correct), negatives = pairs.count() - positives;

    double roc_area = 0, precision_area = 0;
    Corner last;
    for (const Corner& corner : corners_of(claims, positives, negatives)) {
        const double precision = ratio(corner.hits, corner.hits + corner.misses);
        roc_area += 0.5 * (corner.misses - last.misses) * (corner.hits + last.hits);
        precision_area += precision * (corner.hits - last.hits);
        last = corner;
        append_value(evaluation.curves, "name", ranking.name);
        append_value(evaluation.curves, "score", corner.score);
        append_value(evaluation.curves, "false_positive_rate", ratio(corner.misses, negatives));
        append_value(evaluation.curves, "recall", ratio(corner.hits, positives));
        append_value(evaluation.curves, "precision", precision);
    }

    const std::int64_t selected = std::ranges::count(claims, true, &Claim::selected);
    const std::int64_t found = std::ranges::count_if(claims, [](Claim c) { return c.selected && c.correct; });
    Table& summary = evaluation.summary;
    append_value(summary, "name", ranking.name);
    append_value(summary, "auroc", ratio(roc_area, static_cast<double>(positives) * negatives));
    append_value(summary, "aupr", ratio(precision_area, positives));
    append_value(summary, "false_share", ratio(selected - found, std::max<std::int64_t>(selected, 1)));
    append_value(summary, "power", ratio(found, positives));
    append_value(summary, "selected", selected);
    append_value(summary, "true_edges", positives);
    append_value(summary, "pairs", pairs.count());
}

}  // namespace

std::vector<Ranking> rankings_of(const Results& results, const std::string& name) {
    if (results.record.kind != ResultsKind::comparison)
        refuse("{} has no edges. Name the results of one comparison, or of one level.", name);
    constexpr std::string_view prefix = other_edges_prefix;
    const auto& genes = results.genes().get<Texts>("gene");
    std::vector<Ranking> rankings = {{name, results.edges(), genes}};
    for (const auto& [table_name, table] : results.tables) {
        if (!table_name.starts_with(prefix)) continue;
        rankings.push_back({fmt::format("{}:{}", name, table_name.substr(prefix.size())), table, genes});
    }
    if (rankings.size() > 1) rankings.front().name += ":" + results.record.options.method.front();
    return rankings;
}

Evaluation evaluate(const std::vector<Ranking>& rankings, const Truth& truth) {
    if (rankings.empty()) refuse("There is nothing to evaluate. Give the results of at least one run.");
    if (truth.sources.size() != truth.targets.size()) refuse("The truth needs a target for each source.");
    Evaluation evaluation;
    std::unordered_set<std::string_view> names;
    for (const Ranking& ranking : rankings) {
        if (!names.insert(ranking.name).second) refuse("{} is given twice. Give each result once.", ranking.name);
        judge(ranking, truth, evaluation);
    }
    return evaluation;
}

}  // namespace rewired
