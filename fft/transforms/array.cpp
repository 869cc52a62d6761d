#include "transforms/array.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace lehmer::fft {

std::size_t Array::extent() const {
  std::size_t last = 0;
  for (std::size_t d = 0; d < sizes.size(); ++d) last += (sizes[d] - 1) * strides[d];
  return last + 1;
}

bool Array::overlaps_itself() const {
  Axes axes;
  for (std::size_t d = 0; d < sizes.size(); ++d) {
    if (sizes[d] > 1) axes.push_back({sizes[d], strides[d]});
  }
  std::ranges::sort(axes, {}, &Axis::stride);
  std::size_t reach = 0;
  const bool nested = std::ranges::all_of(axes, [&](const Axis& axis) {
    return std::exchange(reach, reach + (axis.size - 1) * axis.stride) < axis.stride;
  });
  if (nested) return false;
  if (product(sizes) > extent()) return true;

  // Axes that are woven into each other may still miss each other's elements.
  Sizes elements(product(sizes));
  for (std::size_t point = 0; point < elements.size(); ++point) elements[point] = evaluate(axes, point);
  std::ranges::sort(elements);
  return std::ranges::adjacent_find(elements) != elements.end();
}

std::size_t product(const Sizes& sizes) {
  return std::reduce(sizes.begin(), sizes.end(), std::size_t{1}, std::multiplies());
}

Array packed_array(Store store, Format format, const Sizes& sizes) {
  Array array{store, format, sizes, sizes};
  std::exclusive_scan(sizes.begin(), sizes.end(), array.strides.begin(), std::size_t{1}, std::multiplies());
  return array;
}

std::size_t Lines::count(const Sizes& dimensions) const {
  std::size_t lines = 1;
  for (const std::size_t d : dimensions) lines *= sizes[d];
  return lines;
}

Walk Lines::walk(const Array& array, std::size_t pieces) const {
  Axes line;
  for (const std::size_t d : inner) line.push_back({sizes[d], array.strides[d]});
  line.push_back({pieces, 0});
  for (const std::size_t d : outer) line.push_back({sizes[d], array.strides[d]});
  return {line, array.strides[axis], {{count(inner), 0}, {pieces, 1}, {count(outer), 0}}, pieces};
}

Lines lines_between(const Array& from, const Array& to, std::size_t axis, std::size_t height) {
  Sizes dimensions(from.sizes.size());
  std::iota(dimensions.begin(), dimensions.end(), 0);
  std::ranges::stable_sort(dimensions, {},
                           [&](std::size_t d) { return std::min(from.strides[d], to.strides[d]); });
  Lines lines{.sizes = from.sizes, .axis = axis, .height = height};
  for (const std::size_t d : dimensions) {
    if (d == axis || from.sizes[d] == 1) continue;
    const bool side_by_side = from.strides[d] < from.strides[axis] || to.strides[d] < to.strides[axis];
    (side_by_side ? lines.inner : lines.outer).push_back(d);
  }
  return lines;
}

}  // namespace lehmer::fft
