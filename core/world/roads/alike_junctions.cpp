#include "core/world/roads/alike_junctions.h"

#include <map>

#include "core/world/roads/sweep.h"

namespace lockstep {
namespace {

constexpr std::size_t max_models = 64;  // with one number of tracks, which bounds the search
constexpr std::size_t max_tracks_at_a_site = 256;  // a denser junction is taken to be unique

bool is_shifted(const Track& a, const Track& b, Vec2 shift) {
  return a.is_turn == b.is_turn && a.profile.start == b.profile.start &&
         a.profile.middle == b.profile.middle && a.profile.end == b.profile.end &&
         std::abs(a.profile.ramp - b.profile.ramp) <= sweep_tolerance &&
         std::ranges::equal(a.line.corners(), b.line.corners(),
                            [&](const LinePoint& own, const LinePoint& other) {
                              return within(own.at + shift, other.at, sweep_tolerance);
                            });
}

}  // namespace

AlikeJunctions::AlikeJunctions(const Tracks& tracks, const RoadTuning& tuning)
    : lanes_(tracks, [](const Track& track) { return !track.is_turn; }) {
  std::vector<Bounds> boxes;
  for (const Track& turn : tracks.turns()) {
    sites_.resize(std::max<std::size_t>(sites_.size(), turn.junction + 1));
    boxes.resize(sites_.size());
    sites_[turn.junction].tracks.push_back(tracks.id_of(turn));
    boxes[turn.junction].include(turn.bounds);
  }
  std::map<std::size_t, std::vector<std::uint32_t>> models_by_size;
  for (std::uint32_t junction = 0; junction < sites_.size(); ++junction) {
    Site& site = sites_[junction];
    site.model = junction;
    if (site.tracks.empty()) {
      continue;
    }
    site.origin = tracks[site.tracks[0]].line.front().at;
    lanes_.query_large(boxes[junction].grown(sweep_reach(tuning)),
                       [&](const TrackSegment& segment) { site.tracks.push_back(segment.track); });
    std::ranges::sort(site.tracks);
    site.tracks.erase(std::unique(site.tracks.begin(), site.tracks.end()), site.tracks.end());
    if (site.tracks.size() > max_tracks_at_a_site) {
      site.tracks = {};
      continue;
    }
    std::vector<std::uint32_t>& models = models_by_size[site.tracks.size()];
    const auto found = std::ranges::find_if(
        models, [&](std::uint32_t model) { return are_alike(sites_[model], site, tracks); });
    if (found != models.end()) {
      site.model = *found;
    } else if (models.size() < max_models) {
      models.push_back(junction);
    }
  }
}

bool AlikeJunctions::are_alike(const Site& a, const Site& b, const Tracks& tracks) {
  return std::ranges::equal(a.tracks, b.tracks, [&](TrackId first, TrackId second) {
    const Track& own = tracks[first];
    const Track& other = tracks[second];
    return is_shifted(own, other, b.origin - a.origin) &&
           (!own.is_turn || (a.place_of(own.from) == b.place_of(other.from) &&
                             a.place_of(own.next[0]) == b.place_of(other.next[0])));
  });
}

}  // namespace lockstep
