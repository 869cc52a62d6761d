#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lehmer::fft {

/// The OpenCL C that turns a bare pass into a job. The strings name functions in `sources`.
struct Hooks {
  std::string load;   ///< Complex f(const Job *, Place)
  std::string store;  ///< void f(const Job *, Place, Complex)
  /// Those two are Value f(const Group *, Place) and void f(const Group *, Place, Value) instead, and a
  /// place's sequence counts within the tile.
  bool move_values = false;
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
  /// The grid's second axis runs over the members of a batch, and the hooks find each one's data.
  bool selects_member = false;
  std::optional<bool> own_mark;  ///< See kernels/pass/marks.cl.
  std::string_view entry;        ///< Replaces the kernel function of kernels/pass/entry.cl; optional.

  std::map<std::string, std::string> definitions;  ///< Macros, by name.
  std::map<std::string, std::string> parameters;   ///< Types of the kernel's arguments, by name.
  std::map<std::string, std::string> state;        ///< Types of further fields of Job, private to an item.
  std::string_view types;                          ///< Declares the types of those.
  std::vector<std::string_view> sources;
  std::string preamble;  ///< A caller's own code. It comes first, out of reach of our macros.
};

}  // namespace lehmer::fft
