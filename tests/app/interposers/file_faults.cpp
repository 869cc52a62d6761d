// Preloaded into the program, to kill it at a chosen step or to fill its disk.
//
//   KILL_AT_STEP=n      SIGKILL before the n-th call that changes or syncs a file's name or contents
//   DISK_FULL_FOR=text  writes to paths that hold the text fail, while a file "disk-full" exists
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "support/next.hpp"

namespace {

void step() {
  static const char* const fatal = std::getenv("KILL_AT_STEP");
  static std::atomic<long> steps = 0;
  if (fatal != nullptr && ++steps == std::atol(fatal)) std::raise(SIGKILL);
}

bool is_full(int descriptor) {
  static const char* const text = std::getenv("DISK_FULL_FOR");
  if (text == nullptr || access("disk-full", F_OK) != 0) return false;
  std::array<char, 4096> path{};
  const std::string link = "/proc/self/fd/" + std::to_string(descriptor);
  return readlink(link.c_str(), path.data(), path.size() - 1) > 0 &&
         std::string(path.data()).find(text) != std::string::npos;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

ssize_t write(int descriptor, const void* bytes, size_t count) {
  step();
  if (!is_full(descriptor)) return NEXT(write)(descriptor, bytes, count);
  if (count > 1) return NEXT(write)(descriptor, bytes, count / 2);  // A full disk takes part of a write.
  errno = ENOSPC;
  return -1;
}

int fsync(int descriptor) {
  step();
  return NEXT(fsync)(descriptor);
}

int rename(const char* from, const char* to) noexcept {
  step();
  return NEXT(rename)(from, to);
}

int link(const char* from, const char* to) noexcept {
  step();
  return NEXT(link)(from, to);
}

int remove(const char* path) noexcept {
  step();
  return NEXT(remove)(path);
}

int unlink(const char* path) noexcept {
  step();
  return NEXT(unlink)(path);
}

int unlinkat(int folder, const char* path, int flags) noexcept {
  step();
  return NEXT(unlinkat)(folder, path, flags);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
