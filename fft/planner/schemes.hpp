#pragma once

#include <vector>

#include "planner/pass.hpp"

namespace lehmer::fft {

struct PricedScheme {
  Scheme scheme;
  double time;
};

enum class Search {
  thorough,
  quick,  ///< Only the few most even sets of radices, which is enough to compare lengths.
};

/// The sensible ways for the target to do a duty in one pass, fastest first. Empty if it does not fit.
std::vector<PricedScheme> ranked_schemes(const Duty& duty, const Target& target,
                                         Search search = Search::thorough);

}  // namespace lehmer::fft
