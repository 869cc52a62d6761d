#include "support/opencl.hpp"

#include <algorithm>
#include <cmath>

namespace lehmer::test {
namespace {

constexpr std::size_t guard_scalars = 64;

cl::Buffer upload_as(bool is_double, const double* first, std::size_t count) {
  return is_double ? upload(std::vector<double>(first, first + count))
                   : upload(std::vector<float>(first, first + count));
}

}  // namespace

const cl::CommandQueue& queue() {
  static const auto* const shared = [] {
    const cl::Device device(fft::choose_device("auto").id, true);
    return new cl::CommandQueue(cl::Context(device), device);
  }();
  return *shared;
}

cl::CommandQueue another_queue(cl_command_queue_properties properties) {
  return {queue().getInfo<CL_QUEUE_CONTEXT>(), queue().getInfo<CL_QUEUE_DEVICE>(), properties};
}

fft::Options limits(fft::Shape shape, std::size_t local_bytes, std::size_t group_size) {
  fft::Options options{.cache_folder = {}, .shape = shape};
  if (local_bytes != 0) options.local_memory_bytes = local_bytes;
  if (group_size != 0) options.group_size = group_size;
  return options;
}

std::string to_string(const fft::Options& options) {
  return std::string(options.shape == fft::Shape::cpu ? "cpu" : "gpu") + " shape, local memory " +
         std::to_string(options.local_memory_bytes.value_or(0)) + ", group " +
         std::to_string(options.group_size.value_or(0));
}

std::size_t Placement::scalars() const {
  return (*std::ranges::max_element(elements) + 1) * (format == fft::Format::interleaved ? 2 : 1);
}

GuardedMemory::GuardedMemory(fft::Precision precision, bool planar, std::size_t offset, std::size_t scalars)
    : is_double_(precision == fft::Precision::float64),
      offset_(offset),
      plane_scalars_(offset + scalars + guard_scalars),
      planes_(planar ? 2 : 1),
      claimed_(planes_.size() * plane_scalars_) {
  write({}, {});
}

fft::Buffer GuardedMemory::buffer(fft::Format format) const {
  if (format == fft::Format::planar) return fft::Buffer::planar(planes_[0](), planes_[1](), offset_);
  return {planes_[0](), format == fft::Format::interleaved ? offset_ / 2 : offset_};
}

std::pair<std::size_t, std::size_t> GuardedMemory::claim(fft::Format format, std::size_t element) {
  const bool interleaved = format == fft::Format::interleaved;
  const std::size_t real = offset_ + (interleaved ? 2 : 1) * element;
  const std::size_t imaginary = real + (interleaved ? 1 : format == fft::Format::planar ? plane_scalars_ : 0);
  claimed_[real] = claimed_[imaginary] = true;
  return {real, imaginary};
}

void GuardedMemory::write(const Placement& placement, const Points& points) {
  std::vector<double> scalars(claimed_.size(), std::nan(""));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto [real, imaginary] = claim(placement.format, placement.elements[i]);
    scalars[imaginary] = static_cast<double>(points[i].imag());
    scalars[real] = static_cast<double>(points[i].real());
  }
  for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
    planes_[plane] = upload_as(is_double_, &scalars[plane * plane_scalars_], plane_scalars_);
  }
}

std::vector<double> GuardedMemory::contents() const {
  std::vector<double> scalars;
  const auto append = [&](const auto& values) {
    scalars.insert(scalars.end(), values.begin(), values.end());
  };
  for (const cl::Buffer& plane : planes_)
    is_double_ ? append(download<double>(plane)) : append(download<float>(plane));
  return scalars;
}

Points GuardedMemory::read(const Placement& placement) {
  const std::vector<double> scalars = contents();
  Points points;
  for (const std::size_t element : placement.elements) {
    const auto [real, imaginary] = claim(placement.format, element);
    points.emplace_back(scalars[real], real == imaginary ? 0 : scalars[imaginary]);
  }
  return points;
}

bool GuardedMemory::guards_hold() const {
  const std::vector<double> scalars = contents();
  for (std::size_t i = 0; i < scalars.size(); ++i) {
    if (!claimed_[i] && !std::isnan(scalars[i])) return false;
  }
  return true;
}

}  // namespace lehmer::test
