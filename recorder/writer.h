#pragma once

// Writes a recording file tick by tick.

#include "recorder/container.h"
#include "recorder/live/worker.h"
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
  Writer(ByteSink sink, const Header& header, FlushPolicy flush_policy);
  Writer(OutputFile& file, const Header& header, FlushPolicy flush_policy = FlushPolicy::scripted)
      : Writer(sink_to(file), header, flush_policy) {}

  /// From here on, another thread compresses and writes, and a later call throws its failure.
  void continue_in_background() { worker_ = std::make_unique<Worker>(); }

  /// Ticks come in order, from the header's first. One with a keyframe is written at once.
  void append(TickRecord record);

  /// Returns the newest tick, to which a keyframe can be added, or null if it is already written.
  [[nodiscard]] TickRecord* unwritten_tick() { return span_.empty() ? nullptr : &span_.back(); }

  /// Writes the buffered ticks, and waits until all are written.
  void flush();

  /// Writes the end marker. The file stays open.
  void finish(std::optional<Document> summary, std::optional<Document> failure = std::nullopt);

 private:
  void write_span();

  std::shared_ptr<ChunkWriter> chunks_;  ///< shared with the worker's tasks
  std::unique_ptr<Worker> worker_;
  FlushPolicy flush_policy_;
  Tick span_ticks_;
  bool is_compact_;
  Span span_;
  std::size_t input_bytes_ = 0;  ///< of `span_`
  Tick first_tick_;
  Tick next_tick_;
};

}  // namespace lockstep
