#pragma once

// Audits of determinism: each runs a recording again in a way that must not matter, and compares
// every tick.

#include <chrono>

#include "replayer/compare/divergence.h"
#include "replayer/frames/loaded_recording.h"
#include "replayer/process/child_process.h"

namespace lockstep {

/// - `twice`: again in this process, later and on a shuffled heap. It finds global state, clocks
///   and orders that depend on addresses.
/// - `process`: in another process, whose heap is filled with other bytes. It finds memory that is
///   read before it is written.
/// - `restore`: moved into a fresh instance at many ticks. It finds state that is not declared, and
///   caches that affect results.
LOCKSTEP_ENUM(AuditKind, twice, process, restore)

/// A delay between two runs that ensures they read a different second on any clock, at every tick.
inline constexpr std::chrono::milliseconds clock_margin{1050};

struct AuditOptions {
  Tick restores = 40;  ///< spread over the run; at every tick when it has no more than that
  ChildCommand self;   ///< how to start this program
  std::function<void(Tick)> advance;  ///< progress callback; may throw to stop
  std::uint32_t runs = 3;  ///< of a scenario's program, with the reference run; at least 3
};

/// With this value of `MALLOC_PERTURB_`, glibc fills new and freed memory with other bytes.
inline constexpr const char* heap_fill_byte = "165";

struct AuditFinding {
  Divergence divergence;  ///< the base is the plain run
  std::optional<Tick> restored_at;
  std::string failure;  ///< when the run did not differ but failed
};

/// Returns nothing when the run is the same on every tick. `reference` comes from
/// `record_in_memory`, at least `clock_margin` earlier.
std::optional<AuditFinding> audit(AuditKind kind, const Game& game,
                                  const LoadedRecording& reference, const AuditOptions& options);

}  // namespace lockstep
