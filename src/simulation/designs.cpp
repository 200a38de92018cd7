#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/fail.hpp"
#include "simulation/dags.hpp"
#include "simulation/generators.hpp"

namespace rewired {
namespace {

constexpr double youngest = 20, oldest = 80;
/// The share of genes whose level and spread follow the trait, with no change in their regulation.
constexpr double trending_share = 0.2;
constexpr int targets_of_a_regulator = 25;
constexpr int genes_for_a_regulator = 50;
/// Gives a regulator and its target a correlation of 0.4.
constexpr double regulon_weight = 0.4364;

/// One network whose arrows have a weight in each sample.
class DesignedStudy {
public:
    DesignedStudy(const SimulationOptions& options, std::uint64_t seed)
        : genes_(static_cast<int>(options.n_genes.value_or(200))),
          cases_(options.n_case.value_or(100)),
          controls_(options.n_control.value_or(cases_)),
          levels_(static_cast<int>(options.levels.value_or(3))),
          density_(options.density.value_or(1.0 / genes_)),
          rewiring_(options.rewiring.value_or(0.2)),
          weight_(options.weight.value_or(options.design == "prior" ? regulon_weight : 1)),
          noise_(options.noise.value_or(0.1)),
          network_(seed, "network"),
          sampling_(sampling_stream(options, seed, "samples")) {}

    /// Each rewired arrow is only in one group, or in all but one.
    Draw several_groups() {
        check_simulation_size(genes_, 1.0 * levels_ * cases_);
        for (int group = 0; group < levels_; ++group) draw_.groups.insert(draw_.groups.end(), cases_, letter(group));
        rewire(random_arrows(genes_, density_, network_), [&](TrueEdge& edge, int number) {
            const bool gained = number % 2 == 0;
            edge.case_value = weight_;
            edge.place = letter(number / 2 % levels_);
            return [this, gained, group = edge.place](Index row) { return (draw_.groups[row] == group) == gained; };
        });
        draw_.place_column = "group";
        return sampled();
    }

    /// Each rewired arrow grows or fades in a straight line from the youngest to the oldest.
    Draw along_trait() {
        check_simulation_size(genes_, cases_ + controls_);
        Numbers ages(cases_ + controls_);
        for (double& age : ages) age = std::round(10 * std::lerp(youngest, oldest, sampling_.uniform())) / 10;
        std::ranges::sort(ages, std::greater{});
        add_two_groups();
        const auto progress = [&](Index row) { return (ages[row] - youngest) / (oldest - youngest); };
        rewire(random_arrows(genes_, density_, network_), [&](TrueEdge& edge, int number) {
            const bool grows = number % 2 == 0;
            edge.case_value = weight_ * (grows ? 0.9 : 0.1);
            edge.control_value = weight_ - edge.case_value;
            return [=](Index row) { return grows ? progress(row) : 1 - progress(row); };
        });
        Draw draw = sampled();
        for (auto gene : draw.values.colwise()) {
            if (network_.uniform() >= trending_share) continue;
            const double slope = network_.normal(), bend = network_.normal(), widening = network_.normal() / 2;
            for (Index row = 0; row < gene.size(); ++row) {
                const double x = 2 * progress(row) - 1;
                gene[row] = gene[row] * std::exp(widening * x) + 2 * noise_ * (slope + bend * x) * x;
            }
        }
        draw.columns.set({"age", ages});
        return draw;
    }

    /// Half of the rewired arrows differ between the groups in every level, and the others in one.
    Draw within_levels() {
        const Index each = cases_ + controls_;
        check_simulation_size(genes_, 1.0 * levels_ * each);
        Texts types;
        for (int level = 0; level < levels_; ++level) {
            add_two_groups();
            types.insert(types.end(), each, letter(level));
        }
        rewire(random_arrows(genes_, density_, network_), [&](TrueEdge& edge, int number) {
            edge.place = number / 2 % 2 == 0 ? "all" : letter(number / 4 % levels_);
            return [&types, is_on = in_one_group(edge, number), level = edge.place](Index row) {
                return (level != "all" && types[row] != level) || is_on(row);
            };
        });
        draw_.place_column = "cell_type";
        Draw draw = sampled();
        for (auto gene : draw.values.colwise()) {
            for (int level = 0; level < levels_; ++level)
                gene.segment(level * each, each).array() += noise_ * network_.normal();
        }
        draw.columns.set({"cell_type", types});
        return draw;
    }

