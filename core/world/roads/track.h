#pragma once

// The lane graph that traffic drives on: lanes, the turns between them, and the turns' conflicts.

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/ids.h"
#include "core/base/polyline.h"
#include "core/world/level/level.h"

namespace lockstep {

enum class TrackId : std::uint32_t {};

/// Roads are built for two sizes of vehicle: cars and vans, and everything longer.
LOCKSTEP_ENUM(VehicleSize, car, bus)

template <class T>
struct BySize {
  T car{};
  T bus{};

  constexpr T& operator[](VehicleSize size) { return size == VehicleSize::car ? car : bus; }
  constexpr const T& operator[](VehicleSize size) const {
    return size == VehicleSize::car ? car : bus;
  }
};

/// The vertical clearance that a vehicle needs, in metres. Anything farther above or below misses
/// it.
inline constexpr float headroom = 3.5F;

/// A track's height along its length: from `start` up to `middle` over `ramp` metres, and down
/// to `end` likewise.
struct HeightProfile {
  float start = 0.0F;
  float middle = 0.0F;
  float end = 0.0F;
  float ramp = 1.0F;
};

struct Bend {
  float along = 0.0F;   ///< m
  float radius = 0.0F;  ///< m
};

/// Which of two conflicting turns has right of way, where no light decides. Between `equal` turns
/// it is first come, first served.
enum class Precedence : std::uint8_t { equal, prevails, yields };

/// The movements that need a gap in the traffic that has priority. A `far_turn` crosses the
/// oncoming lanes, and a `major_turn` is one from the major road.
enum class Movement : std::uint8_t { major_turn, kerb_turn, across, far_turn, roundabout, ramp };

/// Another turn whose swept path overlaps this turn's.
struct Conflict {
  TrackId other{};
  VehicleSize size = VehicleSize::car;  ///< of the vehicle on `other`
  Precedence precedence = Precedence::equal;
  bool merges = false;    ///< both lead into one lane, and following the other vehicle is enough
  float clear_at = 0.0F;  ///< m along `other`: once its rear is past this, it is out of the way
  float enter_at = 0.0F;  ///< m along this turn up to which a vehicle's front is out of its way
};

/// Why a lane is closed to cars. A `trap` leads only to closed lanes, or into a small circuit.
enum class Closure : std::uint8_t { trap, undrivable, overlap, short_dead_end, no_turn };

/// A stretch of one lane.
struct LanePart {
  TrackId lane{};
  Interval along;
};

inline constexpr std::size_t cache_line = 64;  ///< bytes

/// A line that vehicles follow: a lane of a road, or a turn that connects two lanes through a
/// junction. A route alternates between the two. The fields that every driver reads come
/// first, and fill two cache lines.
struct alignas(cache_line) Track {
  Polyline line;
  float limit = 0.0F;          ///< m/s
  float tightest = float_max;  ///< m, the smallest radius of its bends
  std::uint32_t junction = 0;  ///< the one that a turn crosses, or that a lane ends at
  /// On a lane, the stretch where a vehicle can wait without blocking a turn; it ends at the stop
  /// line. On a turn, the stretch that a vehicle must claim: from the stop line before it (negative
  /// if that is set back) to the point where the next lane is clear.
  Interval stretch;
  std::optional<std::uint32_t> light;  ///< at a lane's stop line
  bool is_turn = false;
  BySize<bool> open{true, true};  ///< whether traffic of that size uses it
  std::uint8_t abreast = 1;  ///< a lane's fellows and itself; their ids run from the kerb outward
  std::vector<Bend> bends;
  std::vector<TrackId> next;   ///< a lane's turns; the one lane that a turn leads to
  TrackId from{};              ///< the lane that a turn leaves
  std::uint32_t road = 0;      ///< of a lane
  std::uint8_t from_kerb = 0;  ///< of a lane: 0 is the one by the kerb
  bool stop_sign = false;      ///< at a lane's stop line
  bool outbound = false;       ///< every way on from this lane ends at the edge of the level
  bool straight = false;       ///< of a turn
  bool prevails = false;       ///< over some turn that conflicts with it
  bool yields = false;         ///< to some
  HeightProfile profile;
  Bounds bounds;  ///< of its line

  // Lanes only.
  std::uint32_t from_junction = 0;
  bool at_edge = false;             ///< it ends at the edge of the level, so it needs no turn
  Closure closure = Closure::trap;  ///< meaningful only if it is closed to cars

  // Turns only.
  Movement movement = Movement::across;
  /// A bus could go straight on instead, so no stop line is set back for its sweep here. It has to
  /// wait until the lanes in `swept` are clear, and keep them until its rear is past `swept_until`.
  bool wide = false;
  float swept_until = 0.0F;  ///< m
  std::vector<LanePart> swept;
  /// A vehicle that came to `from` off one of these lanes may not take it.
  std::vector<TrackId> barred_after;
  BySize<std::vector<Conflict>> conflicts;  ///< by the size of the vehicle on this turn
  BySize<std::vector<Conflict>> siblings;   ///< the same, for the other turns out of its lane

  [[nodiscard]] float length() const { return line.length(); }

  [[nodiscard]] bool leaves_the_ground() const {
    return profile.start != 0.0F || profile.middle != 0.0F || profile.end != 0.0F;
  }

  /// Returns how far along a turn a vehicle's rear must get before it is out of everybody's way.
  [[nodiscard]] float claimed_until(VehicleSize size) const {
    return size == VehicleSize::bus ? swept_until : stretch.to;
  }

  [[nodiscard]] float height_at(float along) const {
    const float to_end = length() - along;
    const float nearer_end = along < to_end ? profile.start : profile.end;
    return lerp(nearer_end, profile.middle, clamp(min(along, to_end) / profile.ramp, 0.0F, 1.0F));
  }
};

/// All tracks of a level: the lanes first, then the turns.
struct Tracks {
  std::vector<Track> all;
  std::uint32_t lane_count = 0;

  Track& operator[](TrackId id) { return all[index_of(id)]; }
  const Track& operator[](TrackId id) const { return all[index_of(id)]; }

  [[nodiscard]] std::span<Track> lanes() { return std::span(all).first(lane_count); }
  [[nodiscard]] std::span<const Track> lanes() const { return std::span(all).first(lane_count); }
  [[nodiscard]] std::span<Track> turns() { return std::span(all).subspan(lane_count); }
  [[nodiscard]] std::span<const Track> turns() const { return std::span(all).subspan(lane_count); }

  [[nodiscard]] TrackId id_of(const Track& track) const {
    return static_cast<TrackId>(&track - all.data());
  }
};

}  // namespace lockstep
