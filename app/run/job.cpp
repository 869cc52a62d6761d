#include "run/job.hpp"

#include <lehmer/bignum/fft_machine.hpp>

namespace lehmer::app {

bool Job::needs_device() const { return !options.on_gmp && task.exponent >= bignum::min_fft_exponent; }

std::string Job::id() const {
  return task.key() + " " + aid + (options.stop_at ? " " + std::to_string(*options.stop_at) : "");
}

Job make_job(Task task, const TestOptions& options) {
  Job job{.task = std::move(task), .options = options};
  if (job.needs_device() && options.fft_length != 0) {
    bignum::validate_fft_request(job.task.exponent, options.fft_length);
  }
  return job;
}

}  // namespace lehmer::app
