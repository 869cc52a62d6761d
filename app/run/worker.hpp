// One job from its claim to its recorded result.
#pragma once

#include <cstddef>

#include "gimps/result_line.hpp"
#include "proof/proof_file.hpp"
#include "run/job_source.hpp"
#include "run/test_run.hpp"
#include "store/state_folder.hpp"

namespace lehmer::app {

/// What the workers of one process share.
struct Workplace {
  StateFolder& folder;
  JobSource& source;
  Reporter reporter;
  bool json = false;
  std::size_t workers = 1;
  std::optional<std::size_t> batch_size;
};

enum class Outcome {
  done,
  wrong,    ///< Done, but the residue is not the expected one, or an early stop was not saved.
  held,     ///< Someone else is running the test.
  put_off,  ///< It failed in a batch, and is to be tried alone.
};

/// Throws if the job fails. Its checkpoints then stay, for another device or another day.
Outcome perform(const Job& job, const Backend& backend, const Workplace& workplace);

}  // namespace lehmer::app
