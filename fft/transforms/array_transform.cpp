#include "transforms/array_transform.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "transforms/line_transform.hpp"

namespace lehmer::fft {
namespace {

// The axes that need work, in order.
Sizes axes_to_transform(const ArrayTransform& transform, const Array& signal) {
  const bool real = signal.format == Format::real;
  const std::size_t first = transform.axes.front();
  Sizes axes = transform.axes;
  std::erase_if(axes, [&](std::size_t axis) { return signal.sizes[axis] == 1 && !(real && axis == first); });
  if (real && transform.direction == Direction::backward) std::ranges::reverse(axes);
  return axes.empty() ? Sizes{first} : axes;
}

// Where one pass over whole planes is quicker than one along each of the first two axes, this makes a line of
// each plane, and drops the axis of its columns. Returns the planes' height, or else 1.
std::size_t join_planes(PlanContext& plan_context, Sides& sides, Sizes& axes) {
  if (axes.size() < 2) return 1;
  const auto [x, y] = std::ranges::minmax({axes[0], axes[1]});
  const std::size_t height = sides.input.sizes[y];
  Sides joined = sides;
  for (Array* array : {&joined.input, &joined.output}) {
    if (array->format == Format::real || array->strides[y] != array->sizes[x] * array->strides[x]) return 1;
    array->sizes[x] *= std::exchange(array->sizes[y], 1);
  }
  const auto time_along = [&](std::size_t axis) {
    return direct_time(plan_context, lines_between(sides.input, sides.output, axis));
  };
  const double at_once = direct_time(plan_context, lines_between(joined.input, joined.output, x, height));
  if (std::isinf(at_once) || at_once > time_along(x) + time_along(y)) return 1;
  sides = joined;
  std::erase(axes, y);
  return height;
}

}  // namespace

LaunchList list_launches(PlanContext& plan_context, const ArrayTransform& transform, Sides sides,
                         bool aligned) {
  const bool forward = transform.direction == Direction::forward,
             to_real = sides.output.format == Format::real;
  const Array& signal = forward ? sides.input : sides.output;
  Sizes axes = axes_to_transform(transform, signal);
  std::size_t height = join_planes(plan_context, sides, axes);
  const double sign = forward ? 1 : -1, scale = transform.scale;
  Access from{.array = sides.input, .factor = {{1, sign}}};
  Access to{.array = sides.output, .factor = {{scale, sign * scale}}};

  // In place, a pass may write only where it alone reads. A callback might read anywhere.
  const bool stores_plainly = sides.output.callback.name.empty();
  const bool overwrites_safely = sides.lines_coincide && stores_plainly && sides.input.callback.name.empty();
  const bool needs_detour = transform.in_place && !overwrites_safely;
  const bool rests_with_caller = transform.in_place ? overwrites_safely : stores_plainly && !to_real;

  LaunchList launches(plan_context.target(), aligned);
  Access between{to_real ? sides.input : sides.output};
  if (!rests_with_caller && (axes.size() > 1 || needs_detour)) {
    between = {launches.scratch_array(Store::between_axes, between.array.sizes)};
  }
  const bool copies_first = needs_detour && axes.size() == 1 && to_real;
  const bool copies_last = needs_detour && axes.size() == 1 && !to_real;
  if (copies_first) add_copy(plan_context, launches, 0, std::exchange(from, between), between);
  for (const std::size_t axis : axes) {
    add_transform(plan_context, launches, axis, signal.sizes[axis], std::exchange(from, between),
                  axis == axes.back() && !copies_last ? to : between, std::exchange(height, 1));
  }
  if (copies_last) add_copy(plan_context, launches, 0, between, to);
  return launches;
}

}  // namespace lehmer::fft
