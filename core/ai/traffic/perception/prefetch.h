#pragma once

// On a large level every driver is on other tracks, and would wait for memory at each of them.
// These are always inlined: g++ drops a call to a function that only prefetches.

#include <span>

#include "core/ai/traffic/context.h"

namespace lockstep::traffic {

/// Asks for the first `Bytes` of an object.
template <std::size_t Bytes>
[[gnu::always_inline]] inline void prefetch(const void* object) {
  for (std::size_t offset = 0; offset < Bytes; offset += cache_line) {
    __builtin_prefetch(static_cast<const std::byte*>(object) + offset);
  }
}

/// Asks for what the drivers after `index` will read. Each step needs the one before, so it is
/// their routes for the farthest of them, then the tracks, and for the nearest the tracks' lines.
[[gnu::always_inline]] inline void prefetch_roads(std::span<const Driver> drivers,
                                                  std::size_t index,
                                                  const TrafficContext& context) {
  constexpr std::size_t lead = 3;            // drivers
  constexpr std::size_t fit_in_cache = 200;  // drivers
  constexpr std::size_t near_legs = 4;
  if (drivers.size() <= fit_in_cache || index + 3 * lead >= drivers.size()) {
    return;
  }
  prefetch<sizeof(Driver)>(&drivers[index + 3 * lead]);
  const Route& later = drivers[index + 2 * lead].route;
  for (std::size_t leg = 0; leg < near_legs; ++leg) {
    const TrackId id = later.tracks[std::min(leg, later.tracks.size() - 1)];
    prefetch<2 * cache_line>(&context.tracks[id]);
    context.occupancy.prefetch(id);
  }
  const Route& next = drivers[index + lead].route;
  for (std::size_t leg = 0; leg < near_legs - 1; ++leg) {
    const Track& track = context.tracks[next.tracks[std::min(leg, next.tracks.size() - 1)]];
    const auto* corners = reinterpret_cast<const std::byte*>(track.line.corners().data());
    const std::size_t size = track.line.corners().size_bytes();
    for (const std::size_t offset : {std::size_t{0}, size / 3, 2 * size / 3, size - 1}) {
      __builtin_prefetch(corners + offset);
    }
    __builtin_prefetch(track.bends.data());
    __builtin_prefetch(track.bends.data() + track.bends.size());
  }
}

}  // namespace lockstep::traffic
