#include "core/ai/traffic/routing/route_choice.h"

#include <algorithm>
#include <span>
#include <tuple>

#include "core/base/place_key.h"

namespace lockstep::traffic {
namespace {

constexpr int max_search_turns = 5;  // how far ahead to search for a lane to wait on

/// How little a driver likes an exit. The earlier members weigh more.
struct ExitRank {
  bool barred = true;
  bool leaves_level = false;
  bool too_wide = false;
  bool laps = false;    ///< it would go right round a roundabout, or a ring of close junctions
  int extra_turns = 0;  ///< that its passage has beyond the longest wanted
  bool avoided = false;
  float miss = 0.0F;  ///< m from the place that it heads for, or else a draw

  bool operator==(const ExitRank&) const = default;
  bool operator<(const ExitRank& other) const { return members() < other.members(); }

 private:
  [[nodiscard]] std::tuple<bool, bool, bool, bool, int, bool, float> members() const {
    return {barred, leaves_level, too_wide, laps, extra_turns, avoided, miss};
  }
};

/// Returns whether `turn` and at most `more` further turns lead to a lane that the vehicle can wait
/// on, without the turn `avoided`.
bool leads_to_room(TrackId turn, int more, const Tracks& tracks, const RouteQuery& query,
                   std::optional<TrackId> avoided = {}) {
  if (!tracks[turn].open[query.size] || turn == avoided) {
    return false;
  }
  const Track& lane = tracks[tracks[turn].next[0]];
  return can_wait_on(lane, query.room) || lane.outbound ||
         (more > 0 && std::any_of(lane.next.begin(), lane.next.end(), [&](TrackId next) {
            return leads_to_room(next, more - 1, tracks, query, avoided);
          }));
}

/// The choice at the end of a route.
class ExitChoice {
 public:
  /// The choice at the stop line of `leg`.
  ExitChoice(const Route& route, std::size_t leg, const World& world, const RouteQuery& query)
      : world_(world),
        tracks_(world.tracks),
        query_(query),
        driven_(route.tracks.begin(), leg + 1),
        rest_(route_past(route, tracks_, leg)),
        heads_toward_(query.toward.has_value()) {
    int without_room = 0;
    for (std::size_t lane = leg; lane >= 2 && !can_wait_on(tracks_[route.tracks[lane]], query.room);
         lane -= 2) {
      ++without_room;
    }
    spare_turns_ = std::max(query.longest_passage - 1 - without_room, 0);
    for (std::size_t each = 1; each <= leg; ++each) {
      const Track& lane = tracks_[route.tracks[each]];
      heads_toward_ = heads_toward_ && (lane.is_turn || world.plan.roads[lane.road].roundabout);
    }
  }

  /// Returns the best open turn out of the route's own lane.
  [[nodiscard]] std::optional<TrackId> best_turn() const {
    const Track& lane = tracks_[rest_.tracks[0]];
    std::optional<TrackId> best;
    ExitRank best_rank;
    for (const TrackId turn : lane.next) {
      if (!tracks_[turn].open[query_.size]) {
        continue;
      }
      const ExitRank rank = rank_of(turn);
      if (!best || rank < best_rank ||
          (rank == best_rank && lane_rank_of(turn) < lane_rank_of(*best))) {
        best = turn;
        best_rank = rank;
      }
    }
    return best;
  }

  [[nodiscard]] std::uint32_t lanes_with_best_exit() const {
    const Track& own = tracks_[rest_.tracks[0]];
    const Track* kerb = &own - own.from_kerb;
    std::uint32_t lanes = 0;
    ExitRank best;
    for (std::uint32_t lane = 0; lane < own.abreast; ++lane) {
      for (const TrackId turn : kerb[lane].next) {
        if (!tracks_[turn].open[query_.size]) {
          continue;
        }
        const ExitRank rank = rank_of(turn);
        if (lanes == 0 || rank < best) {
          best = rank;
          lanes = 0;
        }
        lanes |= rank == best ? 1U << lane : 0U;
      }
    }
    return lanes;
  }

