#include <stdexcept>

#include "commands/commands.hpp"
#include "output/log.hpp"
#include "system/signals.hpp"

int main(int argc, char** argv) {
  using namespace lehmer::app;
  watch_signals();
  ExitStatus status = ExitStatus::failure;
  try {
    status = dispatch(argc, argv);
  } catch (const Interrupted&) {
    log::info("Interrupted");
  } catch (const std::invalid_argument& error) {
    log::error("{}", error.what());
    status = ExitStatus::bad_input;
  } catch (const std::exception& error) {
    log::error("{}", error.what());
  }
  end_by_signal_if_stopped();
  return static_cast<int>(status);
}
