#pragma once

// Every constant of the default method; docs/consensus.md has the equations. Evidence is twice the log of odds.
namespace rewired::consensus {

/// The typical size of a relation, as Fisher's transform of its correlation.
inline constexpr float typical_relation = 0.5F;
/// How many edges of each pattern are expected to change, before the data are seen.
inline constexpr float expected_changes = 3;
/// The patterns are four: absent on either side, reversed and resized.
inline constexpr float all_expected_changes = 4 * expected_changes;
/// The weight of the view with a gene's neighbours held fixed, against that without.
inline constexpr float direct_weight = 0.6F;
/// The evidence that an ordinary assumption must bring: that a gene is a neighbour, or that a change is an echo.
inline constexpr float small_price = 4;
/// The same for a rare one: that a variance changed, or that two genes are related.
inline constexpr float large_price = 10;
/// The share of a stronger change's lead that may leak into the other pairs of its genes.
inline constexpr float leaked_share = 0.15F;
/// Noise may weaken a pair up to this power of what is usual in the study.
inline constexpr float noise_slack = 1.5F;
/// How many genes are held fixed to test a hidden cause, and how many stronger edges of a gene may explain a pair.
inline constexpr int few_genes = 3;
/// A hidden cause must keep this many times the root of the noise edge.
inline constexpr double least_cause_strength = 1.5;
/// The most hidden causes, the most neighbours of a gene, and the most of its changed partners that are examined.
inline constexpr int most_predictors = 20;
/// About so many pairs pass the screen by chance, or are drawn to learn what is usual.
inline constexpr int ordinary_pairs = 3000;
/// The probability that an arrow needs.
inline constexpr float arrow_probability = 0.85F;

}  // namespace rewired::consensus
