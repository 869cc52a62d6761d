// Pietrzak's proof that A^(2^S) = B. Given the middle M = A^(2^(S/2)), the claims about the two halves
// are merged into one of half the length, (A^h M)^(2^(S/2)) = M^h B, where h is a hash of all before it.
#pragma once

#include <optional>

#include "engine/engine.hpp"
#include "proof/points.hpp"
#include "proof/proof_file.hpp"

namespace lehmer::app {

/// Whether every residue is in [1, 2^p - 2]. Zeros would satisfy the equation. Needs no device.
bool has_sound_residues(const Proof& proof);

bool proof_holds(Engine& engine, const Proof& proof);

/// A verified proof at the highest power that the points still allow, if there is any.
std::optional<Proof> make_proof(Engine& engine, const Task& task, const mpz_class& last, ProofPoints& points);

}  // namespace lehmer::app
