#pragma once

#include "methods/classic/coexpression.hpp"

namespace rewired {

/// DCe's fit to the kept links: the gene statistics and the table `dce_links`, without the edges. Its limit curves
/// pass through the top tenth of each of `bins` bins of links; bins that come out empty are left out.
Fit differential_links(const Coexpression& coexpression, int genes, int bins);

}  // namespace rewired
