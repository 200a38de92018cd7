#pragma once

#include "methods/method_option.hpp"

namespace rewired {

inline const MethodOption<std::string> correlation_option{.name = "correlation",
                                                          .placeholder = "WORD",
                                                          .help = "The correlation to start from",
                                                          .choices = {"pearson", "spearman", "kendall"}};
inline const MethodOption<double> shrinkage_option{
    "shrinkage", "X", "The weight of the identity in each correlation matrix", {}, 0, 0.99};
inline const MethodOption<double> lambda2_option{"lambda2", "X", "The second penalty of the joint methods",
                                                 {},        0,   1e12};

}  // namespace rewired
