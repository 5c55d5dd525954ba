#pragma once

// Records a game that runs its own loop and owns its world.

#include "recorder/live/live_rules.h"
#include "recorder/live/session_writer.h"
#include "recorder/run.h"

namespace lockstep {
namespace detail {

/// The part of `LiveCapture` that knows none of the game's types.
class LiveSession {
 public:
  /// `view` shows the game's world.
  LiveSession(const Game& game, const RunSpec& spec, std::unique_ptr<Simulation> view,
              Destination destination, const CaptureOptions& options);
  LiveSession(const LiveSession&) = delete;
  LiveSession& operator=(const LiveSession&) = delete;
  ~LiveSession();

  /// `tick` is the one that the game has just run, if it says so.
  void record(ByteView input, std::optional<Tick> tick);
  void roll_back(Tick tick);
  void finish();

  [[nodiscard]] const SessionWriter& writer() const { return writer_; }

 private:
  [[nodiscard]] HashedState hash_world();
  void require_open() const;

  std::unique_ptr<Simulation> view_;
  Hasher hasher_;
  OutputFile file_;
  SessionWriter writer_;
  bool is_open_ = true;
};

}  // namespace detail

/// Records a world that the game steps itself. `Rules` are static rules, as `GameOf` takes them.
///
///     World world(seed);
///     LiveCapture<Rules> capture(world, {"session.replay"}, seed);
///     while (playing) {
///       world.tick(input);
///       capture.record(input);
///     }
///
/// The file is usable at any time: a crash loses less than a second of it, and the rollback window.
/// Every function but the destructor throws `Error` when a write fails.
template <class Rules>
class LiveCapture {
 public:
  /// Records tick 0. `world` outlives the capture, and is as `Rules::start` would return it for the
  /// same seed, setup and tuning.
  LiveCapture(detail::WorldOf<Rules>& world, Destination destination, std::uint64_t seed,
              const detail::SetupOf<Rules>& setup = {}, const detail::TuningOf<Rules>& tuning = {})
      : LiveCapture(world, std::move(destination), CaptureOptions{}, seed, setup, tuning) {}

  LiveCapture(detail::WorldOf<Rules>& world, Destination destination, const CaptureOptions& options,
              std::uint64_t seed, const detail::SetupOf<Rules>& setup = {},
              const detail::TuningOf<Rules>& tuning = {})
      : world_(world),
        session_(GameOf<Rules>{}, detail::spec_of<Rules>(seed, setup, tuning),
                 std::make_unique<detail::LiveView<Rules>>(world), std::move(destination),
                 options) {}

  /// Records the tick that the game has just run with `input`. Throws `StepError` for a NaN in the
  /// state, which ends the recording at the tick before. With `Rules::tick_of`, a tick that is
  /// recorded again is a rollback; one outside the window, or a skipped one, ends the recording.
  void record(const typename Rules::Input& input) {
    session_.record(detail::input_bytes(input), detail::tick_of<Rules>(world_));
  }

  /// Says that the game has put its world back to how it was at `tick`. Later ticks are dropped.
  /// Throws, and changes nothing, if `tick` is outside the window or the world is not as it was.
  void roll_back(Tick tick) { session_.roll_back(tick); }

  [[nodiscard]] Tick tick() const { return session_.writer().tick(); }

  /// Completes the file, as the destructor otherwise does. If the world has changed since the last
  /// `record`, the file is left without its end, and this throws; the destructor only prints that.
  void finish() { session_.finish(); }

 private:
  const detail::WorldOf<Rules>& world_;
  detail::LiveSession session_;
};

}  // namespace lockstep
