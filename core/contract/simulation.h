#pragma once

#include <functional>
#include <string_view>

#include "core/contract/explanation.h"
#include "core/contract/observation.h"
#include "core/contract/pack.h"
#include "core/contract/scenery.h"
#include "core/contract/sections.h"

namespace lockstep {

using ProfileCallback = std::function<void(std::string_view system)>;

/// One run of a game, at a fixed step. Its future depends on its declared state, its `RunSpec` and
/// its inputs, and on nothing else.
class Simulation {
 public:
  Simulation() = default;
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  virtual ~Simulation() = default;

  /// Advances one tick. `input` is the external input as canonical bytes of the run's `input_type`,
  /// and is empty if there was none. Throws `Error` for malformed bytes.
  virtual void step(ByteView input) = 0;

  /// Adds every part of the state to `sections`.
  virtual void declare_state(Sections& sections) = 0;

  /// Called after the declared state has been replaced, to rebuild derived data. Throws `Error` for
  /// state that no run could have reached.
  virtual void restored() {}

  /// Fills `observation`, which arrives empty.
  virtual void observe(Observation& observation) const = 0;

  [[nodiscard]] virtual Scenery scenery() const { return {}; }

  /// Says why an entity did what it did in the last step. It is called only after a step, never
  /// just after a start or a restore, so it may read what the step left outside the state.
  virtual void explain(EntityId /*entity*/, std::vector<Explanation>& /*lines*/) const {}

  /// Says that what happened since the last mark was the work of `system`, a string literal.
  /// `replay --profile` times the systems, and a divergence names the one in which state first
  /// differs. So state must be safe to read here. It costs a branch when nobody is listening.
  void profile_mark(std::string_view system) const {
    if (profiler_) {
      profiler_(system);
    }
  }
  void set_profiler(ProfileCallback profiler) { profiler_ = std::move(profiler); }

  // The names of release 0.2.0.
  void lap(std::string_view system) const { profile_mark(system); }
  void time_by(ProfileCallback profiler) { set_profiler(std::move(profiler)); }

 private:
  ProfileCallback profiler_;
};

}  // namespace lockstep
