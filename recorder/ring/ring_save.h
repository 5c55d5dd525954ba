#pragma once

// Turns a copy of a ring into a recording, away from the game's thread.

#include <atomic>
#include <memory>
#include <optional>

#include "recorder/live/worker.h"
#include "recorder/output_file.h"
#include "recorder/recording.h"
#include "recorder/ring/ring_status.h"
#include "recorder/ring/tick_ring.h"

namespace lockstep {

/// The result of saving a ring. Dropping it neither waits for the save nor cancels it, and it may
/// outlive the ring.
class RingSave {
 public:
  /// Whether the save has ended, well or not. It never waits.
  [[nodiscard]] bool is_done() const noexcept { return !job_ || job_->is_done; }

  /// Waits for the end, and returns how it went.
  [[nodiscard]] RingStatus wait() const noexcept;

  /// Waits for the end, and returns the recording of a save to memory; no bytes if it failed. They
  /// live as long as this object.
  [[nodiscard]] ByteView bytes() const& noexcept;
  ByteView bytes() const&& = delete;

 private:
  friend class RingSaver;

  struct Job {
    std::atomic<bool> is_done = false;  ///< until then, the rest is the worker's
    RingStatus status;
    Bytes recording;
  };

  std::shared_ptr<Job> job_;  ///< null if the save did not start
  RingStatus refusal_;
};

/// Runs the saves of one ring, in order. Its destructor waits for them.
class RingSaver {
 public:
  /// Each holds a copy of the ring until it is done.
  static constexpr std::size_t max_saves = 4;

  /// Returns a save that ended before it began.
  static RingSave refused(const RingStatus& cause) noexcept;

  /// Copies the ticks and hands them to the worker. With no destination it saves to memory.
  /// `newest` is the tick that the game is at.
  RingSave start(const std::shared_ptr<const Header>& header, const TickRing& ring, Tick newest,
                 const Destination* destination) noexcept;

  /// Returns the failure of a save that has ended since the last call, if there is one.
  std::optional<RingStatus> take_failure() noexcept;

 private:
  std::array<std::shared_ptr<RingSave::Job>, max_saves> jobs_;
  std::optional<Worker> worker_;  ///< started by the first save
};

}  // namespace lockstep