    /// Some regulators drive all their targets in one group only. The prior lists every regulator's targets.
    Draw with_regulons() {
        const int regulators = genes_ / genes_for_a_regulator, in_regulons = regulators * (1 + targets_of_a_regulator);
        if (regulators == 0) refuse("--design prior needs at least {} genes. Raise --n-genes.", genes_for_a_regulator);
        check_simulation_size(genes_, cases_ + controls_);
        add_two_groups();
        std::vector<int> genes(genes_);
        std::iota(genes.begin(), genes.end(), 0);
        network_.shuffle(genes);
        for (const auto& [source, target] : random_arrows(genes_ - in_regulons, density_, network_))
            add({genes[in_regulons + source], genes[in_regulons + target]}, weight_, nullptr);
        for (int regulator = 0; regulator < regulators; ++regulator) {
            for (int k = 0; k < targets_of_a_regulator; ++k) {
                TrueEdge edge{genes[regulator], genes[regulators + regulator * targets_of_a_regulator + k]};
                const int sign = network_.below(2) == 0 ? 1 : -1;
                draw_.prior.push_back({edge.source, edge.target, 1, sign});
                const bool is_rewired = regulator < rewiring_ * regulators;
                add({edge.source, edge.target}, sign * weight_,
                    is_rewired ? in_one_group(edge, regulator, sign) : nullptr);
                if (is_rewired) draw_.rewired.push_back(edge);
            }
        }
        return sampled();
    }

private:
    /// The share of its full weight that an arrow has in a sample. Empty for an arrow that is always whole.
    using Strength = std::function<double(Index row)>;

    static std::string letter(int level) { return {static_cast<char>('A' + level)}; }

    void add_two_groups() {
        draw_.groups.insert(draw_.groups.end(), cases_, "case");
        draw_.groups.insert(draw_.groups.end(), controls_, "control");
    }

    /// Gives the edge to the cases or to the controls, in turn.
    Strength in_one_group(TrueEdge& edge, int number, int sign = 1) const {
        const bool gained = number % 2 == 0;
        (gained ? edge.case_value : edge.control_value) = sign * weight_;
        return [this, gained](Index row) { return (draw_.groups[row] == "case") == gained; };
    }

    void add(Arrow arrow, double weight, Strength strength) {
        arrows_.push_back(arrow);
        weights_.emplace_back(weight, std::move(strength));
    }

    /// `change` fills in the truth about the rewired edge of some number, and gives its strength.
    void rewire(const std::vector<Arrow>& arrows, const std::function<Strength(TrueEdge&, int number)>& change) {
        std::vector<int> numbers(arrows.size());
        std::iota(numbers.begin(), numbers.end(), 0);
        network_.shuffle(numbers);
        for (std::size_t k = 0; k < arrows.size(); ++k) {
            TrueEdge edge{arrows[k].first, arrows[k].second};
            const bool is_rewired = numbers[k] < std::lround(rewiring_ * arrows.size());
            add(arrows[k], weight_, is_rewired ? change(edge, numbers[k]) : nullptr);
            if (is_rewired) draw_.rewired.push_back(edge);
        }
    }

    Draw sampled() {
        const Index samples = std::ssize(draw_.groups);
        const auto weights_of = [&](std::size_t arrow) {
            const auto& [weight, strength] = weights_[arrow];
            Vector weights = Vector::Constant(samples, weight);
            for (Index row = 0; strength && row < samples; ++row) weights[row] *= strength(row);
            return weights;
        };
        draw_.values = noise_ * sample_network(arrows_, weights_of, samples, genes_, sampling_);
        return std::move(draw_);
    }

    int genes_;
    Index cases_;
    Index controls_;
    int levels_;
    double density_;
    double rewiring_;
    double weight_;
    double noise_;
    Random network_;
    Random sampling_;
    std::vector<Arrow> arrows_;
    std::vector<std::pair<double, Strength>> weights_;
    Draw draw_;
};

}  // namespace

Draw draw_design(const SimulationOptions& options, std::uint64_t seed) {
    DesignedStudy study(options, seed);
    if (options.design == "groups") return study.several_groups();
    if (options.design == "trait") return study.along_trait();
    return options.design == "within" ? study.within_levels() : study.with_regulons();
}

}  // namespace rewired
