#pragma once

// Writes a whole session from tick 0, for `Capture` and `LiveCapture` alike.

#include <deque>

#include "recorder/writer.h"

namespace lockstep {

struct CaptureOptions {
  /// How many ticks a rollback may go back from the furthest tick so far. That many wait in memory,
  /// so a crash loses them too.
  Tick rollback_window = 0;
  /// Compresses and writes on another thread. A later call throws a failed write.
  bool background = false;
  /// Makes a `Capture` hash the state before each step too, to find a change between steps.
  bool detect_rewinds = true;
};

/// A simulation, and what a `Hasher` has just made of it.
struct HashedState {
  Simulation& simulation;
  const Observation& observation;
  const std::vector<SectionHash>& sections;
  TickHashes hashes;
};

/// Adds checkpoints and keyframes, and holds back the ticks that a rollback may still replace, so
/// that the file has only the final timeline. Throws `Error` when a write fails.
class SessionWriter {
 public:
  /// Writes the header and tick 0.
  SessionWriter(OutputFile& file, Header header, const HashedState& start, FlushPolicy flush_policy,
                const CaptureOptions& options);

  /// Adds the tick that `input` led to.
  void append(ByteView input, const HashedState& state);

  /// Marks the next tick that is appended.
  void mark_next(EntityId subject) { next_mark_ = subject; }

  /// Adds a tick that has only its input, after one whose state is `state`.
  void append_fatal(ByteView input, const HashedState& state);

  /// Throws `Error` unless `target` is in the window, and had the `state_hash` `state` if one is
  /// given.
  void check_rollback(Tick target, std::optional<std::uint64_t> state) const;

  /// Drops the ticks after `target`, which has passed `check_rollback`.
  void roll_back(Tick target);

  /// Writes out the ticks that no rollback can replace.
  void flush() { writer_.flush(); }

  /// Writes out all ticks. None of them can be rolled back afterwards.
  void flush_all();

  /// Whether `finish` would take a keyframe.
  [[nodiscard]] bool needs_last_keyframe();

  /// Writes the end. `state` is that of the last tick, and gives it a keyframe.
  void finish(const HashedState& state, std::optional<Document> summary,
              std::optional<Document> failure);

  [[nodiscard]] Tick tick() const { return confirmed_ + static_cast<Tick>(held_.size()); }

  /// Returns the `state_hash` of the newest tick.
  [[nodiscard]] std::uint64_t last_state() const { return states_.back(); }

 private:
  [[nodiscard]] TickRecord record_of(Tick at, ByteView input, const HashedState& state) const;
  void add_checkpoint(TickRecord& record, const HashedState& state) const;
  void complete_last_tick(const HashedState& state);
  void confirm_all_but(std::size_t count);

  Header header_;
  Tick window_;
  Writer writer_;
  Tick confirmed_ = 0;                ///< the newest tick that the writer has
  std::deque<TickRecord> held_;       ///< the ticks after it
  std::deque<std::uint64_t> states_;  ///< the `state_hash` of that tick and of each held one
  std::optional<EntityId> next_mark_;
};

}  // namespace lockstep
