#pragma once

// Follows a divergence of two builds to the first write that differs.

#include "replayer/blame/watched_writes.h"
#include "replayer/compare/divergence.h"
#include "replayer/frames/run_cursor.h"

namespace lockstep {

/// One build's side of the first write that differs.
struct BlamedWrite {
  std::optional<std::string> value;  ///< that it writes, or else keeps; nothing if it is absent
  bool is_made = false;
  std::vector<StackFrame> stack{};  ///< of the write, or of its failure
};

struct Blame {
  std::optional<Divergence> divergence;  ///< nothing if the runs are the same
  Tick last_tick = 0;                    ///< that was compared
  std::string failure{};                 ///< of a build, in a tick in which nothing differed yet
  std::optional<FieldChange> field{};    ///< as its system left it
  std::optional<std::string> before{};   ///< its value before that write
  std::array<BlamedWrite, 2> writes{};   ///< of the base and of the head
  std::vector<std::string> notes{};      ///< what could not be found, and why
};

/// Makes a fresh process of each build, and calls the function with their runs.
using WithRuns =
    std::function<void(const std::function<void(const ClipSource& base, const ClipSource& head)>&)>;

/// Throws `Error` if a build cannot start the run.
Blame blame(const WithRuns& with_runs);

}  // namespace lockstep
