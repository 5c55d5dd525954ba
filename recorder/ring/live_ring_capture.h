#pragma once

#include "recorder/live/live_rules.h"
#include "recorder/ring/ring_recorder.h"

namespace lockstep {

/// Keeps the last ticks of a world that the game steps itself. `Rules` are static rules, as
/// `GameOf` takes them.
///
///     LiveRingCapture<Rules> ring(world, {.ticks = 600}, seed);
///     while (playing) {
///       world.tick(input);
///       ring.record(input);
///       if (peer_disagrees(ring.tick(), ring.hash())) ring.save({"desync.replay"});
///     }
template <class Rules>
class LiveRingCapture final : public RingRecorder {
 public:
  using Input = typename Rules::Input;

  /// Records the first tick. `world` outlives the ring, and was started with the same seed, setup
  /// and tuning. With `Rules::tick_of`, the world says which tick it is at.
  LiveRingCapture(detail::WorldOf<Rules>& world, const RingOptions& options, std::uint64_t seed,
                  const detail::SetupOf<Rules>& setup = {},
                  const detail::TuningOf<Rules>& tuning = {}) noexcept
      : RingRecorder(options), view_(world) {
    attempt(RingError::game_error, [&] {
      move_to(detail::tick_of<Rules>(world).value_or(tick()));
      no_input_ = pack(detail::Access::make<Input>(0));
      start(GameOf<Rules>{}, detail::spec_of<Rules>(seed, setup, tuning), view_, options);
      return true;
    });
  }

  /// Records the tick that the game has just run with `input`. With `Rules::tick_of`, a tick that
  /// is recorded again replaces its earlier self and all after it.
  bool record(const Input& input) noexcept {
    const Tick next = tick() + 1;
    return attempt(RingError::game_error, [&] {
      const Tick at = detail::tick_of<Rules>(view_.world()).value_or(next);
      move_to(at);
      const ByteView bytes = pack_into(input_, input).bytes;
      return record_tick(at, std::ranges::equal(bytes, no_input_) ? ByteView{} : bytes) &&
             (at <= next || fail({RingError::state_changed, at,
                                  "ticks before this one were skipped, so the ring begins anew"}));
    });
  }

 private:
  detail::LiveView<Rules> view_;
  Bytes no_input_;  ///< the default input, which is stored as no bytes
  Bytes input_;
};

}  // namespace lockstep
