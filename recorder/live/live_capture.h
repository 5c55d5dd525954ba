#pragma once

// Records a game that runs its own loop and owns its world.

#include "core/contract/game_of.h"
#include "recorder/capture.h"

namespace lockstep {
namespace detail {

/// The part of `LiveCapture` that knows none of the game's types.
class LiveSession {
 public:
  /// `view` shows the game's world, and its `step` does nothing.
  LiveSession(const Game& game, const RunSpec& spec, std::unique_ptr<Simulation> view,
              Destination destination);
  LiveSession(const LiveSession&) = delete;
  LiveSession& operator=(const LiveSession&) = delete;
  ~LiveSession();

  void record(ByteView input);
  void finish();

 private:
  OutputFile file_;
  Capture capture_;
  bool is_open_ = true;
};

/// Returns the numbers of `used` that differ from `defaults`. Throws for one out of its range.
TuningOverrides overrides_between(const std::vector<TuningEntry>& defaults,
                                  const std::vector<TuningEntry>& used);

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
/// The file is usable at any time: a crash loses less than a second of it. Every function but the
/// destructor throws `Error` when a write fails.
template <class Rules>
class LiveCapture {
 public:
  /// Records tick 0. `world` outlives the capture, and is as `Rules::start` would return it for the
  /// same seed, setup and tuning.
  LiveCapture(detail::WorldOf<Rules>& world, Destination destination, std::uint64_t seed,
              const detail::SetupOf<Rules>& setup = {}, const detail::TuningOf<Rules>& tuning = {})
      : session_(GameOf<Rules>{}, spec_of(seed, setup, tuning), std::make_unique<View>(world),
                 std::move(destination)) {}

  /// Records the tick that the game has just run with `input`. Throws `StepError` for a NaN in the
  /// state, which ends the recording at the tick before.
  void record(const typename Rules::Input& input) { session_.record(detail::input_bytes(input)); }

  /// Completes the file, as the destructor otherwise does. If the world has changed since the last
  /// `record`, the file is left without its end, and this throws; the destructor only prints that.
  void finish() { session_.finish(); }

 private:
  class View final : public detail::WorldView<Rules> {
   public:
    using detail::WorldView<Rules>::WorldView;
    void step(ByteView /*input*/) override {}  // the game has done it
  };

  static RunSpec spec_of(std::uint64_t seed, const detail::SetupOf<Rules>& setup,
                         const detail::TuningOf<Rules>& tuning) {
    return {seed, to_document(setup), type_of<typename Rules::Input>(),
            detail::overrides_between(GameOf<Rules>{}.tuning({}), list_tuning(tuning))};
  }

  detail::LiveSession session_;
};

}  // namespace lockstep
