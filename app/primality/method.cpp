#include "primality/method.hpp"

#include "primality/lucas_lehmer.hpp"
#include "primality/probable_prime.hpp"
#include "system/background.hpp"

namespace lehmer::app {

std::unique_ptr<Method> make_method(const Task& task) {
  if (task.kind == Kind::ll) return std::make_unique<LucasLehmer>(task.exponent);
  if (task.kind == Kind::prp) return std::make_unique<ProbablePrime>(task);
  return std::make_unique<Certification>(task);
}

Verdict verdict_on(const Task& task, const mpz_class& last) {
  return await(detach([task, last] { return make_method(task)->verdict(last); }));
}

}  // namespace lehmer::app
