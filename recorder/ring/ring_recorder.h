#pragma once

// What `RingCapture` and `LiveRingCapture` share.

#include <filesystem>

#include "recorder/ring/nan_history.h"
#include "recorder/ring/packed_tick.h"
#include "recorder/ring/ring_save.h"

namespace lockstep {

struct RingOptions {
  Tick ticks = 600;                            ///< the most that are kept
  std::size_t bytes = std::size_t{32} << 20U;  ///< the most that their state may take
  Tick first_tick = 0;                         ///< where the game stands, as after a late join
  /// Makes `RingCapture::step` hash the state before each step too, to find a change between steps.
  bool detect_rewinds = true;
};

/// A black box: the input, the hash and the whole state of the last ticks. Nothing here throws. A
/// function that returns false has set `status`, and the game can go on. Call it from one thread at
/// a time. The destructor waits for saves that are under way.
class RingRecorder {
 public:
  RingRecorder(const RingRecorder&) = delete;
  RingRecorder& operator=(const RingRecorder&) = delete;

  /// Returns the newest tick.
  [[nodiscard]] Tick tick() const noexcept { return tick_; }

  /// Returns the oldest tick that a save would hold, or nothing if it would hold none.
  [[nodiscard]] std::optional<Tick> oldest_tick() const noexcept;

  /// Returns a hash of the state and the observation, for peers to compare. The last
  /// `RingOptions::ticks` ticks have one, even those whose state no longer fits.
  [[nodiscard]] std::optional<std::uint64_t> hash(Tick at) const noexcept;
  [[nodiscard]] std::optional<std::uint64_t> hash() const noexcept { return hash(tick_); }

  /// Says that the game has put its state back to how it was at `target`. Later ticks are dropped,
  /// even if this reports that the state is not as it was.
  bool roll_back(Tick target) noexcept;

  /// Copies the ring. Another thread then compresses the copy and writes it as a recording.
  RingSave save(const Destination& destination) noexcept { return start_save(&destination); }
  RingSave save_to_memory() noexcept { return start_save(nullptr); }

  /// Returns the latest failure, that of a save included. It stays until `clear_status`.
  [[nodiscard]] const RingStatus& status() noexcept;
  void clear_status() noexcept;

 protected:
  explicit RingRecorder(const RingOptions& options) noexcept : tick_(options.first_tick) {}
  ~RingRecorder() = default;

  /// Takes the ring's memory and records the first tick. If it throws, the ring stays off.
  void start(const Game& game, const RunSpec& spec, Simulation& simulation,
             const RingOptions& options);

  /// Records the state as that of `at`, in place of that tick and all later ones.
  bool record_tick(Tick at, ByteView input) noexcept;

  /// Returns false if the state is no longer that of the newest tick. If it is that of an earlier
  /// one, this rolls back to it.
  bool check_unchanged() noexcept;

  /// Returns the state of a tick that is stored. Throws `Error` for any other.
  [[nodiscard]] Snapshot snapshot_at(Tick at) const;

  /// Runs `action`, and reports what it throws.
  template <class Action>
  bool attempt(RingError error, Action&& action) noexcept {
    try {
      return action();
    } catch (...) {
      return fail(RingStatus::of_exception(error, tick_));
    }
  }

  bool fail(const RingStatus& failure) noexcept;

  /// Makes `at` the newest tick, before it is recorded. A tick that fails is still counted.
  void move_to(Tick at) noexcept;

 private:
  struct Parts {
    std::shared_ptr<const Header> header;
    TickPacker packer;
    TickRing ring;
  };

  void collect_saves() noexcept;
  RingSave start_save(const Destination* destination) noexcept;

  Tick tick_;
  RingStatus status_;
  RingStatus start_failure_;    ///< why the ring is off
  std::optional<Parts> parts_;  ///< none if the ring is off
  NanHistory nans_;
  RingSaver saver_;
};

}  // namespace lockstep
