#pragma once

#include <stdexcept>
#include <string>

namespace lehmer::fft {

/// An OpenCL call failed, or no device can do the work. Bad arguments throw std::invalid_argument.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, int status = 0) : std::runtime_error(message), status_(status) {}

  /// The OpenCL status code, or 0 if no call failed.
  [[nodiscard]] int status() const noexcept { return status_; }

 private:
  int status_;
};

}  // namespace lehmer::fft