 private:
  [[nodiscard]] ExitRank rank_of(TrackId id) const {
    const Track& turn = tracks_[id];
    const Track& out = tracks_[turn.next[0]];
    const Track& kerb = *(&out - out.from_kerb);
    ExitRank rank{.barred = is_barred(turn, rest_.came_from), .avoided = id == query_.avoided};
    if (heads_toward_) {
      rank.miss = distance(kerb.line.nearest(*query_.toward).at, *query_.toward);
      return rank;
    }
    rank.leaves_level = out.outbound && !query_.may_leave;
    rank.laps = std::any_of(driven_.begin(), driven_.end(),
                            [&](TrackId each) {
                              return !tracks_[each].is_turn && tracks_[each].road == out.road;
                            }) &&
                (world_.plan.roads[out.road].roundabout || !can_wait_on(out, query_.room));
    rank.too_wide = query_.keeps_straight && turn.wide;
    // A car claims a whole passage at once, so one that wandered among close junctions would block
    // them all.
    while (spare_turns_ + rank.extra_turns <= max_search_turns &&
           !leads_to_room(id, spare_turns_ + rank.extra_turns, tracks_, query_)) {
      ++rank.extra_turns;
    }
    rank.avoided = query_.avoided && !leads_to_room(id, spare_turns_ + rank.extra_turns, tracks_,
                                                    query_, query_.avoided);
    rank.miss = query_.dice.keyed(rest_.turns_taken).keyed(key_of(kerb.line.front().at)).uniform() /
                lerp(tracks_[turn.from].limit, out.limit, query_.main_roads);
    return rank;
  }

  /// Ranks the turns into the lanes of one exit. A driver keeps its lane when it goes straight on,
  /// unless it could not change lane later for its next exit.
  [[nodiscard]] std::tuple<int, bool, int> lane_rank_of(TrackId id) const {
    const Track& turn = tracks_[id];
    const Track& out = tracks_[turn.next[0]];
    if (query_.keeps_to_kerb) {
      return {out.from_kerb, false, 0};
    }
    Route onward = rest_;
    take_turn(onward, tracks_, id);
    RouteQuery later = query_;
    later.toward = heads_toward_ ? query_.toward : std::nullopt;
    const std::uint32_t wanted = ExitChoice(onward, 2, world_, later).lanes_with_best_exit();
    const int drift = turn.straight ? std::abs(out.from_kerb - tracks_[turn.from].from_kerb) : 0;
    return {out.length() >= query_.lane_change ? drift : 0, (wanted >> out.from_kerb & 1U) == 0,
            turn.straight ? drift : out.from_kerb};
  }

  const World& world_;
  const Tracks& tracks_;
  const RouteQuery& query_;
  std::span<const TrackId> driven_;
  Route rest_;
  bool heads_toward_;
  int spare_turns_ = 0;
};

}  // namespace

bool is_barred(const Track& turn, std::optional<TrackId> came_from) {
  return came_from &&
         std::count(turn.barred_after.begin(), turn.barred_after.end(), *came_from) > 0;
}

[[gnu::noinline]] void extend_route(Route& route, const World& world, const RouteQuery& query) {
  const Tracks& tracks = world.tracks;
  while (route.tracks.size() + 2 <= Route::max_legs) {
    const Track& last = tracks[route.tracks.back()];
    if (distance_to_leg(route, tracks, route.tracks.size()) >= query.ahead &&
        can_wait_on(last, query.room) && route.cleared + 1U < route.tracks.size()) {
      return;
    }
    const std::optional<TrackId> turn =
        ExitChoice(route, route.tracks.size() - 1, world, query).best_turn();
    if (!turn) {
      return;
    }
    take_turn(route, tracks, *turn);
  }
}

[[gnu::noinline]] std::uint32_t lanes_for_exit(const Route& route, std::size_t leg,
                                               const World& world, const RouteQuery& query) {
  return ExitChoice(route, leg, world, query).lanes_with_best_exit();
}

}  // namespace lockstep::traffic
