#pragma once

#include <deque>
#include <mutex>
#include <thread>

#include "batch/launcher.hpp"
#include "squaring/pace.hpp"

namespace lehmer::bignum {

/// Gathers the members' errands into flights, on a thread of its own, and checks what comes back.
class Dispatcher {
 public:
  Dispatcher(fft::Runtime runtime, const fft::Design& design, const CarryStyle& style, bool may_reside);
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;
  ~Dispatcher();

  [[nodiscard]] const Launcher& launcher() const { return launcher_; }

  /// Empty if all are taken, or after a fault, which may lie in the tables or the context that all share.
  std::optional<std::size_t> take_slot();
  void free_slot(std::size_t slot);

  /// Returns once the errand is done and checked, or throws what went wrong with it.
  void run(Errand& errand);

 private:
  void serve();
  bool await_errands();
  Flight board(std::size_t number);
  void check(const Flight& flight, bool device_stays_busy);
  void disembark(const Flight& flight);
  void give_up(const std::exception_ptr& error);
  void end(Errand& errand);

  Launcher launcher_;
  Pace pace_;

  std::mutex mutex_;
  std::condition_variable errand_came_;
  std::deque<Errand*> waiting_;  // For their next leg.
  std::vector<Errand*> under_way_;
  std::vector<std::size_t> free_slots_;
  std::exception_ptr failure_;  // Of the device.
  bool has_had_fault_ = false;
  bool is_closing_ = false;
  std::thread thread_;
};

}  // namespace lehmer::bignum
