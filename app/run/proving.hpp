// The proof's part in a PRP job: choosing its power before the test, and putting it in place after.
#pragma once

#include <optional>

#include "run/worker.hpp"

namespace lehmer::app {

/// The points to collect from `first` on. The points of all running tests fit in half the free space.
ProofPoints plan_proof(const Job& job, const State& first, const Workplace& workplace);

/// Builds, verifies and writes the proof. A failure costs the proof or some of its power, and nothing else.
std::optional<ProofReceipt> deliver_proof(Engine& engine, const Task& task, const mpz_class& last,
                                          ProofPoints& points, const StateFolder& folder);

}  // namespace lehmer::app
