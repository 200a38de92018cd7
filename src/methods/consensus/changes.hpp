#pragma once

#include <optional>
#include <span>
#include <vector>

#include "methods/consensus/background.hpp"
#include "methods/consensus/pair_screen.hpp"

namespace rewired::consensus {

/// One labelling of the samples, as it is and without the hidden causes. Keeps references to its arguments.
class Labelled {
public:
    Labelled(const Problem& problem, const Background& background);
    Labelled(const Labelled&) = delete;
    Labelled& operator=(const Labelled&) = delete;

    /// Learns how noise weakens the relations of each group, which makes sense only of the real ones.
    void allow_for_noise();
    /// How much more plain evidence the pair would have without that.
    [[nodiscard]] float owed_to_noise(const ScreenedPair& pair) const;

    const EdgeSpace& space;
    const Background& background;

private:
    std::optional<Groups> without_causes_;

public:
    Network raw;
    Network adjusted;
};

/// A pair under examination.
struct Change : ScreenedPair {
    /// Its evidence against chance, which `evidence` enters as the plain view.
    float against_chance = 0;
    /// The least evidence that any other account of it leaves.
    float ceiling = INFINITY;
    /// What the changes of the same genes and of the same kind add to both.
    float support = 0;
    /// The factor in the odds that is owed to other changes, which permutations lack.
    float lift = 1;
    /// Of the accounts that have a name, the best and its evidence.
    Account account{};
    float against_account = INFINITY;
    /// The gene in whose regression it shows more.
    int target = 0;
    /// Its neighbours hide it, as near copies do, so the view given them tells nothing.
    bool hidden = false;
    /// It stands out before anything is held fixed, so the user is told what became of it.
    bool large = false;
    float raw_evidence = 0;

    [[nodiscard]] float unsupported() const { return std::min(against_chance, ceiling); }
    [[nodiscard]] float total() const { return unsupported() + support; }
    [[nodiscard]] int other_than(int gene) const { return first + second - gene; }

    void limit(float left, const Account& by) {
        ceiling = std::min(ceiling, left);
        if (left < against_account) std::tie(account, against_account) = std::pair(by, left);
    }
};

struct Changes {
    std::vector<Change> each;
    /// For each gene of a change, the genes among which its neighbours were sought, and those neighbours.
    std::vector<std::vector<int>> candidates;
    std::vector<std::vector<int>> neighbours;
};

/// Screens the pairs, and weighs each with nothing, the hidden causes, and either gene's neighbours held fixed.
Changes find_changes(const Labelled& labelled);

}  // namespace rewired::consensus
