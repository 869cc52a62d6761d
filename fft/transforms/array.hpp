// Arrays of points, and the lines of them that passes work on. A batch is an array's last dimension.
#pragma once

#include <cstddef>
#include <vector>

#include <lehmer/fft/plan.hpp>

#include "engine/axes.hpp"
#include "engine/opencl.hpp"
#include "engine/target.hpp"

namespace lehmer::fft {

using Sizes = std::vector<std::size_t>;

/// Which memory an array lies in. The first three are the parts of the scratch buffer, in order.
enum class Store {
  between_passes,
  between_axes,
  packed_spectrum,
  input,
  output,
  table,
};

struct Array {
  Store store = Store::input;
  Format format = Format::interleaved;
  Sizes sizes = {};
  Sizes strides = {};  ///< In elements.
  Callback callback = {};
  cl::Buffer table = {};  ///< With Store::table.

  /// Scalars in an element, in each plane.
  [[nodiscard]] std::size_t element_scalars() const { return format == Format::interleaved ? 2 : 1; }
  /// 0 with a callback, which may keep its elements in any form.
  [[nodiscard]] std::size_t element_bytes(const Target& target) const {
    return callback.name.empty() ? element_scalars() * target.scalar_bytes() : 0;
  }
  /// Elements up to the last one that is touched.
  [[nodiscard]] std::size_t extent() const;
  /// Whether two points share an element.
  [[nodiscard]] bool overlaps_itself() const;
};

std::size_t product(const Sizes& sizes);
Array packed_array(Store store, Format format, const Sizes& sizes);

/// How a pass's sequences run through an array. Point n of sequence s has the index
/// evaluate(index, s) + n * step in the line that starts at element evaluate(line, s).
struct Walk {
  Axes line;
  std::size_t stride = 1;  ///< Between the elements of a line.
  Axes index = {};
  std::size_t step = 1;
};

/// All the lines along one axis, numbered through the inner dimensions and then the outer ones.
struct Lines {
  Sizes sizes;  ///< The entry for the axis is not used.
  std::size_t axis = 0;
  Sizes inner = {}, outer = {};
  std::size_t height = 1;  ///< Above 1, each line is a plane of so many rows.

  [[nodiscard]] std::size_t count(const Sizes& dimensions) const;
  /// Cuts each line into `pieces` interleaved sequences, which are numbered after the inner dimensions.
  [[nodiscard]] Walk walk(const Array& array, std::size_t pieces) const;
};

/// Makes inner dimensions of those along which lines lie side by side in either array.
Lines lines_between(const Array& from, const Array& to, std::size_t axis, std::size_t height = 1);

}  // namespace lehmer::fft
