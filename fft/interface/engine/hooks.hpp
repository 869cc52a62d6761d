#pragma once

#include <format>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lehmer::fft {

/// Macros, by name.
class Definitions {
 public:
  struct Text {
    // NOLINTBEGIN(google-explicit-constructor): a macro's value is whatever can be formatted.
    Text(bool truth) : text(truth ? "1" : "0") {}
    template <std::formattable<char> Value>
    Text(const Value& value) : text(std::format("{}", value)) {}
    // NOLINTEND(google-explicit-constructor)
    std::string text;
  };
  using Entry = std::pair<std::string, Text>;

  Definitions(std::initializer_list<Entry> entries = {}) { set(entries); }
  void set(std::initializer_list<Entry> entries) {
    for (const auto& [name, value] : entries) values_[name] = value.text;
  }
  [[nodiscard]] std::string source() const;

 private:
  std::map<std::string, std::string> values_;
};

/// The OpenCL C that makes a bare pass do something. The strings name functions in `sources`.
struct Hooks {
  std::string load;   ///< Complex f(const Context *, Place)
  std::string store;  ///< void f(const Context *, Place, Complex)
  /// Those two are Value f(const Group *, Place) and void f(const Group *, Place, Value) instead, and a
  /// place's sequence counts within the tile.
  bool move_values = false;
  /// The points past the end of a sequence are those of the next ones.
  bool loads_run_on = false, stores_run_on = false;
  /// void f(const Group *), for a pass of several stages in the CPU shape; optional. They move the whole tile
  /// to and from local memory, in time order, in place of the load and the store hook.
  std::string fill, drain;
  std::string tile;            ///< global Value *f(const Group *), if the pass works in place
  std::string begin;           ///< void f(Group *), before anything else; optional
  std::string while_loading;   ///< void f(const Group *), once the first loads are issued; optional
  std::string middle;          ///< void f(Group *, Task, Value *values, const Value *twiddles)
  std::string look_ahead;      ///< void f(const Group *, uint number), before each middle task; optional
  std::string is_exceptional;  ///< bool f(const Group *, Task): the middle hook's rare tasks; optional
  std::string after_middle;    ///< void f(const Group *), called by every item; optional
  std::string before_storing;  ///< The same, once the whole group is past the middle; optional
  /// void f(const Group *), called by every item; optional. A forward pass of several stages then ends in
  /// local memory, where this finds each sequence's whole spectrum.
  std::string on_spectrum;
  bool then_backward = false;  ///< After on_spectrum, undo the stages and store.

  // What the hooks need of the kernel.
  bool staggers = true;          ///< False if the grid's second axis brings further waves of groups.
  bool striped = false;          ///< A group does a stripe of tiles, as it always does on a CPU.
  std::optional<bool> pass_bit;  ///< See kernels/pass/pass_bit.cl.
  bool cache_policies = false;   ///< Accesses to the buffer say what the cache should keep.
  std::string stall_flag;        ///< A `global uint *` in `context`: see kernels/pass/waiting.cl; optional.

  Definitions definitions;
  std::map<std::string, std::string> parameters;  ///< Types of the kernel's arguments, by name.
  std::map<std::string, std::string> state;  ///< Types of further fields of Context, which start as zero.
  std::vector<std::string> declarations;     ///< Of those types, and of functions in the appendix.
  std::vector<std::string_view> sources;     ///< Their names and macros are private to the pass.
  std::vector<std::string> appendix;         ///< A caller's own code, out of reach of our names and macros.
};

/// The function of a kernel with two passes. It does tiles with run_column_tile() and run_row_tile(), of
/// which there are COLUMN_TILES and ROW_TILES for each member of a batch.
struct KernelFunction {
  std::string_view source;
  Definitions definitions;
};

}  // namespace lehmer::fft
