// Compiling kernels takes most of the tests' time. These settings spare PoCL work, unless the caller has
// others.
#include <cstdlib>

namespace {

// The priority puts this before the tests' global Options, which read the environment.
// NOLINTBEGIN(concurrency-mt-unsafe): no thread has started yet.
[[gnu::constructor(101)]] void set_up_pocl() {
  // PoCL has a cache of its own, and compiles each kernel a second time to give us a binary for ours.
  setenv("LEHMER_CACHE_DIR", "", 0);
  // Its default also vectorises across a group's items, and in 3.1 gets some kernels of the GPU shape wrong.
  setenv("POCL_WORK_GROUP_METHOD", "loops", 0);
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace
