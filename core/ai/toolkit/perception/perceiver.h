#pragma once

// Perception, the same for every brain: looking, choosing whom to watch, listening, feeling hits
// and forgetting. A brain supplies its numbers and whom it cares about, and decides how to react.

#include "core/ai/toolkit/perception/noise_history.h"
#include "core/ai/toolkit/perception/senses.h"
#include "core/base/inline_vector.h"

namespace lockstep {

/// The numbers of one character's senses.
struct SenseProfile {
  ViewCone sight;        ///< in which it notices somebody
  ViewCone focus;        ///< in which it keeps sight of the one that it watches
  float hearing = 0.0F;  ///< m that the loudest ordinary sound carries
  float gunfire = 0.0F;  ///< m that a shot or a blast carries
  Tick memory = 0;       ///< the age at which a sighting is forgotten
};

/// The nearest first, and then the lowest id.
using Sightings = InlineVector<Sighting, 16>;

/// Collects the nearest visible characters among those that it is offered. It casts no ray at one
/// that is too far to make the list.
class Scan {
 public:
  Scan(const Sim& sim, const Character& observer, ViewCone cone, std::size_t max_seen)
      : sim_(sim),
        observer_(observer),
        here_(sim.pose_of(observer.id)->position),
        cone_(cone),
        max_seen_(max_seen) {}

  /// Offers the living characters of a list for which `wanted` holds. `id_of` gives an item's id.
  template <class Items, class IdOf, class Wanted>
  Scan& among(const Items& items, IdOf&& id_of, Wanted&& wanted) {
    for (const auto& item : items) {
      const Character* other = sim_.character(std::invoke(id_of, item));
      if (other != nullptr && !other->is_dead() && std::invoke(wanted, *other)) {
        offer(*other);
      }
    }
    return *this;
  }

  /// Offers everybody on foot in range, standing or lying, for whom `wanted` holds.
  template <class Wanted>
  Scan& on_foot(Wanted&& wanted) {
    sim_.on_foot_near(bounds_around(here_, cone_.range), [&](const Character& other) {
      if (wanted(other)) {
        offer(other);
      }
    });
    return *this;
  }

  [[nodiscard]] Sightings seen() const { return seen_; }
  [[nodiscard]] std::optional<Sighting> nearest() const {
    return seen_.empty() ? std::nullopt : std::optional(seen_[0]);
  }

 private:
  void offer(const Character& other);

  const Sim& sim_;
  const Character& observer_;
  Vec2 here_;
  ViewCone cone_;
  std::size_t max_seen_;
  Sightings seen_;
};

/// A hit on a character or on its vehicle.
struct FeltHit {
  Cause cause{};
  std::optional<Sighting> by;  ///< whoever dealt it, unless they are gone or indoors
};

/// A sighting that has just been forgotten.
struct Forgotten {
  Sighting last;
  bool is_stale = false;  ///< it grew too old; otherwise its subject no longer matters
};

/// One character's senses in one tick. The character must not be indoors.
class Perceiver {
 public:
  Perceiver(const Sim& sim, const Character& body, const SenseProfile& profile)
      : sim_(sim), body_(body), profile_(profile) {}

  /// Starts a scan of its view cone, or of another, for the `max_seen` nearest.
  [[nodiscard]] Scan scan(std::size_t max_seen = 1) const {
    return {sim_, body_, profile_.sight, max_seen};
  }
  [[nodiscard]] Scan scan(ViewCone cone) const { return {sim_, body_, cone, 1}; }

  /// Returns a fresh sighting of the one that it watches, if that one is still in its focus.
  [[nodiscard]] std::optional<Sighting> track(EntityId watched) const;

  /// Stays with `watched` while it can, and otherwise picks the nearest candidate in view. The
  /// other arguments are those of `Scan::among`.
  template <class Items, class IdOf, class Wanted>
  [[nodiscard]] std::optional<Sighting> look(EntityId watched, const Items& items, IdOf&& id_of,
                                             Wanted&& wanted) const {
    const std::optional<Sighting> kept = track(watched);
    return kept ? kept : scan().among(items, id_of, wanted).nearest();
  }

  /// Returns the source of the last step's last audible shot or blast.
  [[nodiscard]] std::optional<Sighting> hear_gunfire() const {
    return source_of(last_heard(sim_, body_, profile_.gunfire, &Sound::is_shot_or_blast));
  }

  /// Returns the source of the last step's last audible sound for which `minds` holds.
  template <class Minds>
  [[nodiscard]] std::optional<Sighting> hear(Minds&& minds) const {
    return source_of(last_heard(sim_, body_, profile_.hearing, minds));
  }

  /// The same for all sounds since a tick, for a brain that was not listening.
  template <class Minds>
  [[nodiscard]] std::optional<Sighting> hear_since(Tick since, const NoiseHistory& history,
                                                   Minds&& minds) const {
    return source_of(history.newest_heard(sim_, body_, profile_.hearing, since, minds));
  }

  /// Returns the last step's final hit on it.
  [[nodiscard]] std::optional<FeltHit> feel() const;

  /// Returns the shooter of the last step's last shot that passed within `reach` of it, among those
  /// for whose shooter `minds` holds.
  [[nodiscard]] std::optional<Sighting> feel_near_miss(
      float reach, const std::function<bool(EntityId)>& minds) const;

  /// Clears a sighting that is too old, or for whose subject `matters` no longer holds, or whose
  /// subject has left the world. Returns what it cleared.
  template <class Matters>
  std::optional<Forgotten> forget(std::optional<Sighting>& memory, Matters&& matters) const {
    if (!memory) {
      return std::nullopt;
    }
    const Character* subject = sim_.character(memory->who);
    const bool is_stale = sim_.tick() - memory->when >= profile_.memory;
    if (!is_stale && subject != nullptr && matters(*subject)) {
      return std::nullopt;
    }
    return Forgotten{*std::exchange(memory, std::nullopt), is_stale};
  }

 private:
  [[nodiscard]] std::optional<Sighting> source_of(const Sound* sound) const;

  const Sim& sim_;
  const Character& body_;
  SenseProfile profile_;
};

/// A filter for scans and memories that lets everybody through.
inline bool anybody(const Character& /*other*/) { return true; }

}  // namespace lockstep
