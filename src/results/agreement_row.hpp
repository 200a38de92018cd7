#pragma once

#include "results/relation.hpp"
#include "results/sheet.hpp"

namespace rewired {

/// A row of agreement.tsv: how far two methods of one run agree.
struct AgreementRow {
    std::string method_a{};
    std::string method_b{};
    std::int64_t selected_a = 0;
    std::int64_t selected_b = 0;
    std::int64_t selected_both = 0;
    double jaccard = missing;
    std::int64_t top_100_both = 0;

    template <typename Visit>
    static void columns(Visit& column) {
        column("method_a", &AgreementRow::method_a);
        column("method_b", &AgreementRow::method_b);
        column("selected_a", &AgreementRow::selected_a);
        column("selected_b", &AgreementRow::selected_b);
        column("selected_both", &AgreementRow::selected_both);
        column("jaccard", &AgreementRow::jaccard);
        column("top_100_both", &AgreementRow::top_100_both);
    }
};

}  // namespace rewired
