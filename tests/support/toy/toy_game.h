#pragma once

// A tiny game for testing the harness, with faults that can be switched on.

#include "core/base/tick.h"
#include "core/contract/game.h"

namespace lockstep {

LOCKSTEP_ENUM(ToyCrash, kill, terminate, exit, exit_at_once, exception, throw_number, leave_helper)

/// Each switch makes the toy behave as another build of it would.
struct ToyBuild {
  bool other_default = false;  ///< `drive.accel` is 2.5, not 2
  bool extra_state = false;    ///< the drivers have one more field
  bool extra_setup = false;    ///< the setup has one more key, with a default
  bool extra_input = false;    ///< the input has one more field
  bool other_script = false;   ///< the scripted player pushes harder
  bool other_name = false;
  Tick fault_at = 0;  ///< at this tick the second car's driver changes its mind
  Tick nan_at = 0;
  Tick crash_at = 0;
  ToyCrash crash_by = ToyCrash::kill;
  bool chatty = false;  ///< it prints to stdout
  Tick hang_at = 0;
  std::uint64_t only_seed = 0;  ///< if not 0, the faults at a tick are in runs of this seed alone
  /// Flooring the pedal right after full brake, eight times, puts the player behind the start.
  bool gearbox_bug = false;
  bool undeclared_state = false;  ///< the cars drift by a counter that is in no section
  bool global_state = false;      ///< the cars start further on in each run of a process
  Tick round_up_at = 0;           ///< at this tick it sets the rounding mode, and leaves it so
  bool own_thread = false;        ///< its program starts a thread before the command line
  bool changes_folder = false;    ///< it enters the root folder as it starts
  bool other_mode = false;        ///< the mode `wait` is called `idle`
  double rate = 60;               ///< ticks a second, as it declares them
  float roll = 0.0F;              ///< if not 0, the second car is observed with a rotation
  LOCKSTEP_FIELDS(other_default, extra_state, extra_setup, extra_input, other_script, other_name,
                  fault_at, nan_at, crash_at, chatty, hang_at, only_seed, gearbox_bug,
                  undeclared_state, crash_by, global_state, round_up_at, own_thread, changes_folder,
                  other_mode, rate, roll)
};

/// Makes the toy game: cars on a straight track, each with a target speed that is redrawn every 2
/// s. The first car is the player's when the setup says `player = true`.
std::unique_ptr<Game> make_toy_game(ToyBuild build = {});

}  // namespace lockstep
