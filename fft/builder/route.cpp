#include "builder/route.hpp"

namespace lehmer::fft {
namespace {

using std::to_string;

// The barrier between the stages run at steps `step` and `step + 1` of the way in.
std::string barrier(const Pass& pass, std::size_t step, bool inward) {
  const std::size_t lower = pass.starts_forward() ? step : pass.stages.size() - 2 - step;
  const bool publishes_twiddles = inward && step == 0 && pass.twiddle_slots != 0;
  return pass.stages[lower].shares_warps_with_next && !publishes_twiddles ? "  sync_warp();\n"
                                                                          : "  sync_group();\n";
}

// Writes the stages in the order of the route. A step counts the stages from the one that loads.
class RouteWriter {
 public:
  RouteWriter(const Pass& pass, std::size_t first_stage)
      : pass_(pass), first_stage_(first_stage), last_(pass.stages.size() - 1) {}

  // Barriers stay outside conditions, which suits every compiler.
  [[nodiscard]] std::string write(const Hooks& hooks) const {
    const std::string inward = pass_.starts_forward() ? "FORWARD" : "BACKWARD";
    const std::string outward = pass_.starts_forward() ? "BACKWARD" : "FORWARD";
    const bool has_parts = parts(last_) > 1;
    const std::string before_storing =
        hooks.before_storing.empty() ? "" : "  sync_group();\n" + call(hooks.before_storing);
    std::string text;
    for (std::size_t step = 0; step < last_; ++step) {
      text += "  if (group->loads) " + sweep(step, outside(step), inward, local) + barrier(pass_, step, true);
      text += open_parts(step + 1);
    }
    if (pass_.middle() != nullptr) {
      text += "  turn_around(group, " + outside(last_) + ", " + inward + ");\n";
      if (!has_parts) text += call(hooks.after_middle);
    } else if (hooks.on_spectrum.empty()) {
      return text + "  " + sweep(last_, outside(last_), inward, global);
    } else {
      text += "  " + sweep(last_, local, "FORWARD", local) + "  sync_group();\n" + call(hooks.on_spectrum);
      if (!hooks.then_backward) return text;
      text += "  sync_group();\n  " + sweep(last_, local, "BACKWARD", local);
    }
    for (std::size_t step = last_; step-- > 0;) {
      text += close_parts(step + 1);
      text += step == 0 && !before_storing.empty() ? before_storing : barrier(pass_, step, false);
      text += "  if (group->stores) " + sweep(step, local, outward, outside(step));
    }
    if (last_ == 0) text += before_storing;
    return has_parts ? text + call(hooks.after_middle) : text;
  }

 private:
  static constexpr const char* local = "LOCAL_MEMORY";
  static constexpr const char* global = "GLOBAL_MEMORY";

  static std::string outside(std::size_t step) { return step == 0 ? global : local; }
  [[nodiscard]] std::size_t stage(std::size_t step) const {
    return pass_.starts_forward() ? step : last_ - step;
  }
  [[nodiscard]] std::size_t parts(std::size_t step) const { return pass_.stages[stage(step)].parts; }

  [[nodiscard]] std::string sweep(std::size_t step, const std::string& from, const std::string& direction,
                                  const std::string& to) const {
    return "sweep_" + to_string(first_stage_ + stage(step)) + "(group, " + from + ", " + direction + ", " +
           to + ");\n";
  }

  [[nodiscard]] std::string open_parts(std::size_t step) const {
    const std::size_t pieces = parts(step) / parts(step - 1);
    return pieces == 1 ? "" : "  FOR_PARTS(" + to_string(pieces) + ") {\n";
  }

  [[nodiscard]] std::string close_parts(std::size_t step) const {
    return parts(step) == parts(step - 1) ? "" : "  }\n";
  }

  const Pass& pass_;
  std::size_t first_stage_, last_;
};

}  // namespace

std::string route_source(const Pass& pass, std::size_t first_stage, const Hooks& hooks) {
  return RouteWriter(pass, first_stage).write(hooks);
}

}  // namespace lehmer::fft
