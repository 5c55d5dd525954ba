#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/base/tick.h"

namespace lockstep {

enum class RingError : std::uint8_t {
  none,
  out_of_memory,
  game_error,      ///< the game's own code threw, or the options or the tuning are invalid
  not_a_number,    ///< the tick is kept all the same
  tick_too_large,  ///< the tick has a hash, and its state is not kept
  bad_rollback,    ///< the tick is unknown, or the state is not the one that it had
  state_changed,   ///< the state changed between two steps, or a tick was skipped
  save_refused,    ///< the ring is empty, or too many saves are under way
  write_failed,
};

/// What went wrong with a ring. It owns no memory, so it can report that there is none.
class RingStatus {
 public:
  RingStatus() = default;

  /// A long message is cut.
  RingStatus(RingError error, Tick tick, std::string_view message) noexcept
      : error_(error), tick_(tick) {
    message.copy(message_.data(), message_.size() - 1);
  }

  /// Describes the exception that is being handled. It is of the kind `otherwise` unless memory ran
  /// out.
  static RingStatus of_exception(RingError otherwise, Tick tick) noexcept;

  [[nodiscard]] bool ok() const noexcept { return error_ == RingError::none; }
  [[nodiscard]] RingError error() const noexcept { return error_; }
  [[nodiscard]] Tick tick() const noexcept { return tick_; }
  [[nodiscard]] const char* message() const noexcept { return message_.data(); }

 private:
  RingError error_ = RingError::none;
  Tick tick_ = 0;
  std::array<char, 512> message_{};
};

}  // namespace lockstep
