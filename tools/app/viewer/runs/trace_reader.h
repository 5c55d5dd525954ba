#pragma once

#include "replayer/traces/trace_source.h"
#include "tools/app/viewer/runs/spooled_trace.h"

namespace lockstep::viewer {

/// Reads a trace frame by frame, and spools each. A fault after the first frame ends the trace
/// there. Another thread may use `name`, `span` and `frames`.
class TraceReader {
 public:
  /// Reads the first frame. Throws `Error`.
  TraceReader(const std::filesystem::path& file, const std::vector<std::string>& ignored);

  /// Returns false at the end.
  bool advance();

  /// Returns the tick that `source` stands at, or nothing once it has ended.
  [[nodiscard]] std::optional<Tick> tick() const {
    return has_ended_ ? std::nullopt : std::optional(tick_);
  }
  [[nodiscard]] TraceSource& source() { return source_; }

  /// Whether it has ended at a bad line, or where its file was cut.
  [[nodiscard]] bool is_damaged() const { return !damage_.empty(); }

  /// Returns what the user must know once it has ended. The timeline ends at `last_tick`.
  [[nodiscard]] std::vector<std::string> closing_notes(Tick last_tick) const;

  [[nodiscard]] std::string name() const { return source_.name(); }
  [[nodiscard]] const TimeSpan& span() const { return span_; }
  [[nodiscard]] const SpooledTrace& frames() const { return frames_; }

 private:
  bool spool_next();

  TraceSource source_;
  TimeSpan span_;
  SpooledTrace frames_;
  Tick tick_ = 0;
  bool has_ended_ = false;
  std::string damage_;
};

}  // namespace lockstep::viewer
