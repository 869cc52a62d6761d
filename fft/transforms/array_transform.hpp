// The launches that transform an array along some of its axes.
#pragma once

#include "transforms/layouts.hpp"
#include "transforms/plan_context.hpp"

namespace lehmer::fft {

struct ArrayTransform {
  Sizes axes;  ///< The spectrum of real data is halved along the first.
  Direction direction = Direction::forward;
  double scale = 1;
  bool in_place = false;

  bool operator==(const ArrayTransform&) const = default;
};

/// `aligned` is as for LaunchList.
LaunchList list_launches(PlanContext& plan_context, const ArrayTransform& transform, Sides sides,
                         bool aligned);

}  // namespace lehmer::fft
