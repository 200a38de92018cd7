#pragma once

#include <cstdint>
#include <vector>

namespace rewired {

double normal_quantile(double probability);

/// P(Z > z) for a standard normal Z.
double normal_upper_tail(double z);

/// P(|T| > |t|) for Student's T.
double t_two_sided(double t, double degrees_of_freedom);

/// P(F > ratio) for Fisher's F.
double f_upper_tail(double ratio, double numerator_freedom, double denominator_freedom);

/// The t at which `t_two_sided` equals `level`.
double t_critical(double level, double degrees_of_freedom);

/// The size of a correlation over this many samples at which its two-sided p-value equals `level`.
double critical_correlation(double level, double samples);

/// P(X >= successes) for a binomial X.
double binomial_upper_tail(std::int64_t successes, std::int64_t trials, double probability);

/// P(X >= hits) for the number X of marked items among those drawn without replacement.
double hypergeometric_upper_tail(std::int64_t hits, std::int64_t marked, std::int64_t drawn, std::int64_t total);

/// Benjamini-Hochberg q-values. NaN stays NaN and does not count as a test.
std::vector<double> benjamini_hochberg(const std::vector<double>& p_values);

}  // namespace rewired
