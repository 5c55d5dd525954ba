#pragma once

// Recognises junctions of one shape. A grid or a kit of road pieces repeats a few shapes many
// times, and what follows from the shape alone is then worked out once.

#include <cstdint>
#include <vector>

#include "core/world/roads/road_tuning.h"
#include "core/world/roads/track_index.h"

namespace lockstep {

/// Two junctions are alike if their turns, and all the lanes that a turning vehicle could reach,
/// are the same but for a shift. The first of each shape is the model of all, itself included.
class AlikeJunctions {
 public:
  AlikeJunctions(const Tracks& tracks, const RoadTuning& tuning);

  [[nodiscard]] const TrackIndex& lanes() const { return lanes_; }

  [[nodiscard]] std::uint32_t model_of(std::uint32_t junction) const {
    return sites_[junction].model;
  }

  /// Returns the shift from a junction's model to it.
  [[nodiscard]] Vec2 shift_of(std::uint32_t junction) const {
    return sites_[junction].origin - sites_[model_of(junction)].origin;
  }

  /// Returns what a track at the junction `from` corresponds to at `to`, which is alike.
  [[nodiscard]] TrackId twin_of(TrackId track, std::uint32_t from, std::uint32_t to) const {
    return sites_[to].tracks[sites_[from].place_of(track)];
  }

 private:
  struct Site {
    std::vector<TrackId> tracks;  ///< its turns and the lanes near it, by id
    Vec2 origin;
    std::uint32_t model = 0;

    [[nodiscard]] std::size_t place_of(TrackId track) const {
      return std::ranges::lower_bound(tracks, track) - tracks.begin();
    }
  };

  [[nodiscard]] static bool are_alike(const Site& a, const Site& b, const Tracks& tracks);

  TrackIndex lanes_;
  std::vector<Site> sites_;  ///< by junction
};

}  // namespace lockstep
