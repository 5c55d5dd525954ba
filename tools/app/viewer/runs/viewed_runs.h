#pragma once

// What the viewer needs of a run and its ghosts, wherever they come from.

#include <filesystem>
#include <functional>
#include <memory>

#include "replayer/frames/stored_source.h"
#include "replayer/process/child_process.h"
#include "tools/app/viewer/frame_state.h"
#include "tools/app/viewer/view_responses.h"

namespace lockstep::viewer {

struct ViewOptions {
  std::vector<std::filesystem::path> files;  ///< the solid run's, and then each ghost's
  bool are_peers = false;  ///< whether only the ticks that they share are compared
  // These two are for a game's own recordings.
  std::optional<ChildCommand> base;  ///< the ghosts' build
  TuningOverrides overrides;         ///< of the run, and not of the ghost
  // These two are for traces.
  std::vector<std::string> ignored;
  std::optional<double> epsilon;
};

/// The ticks of all the runs together.
struct TimeSpan {
  Tick first = 0;
  Tick last = 0;
  TickRate rate{};
  Tick spacing = 1;  ///< the mean number of ticks from one frame to the next
};

/// Each reader keeps its own place in a run, so that a chart does not slow the picture's seeks.
enum class Purpose { picture, chart };

struct FramePair {
  FrameState run;                     ///< of another tick when the one asked for is not known
  std::optional<FrameState> ghost{};  ///< none where it is not known
  std::optional<Tick> previous{};     ///< the ticks on either side, in a run that skips some
  std::optional<Tick> next{};
  std::vector<std::optional<FrameState>> more_ghosts{};  ///< drawn, but not inspected
};

struct SpeedPair {
  SpeedSeries run;
  SpeedSeries ghost;
};

/// Must be used on the thread that created it. Every failure is an `Error`.
class ViewedRuns {
 public:
  virtual ~ViewedRuns() = default;

  [[nodiscard]] virtual TimeSpan span() const = 0;
  [[nodiscard]] virtual bool is_trace() const = 0;
  virtual Scenery scenery() = 0;

  /// Adds what is known so far to `outline`, with the marks after the first `marks_had`.
  virtual void describe(std::size_t marks_had, Timeline& outline) = 0;

  /// Returns nothing if the frames are not ready yet; call it again to continue.
  virtual std::optional<FramePair> frames_at(Tick tick, Purpose purpose) = 0;

  virtual SpeedPair speeds(EntityId entity, Tick from, Tick to) = 0;

  /// Returns what the game says of an entity of the solid run, or nothing if that is not ready yet.
  virtual std::optional<std::vector<Explanation>> explain(EntityId entity, Tick tick,
                                                          Purpose purpose) = 0;

  /// Shows `read` the solid run's entities, as far as they are known.
  virtual void read_entities(const std::function<void(const EntityLog&)>& read) = 0;
};

/// Reads the files if any holds the state of every tick, and otherwise simulates them. `game`
/// outlives the result. Throws `Error` for a file that cannot be read or run, and for an option
/// that does not suit it.
std::unique_ptr<ViewedRuns> open_viewed_runs(const Game& game, const ViewOptions& options);

using StoredSources = std::vector<std::unique_ptr<StoredSource>>;

/// Returns a note if two recordings have different setups, seeds or tuning.
std::optional<std::string> mismatch_note(const Game& game, const std::string& name,
                                         const Header& header, const std::string& other_name,
                                         const Header& other);

// Its two ways.
std::unique_ptr<ViewedRuns> open_simulated_runs(const Game& game, const ViewOptions& options);
std::unique_ptr<ViewedRuns> open_spooled_runs(const Game& game, StoredSources sources,
                                              const ViewOptions& options);

}  // namespace lockstep::viewer
