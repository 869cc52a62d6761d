#include "run/proving.hpp"

#include <algorithm>

#include "output/log.hpp"
#include "output/units.hpp"
#include "proof/pietrzak.hpp"

namespace lehmer::app {
namespace {

std::uint64_t disk_allowance(const std::string& test, const Workplace& workplace) {
  const StateFolder& folder = workplace.folder;
  const std::uint64_t half = fs::space(folder.path()).available / 2;
  std::uint64_t promised = 0;
  for (const std::string& other : folder.started_tests()) {
    if (other != test && folder.is_claimed(other))
      promised += ProofPoints::bytes_to_come(folder.folder_of(other));
  }
  return std::min(half / workplace.workers, half - std::min(half, promised));
}

}  // namespace

ProofPoints plan_proof(const Job& job, const State& first, const Workplace& workplace) {
  const Task& task = job.task;
  const unsigned usual = first.iteration == 0 ? default_proof_power(task.exponent) : first.proof_power;
  const unsigned wanted = job.options.proof_power.value_or(usual);
  if (task.kind != Kind::prp || wanted == 0) return {};

  const ByteLock lock = workplace.folder.lock_shared_files();
  const unsigned granted_earlier = std::min(wanted, first.proof_power);
  const unsigned power = std::max(
      granted_earlier, fit_proof_power(task.exponent, wanted, disk_allowance(first.test, workplace)));
  if (power < wanted) {
    log::warning("{}: proof power {} is too high for the exponent or for the free disk space; using {}",
                 task.name(), wanted, power);
  }
  ProofPoints points(workplace.folder.folder_of(first.test), task, power, first.iteration);
  if (points.power() > 0) {
    log::info("{}: a proof of power {} needs {} of disk space until the test ends", task.name(),
              points.power(), format_bytes(proof_points_bytes(task.exponent, points.power())));
  }
  return points;
}

std::optional<ProofReceipt> deliver_proof(Engine& engine, const Task& task, const mpz_class& last,
                                          ProofPoints& points, const StateFolder& folder) {
  const std::optional<Proof> proof = make_proof(engine, task, last, points);
  if (!proof) return std::nullopt;
  for (const char* const remedy : {"deleting the proof points to make room", "dropping the proof"}) {
    try {
      const ByteLock lock = folder.lock_shared_files();
      return place_proof(*proof, folder.proofs());
    } catch (const std::system_error& error) {
      log::warning("{}: {}; {}", task.name(), error.what(), remedy);
      ProofPoints::discard(folder.folder_of(task.key()));
    }
  }
  return std::nullopt;
}

}  // namespace lehmer::app
