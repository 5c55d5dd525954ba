#pragma once

#include "tools/app/viewer/runs/spooled_frames.h"

namespace lockstep::viewer {

/// Reads a stored run frame by frame, and spools each that has its state. A fault after the first
/// frame ends the run there. Another thread may use `name`, `span` and `frames`.
class SpoolingReader {
 public:
  /// Reads the first frame. Throws `Error`.
  SpoolingReader(const Game& game, std::unique_ptr<StoredSource> source);

  /// Returns false at the end.
  bool advance();

  /// Returns the tick that `source` stands at, or nothing once it has ended.
  [[nodiscard]] std::optional<Tick> tick() const {
    return has_ended_ ? std::nullopt : std::optional(tick_);
  }
  [[nodiscard]] StoredSource& source() { return *source_; }

  /// Returns the observation of that tick, or null if the file does not hold it.
  [[nodiscard]] const Observation* observation() const { return observation_; }

  /// Whether it has ended at a bad line, or where its file was cut.
  [[nodiscard]] bool is_damaged() const { return !damage_.empty(); }

  /// Returns what the user must know once it has ended. It should have reached `last_tick`.
  [[nodiscard]] std::vector<std::string> closing_notes(Tick last_tick) const;

  [[nodiscard]] std::string name() const { return source_->name(); }
  [[nodiscard]] const TimeSpan& span() const { return span_; }
  [[nodiscard]] const SpooledFrames& frames() const { return frames_; }

 private:
  bool spool_next();

  std::unique_ptr<StoredSource> source_;
  TimeSpan span_;
  SpooledFrames frames_;
  Tick tick_ = 0;
  const Observation* observation_ = nullptr;
  bool has_ended_ = false;
  std::string damage_;
};

}  // namespace lockstep::viewer
