#pragma once

// Reads a recording file tick by tick.

#include <filesystem>
#include <optional>
#include <string>

#include "recorder/container.h"
#include "recorder/messages.h"

namespace lockstep {

/// What is known of a recording once it has been read to its end.
struct Ending {
  Tick last_tick = 0;               ///< the last intact one, which is also the number of steps
  std::string damage;               ///< "cut short at byte 812"; empty for a whole file
  std::optional<Document> summary;  ///< the metrics as recorded
  std::optional<Document> failure;  ///< what a sweep found wrong with the run
  std::vector<MarkedTick> marks{};  ///< of the intact ticks, in order

  [[nodiscard]] bool complete() const { return damage.empty(); }
};

/// Streams the intact ticks of a recording, one chunk in memory at a time.
class Reader {
 public:
  /// Throws `Error` unless the header and the first tick are intact.
  explicit Reader(const std::filesystem::path& path);

  [[nodiscard]] const Header& header() const { return header_; }

  /// Returns the next tick, or null at the end or at damage. Valid until the next call.
  const TickRecord* next();

  /// Returns the ticks that are left of the chunk, or else those of the next. It returns none at
  /// the end or at damage. Only the last can have a keyframe. Do not call `first` afterwards.
  Span take_span();

  /// Returns the first tick. Call it before `next`.
  [[nodiscard]] const TickRecord& first() const { return span_.front(); }

  /// Skips the remaining ticks.
  const Ending& read_to_end();

 private:
  void read_chunk();

  std::optional<ChunkReader> chunks_;  ///< none once there is no more to read
  Header header_;
  Span span_;
  std::size_t taken_ = 0;  ///< ticks of `span_` already returned
  bool has_begun_ = false;
  Ending ending_;
};

/// Throws `Error` for a ring that lacks the start of its run. The message follows the file's name.
void require_whole_run(const Header& header);

/// Whether a file starts with a recording's preamble.
bool is_recording(const std::filesystem::path& path);

}  // namespace lockstep
