#pragma once

// A run that a file holds: a recording or a trace.

#include <array>
#include <filesystem>
#include <memory>

#include "recorder/reader.h"
#include "replayer/frames/frame_source.h"
#include "replayer/metrics/metric_rules.h"

namespace lockstep {

class StoredSource : public FrameSource {
 public:
  /// Skips the remaining frames.
  virtual const Ending& read_to_end() = 0;

  /// Returns what a reader should know of how the file was read, once it has been.
  [[nodiscard]] virtual std::vector<std::string> notes() const { return {}; }

  [[nodiscard]] virtual std::string name() const = 0;
};

/// How a trace is read. A recording of a game's own run has hashes, which nothing can be left out
/// of.
struct TraceReadOptions {
  std::vector<std::string> ignored{};  ///< as `IgnoredPaths` takes them
  bool measures_entities = false;      ///< whether its metrics cover them too, which is slower
  std::optional<double> seconds{};     ///< later ticks are dropped
  std::vector<MetricDeclaration> metrics{};  ///< rows to measure besides the default ones
};

/// Opens either kind of file. A recording also gives the state between its keyframes where `game`
/// reproduces it. Throws `Error` unless the file has an intact tick.
std::unique_ptr<StoredSource> open_stored_run(const Game& game, const std::filesystem::path& file,
                                              const TraceReadOptions& options = {});

/// The same for two files that are to be compared. Traces are each read on a thread. If one
/// is a saved ring, both give only the ticks that they share.
std::array<std::unique_ptr<StoredSource>, 2> open_stored_runs(const Game& game,
                                                              const std::filesystem::path& base,
                                                              const std::filesystem::path& head,
                                                              const TraceReadOptions& options);

}  // namespace lockstep
