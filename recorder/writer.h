#pragma once

// Writes a recording file tick by tick.

#include "recorder/container.h"
#include "recorder/messages.h"

namespace lockstep {

/// How many ticks share a chunk, and so how many a killed process can lose.
enum class FlushPolicy : Tick {
  live = 50,       ///< under a second
  scripted = 600,  ///< it can be run again, so the file's size matters more
};

using Pace = FlushPolicy;  ///< its name in release 0.2.0

/// Appends ticks to a recording, in constant memory. Throws `Error` when a write fails.
class Writer {
 public:
  Writer(OutputFile& file, const Header& header, FlushPolicy flush_policy = FlushPolicy::scripted);

  /// Ticks come in order from 0. One with a keyframe is written at once.
  void append(TickRecord record);

  /// Returns the newest tick, to which a keyframe can be added, or null if it is already written.
  [[nodiscard]] TickRecord* unwritten_tick() { return span_.empty() ? nullptr : &span_.back(); }

  /// Writes the buffered ticks.
  void flush();

  /// Writes the end marker. The file stays open.
  void finish(std::optional<Document> summary, std::optional<Document> failure = std::nullopt);

 private:
  ChunkWriter chunks_;
  FlushPolicy flush_policy_;
  Tick span_ticks_;
  bool is_compact_;
  Span span_;
  std::size_t input_bytes_ = 0;  ///< of `span_`
  Tick next_tick_ = 0;
};

}  // namespace lockstep
