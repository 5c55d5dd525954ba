#pragma once

// The tuning of the traffic.

#include <cstdint>

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep::traffic {

/// How a traffic driver chooses its speed and its line.
struct DriverTuning {
  Tunable<float> max_accel{2.5F, 0.05F, 10.0F};        ///< m/s²
  Tunable<float> long_accel{1.5F, 0.05F, 10.0F};       ///< m/s², at most, in a bus or a truck
  Tunable<float> long_vehicle{7.0F, 2.0F, 25.0F};      ///< m: anything longer is one of those
  Tunable<float> min_gap{2.5F, 0.5F, 10.0F};           ///< m, bumper to bumper at rest
  Tunable<float> time_gap{0.9F, 0.1F, 5.0F};           ///< s
  Tunable<float> comfort_brake{4.0F, 0.5F, 10.0F};     ///< m/s²
  Tunable<float> emergency_brake{8.0F, 1.0F, 20.0F};   ///< m/s²
  Tunable<float> max_jerk{8.0F, 0.5F, 200.0F};         ///< m/s³
  Tunable<float> emergency_jerk{40.0F, 1.0F, 400.0F};  ///< m/s³, into braking past the comfortable
  Tunable<float> bend_accel{4.0F, 0.5F, 12.0F};        ///< m/s², sideways
  Tunable<float> bend_brake{3.0F, 0.5F, 8.0F};         ///< m/s², as planned for a bend
  Tunable<float> foot_lag{0.25F, 0.0F, 1.5F};          ///< s by which braking is planned early
  Tunable<float> stop_short{0.4F, 0.05F, 3.0F};        ///< m between the front and a line
  Tunable<float> last_metres{5.0F, 0.0F, 20.0F};       ///< m before a stop with exact braking
  Tunable<float> crawl{2.0F, 0.5F, 6.0F};              ///< m/s
  Tunable<float> lookahead{0.5F, 0.1F, 2.0F};          ///< s to the point that it steers at
  Tunable<float> least_lookahead{4.0F, 2.0F, 16.0F};   ///< m
  Tunable<float> lookahead_axles{1.2F, 0.5F, 3.0F};    ///< wheelbases, at least
  LOCKSTEP_FIELDS(max_accel, long_accel, long_vehicle, min_gap, time_gap, comfort_brake,
                  emergency_brake, max_jerk, emergency_jerk, bend_accel, bend_brake, foot_lag,
                  stop_short, last_metres, crawl, lookahead, least_lookahead, lookahead_axles)
};

struct RouteTuning {
  Tunable<float> planned{140.0F, 30.0F, 400.0F};   ///< m of lanes ahead
  Tunable<float> replan{70.0F, 15.0F, 200.0F};     ///< m left when more is planned
  Tunable<std::int32_t> longest_passage{3, 1, 6};  ///< boxes claimed at once, given a choice
  LOCKSTEP_FIELDS(planned, replan, longest_passage)
};

/// How a driver approaches a stop line and waits there.
struct JunctionTuning {
  Tunable<float> arrive_brake{3.0F, 0.5F, 8.0F};    ///< m/s²: it arrives a stop at this rate away
  Tunable<float> arrive_within{8.0F, 1.0F, 40.0F};  ///< m, and this much farther
  Tunable<float> amber_brake{3.5F, 0.5F, 8.0F};     ///< m/s²: it stops for amber if this does it
  Tunable<float> patience{10.0F, 1.0F, 60.0F};      ///< s, after which it goes out of turn
  Tunable<float> other_way{4.0F, 0.5F, 60.0F};      ///< s at a full way out before it draws another
  Tunable<float> keep_place{40.0F, 5.0F, 600.0F};   ///< s at a line: then it keeps its turn at red
  LOCKSTEP_FIELDS(arrive_brake, arrive_within, amber_brake, patience, other_way, keep_place)
};

/// How a driver recovers from a jam, and when it gives up.
struct TroubleTuning {
  Tunable<float> astray{1.0F, 0.2F, 4.0F};  ///< m off its lane: others look where it really is
  Tunable<float> astray_speed{5.0F, 1.0F, 15.0F};    ///< m/s at most meanwhile
  Tunable<float> pass_after{1.0F, 0.1F, 15.0F};      ///< s behind an obstacle before it moves over
  Tunable<float> pass_slope{0.3F, 0.05F, 1.0F};      ///< m sideways for each metre driven
  Tunable<float> pass_gap{3.5F, 0.5F, 10.0F};        ///< s that a car from behind must be away
  Tunable<float> stall_after{0.75F, 0.2F, 5.0F};     ///< s of asking for speed and getting none
  Tunable<float> blocked_after{2.0F, 0.5F, 15.0F};   ///< s nose to nose before it backs off
  Tunable<float> back_off{1.0F, 0.2F, 5.0F};         ///< s
  Tunable<float> creep_after{4.0F, 0.5F, 20.0F};     ///< s jammed in a box before it creeps through
  Tunable<std::int32_t> most_stalls{3, 1, 10};       ///< within `stall_window`: it is stuck
  Tunable<float> stall_window{20.0F, 2.0F, 120.0F};  ///< s
  Tunable<float> off_route{6.0F, 2.0F, 30.0F};       ///< m
  Tunable<float> off_route_for{2.0F, 0.2F, 20.0F};   ///< s: it is stuck
  Tunable<float> flipped_for{1.0F, 0.1F, 20.0F};     ///< s on its side: it is stuck
  Tunable<float> held_for{20.0F, 2.0F, 300.0F};  ///< s behind an obstacle or at a line: it is stuck
  LOCKSTEP_FIELDS(astray, astray_speed, pass_after, pass_slope, pass_gap, stall_after,
                  blocked_after, back_off, creep_after, most_stalls, stall_window, off_route,
                  off_route_for, flipped_for, held_for)
};

/// How buses, couriers and ice-cream vans pull in to the kerb.
struct StopTuning {
  Tunable<float> first_min{40.0F, 0.0F, 2000.0F};   ///< m driven before the first stop
  Tunable<float> first_max{140.0F, 0.0F, 2000.0F};  ///< m
  Tunable<float> next_min{140.0F, 20.0F, 5000.0F};  ///< m from one stop to the next
  Tunable<float> next_max{280.0F, 20.0F, 5000.0F};  ///< m
  Tunable<float> box_clear{20.0F, 0.0F, 100.0F};  ///< m kept from a stop line and from a box's exit
  Tunable<float> stand_min{4.0F, 0.5F, 120.0F};   ///< s
  Tunable<float> stand_max{7.0F, 0.5F, 120.0F};   ///< s
  Tunable<float> ice_cream{30.0F, 0.5F, 600.0F};  ///< s that an ice-cream van stands
  Tunable<float> long_stop{20.0F, 0.0F, 600.0F};  ///< s: a longer one needs a lane to be passed in
  Tunable<float> pull_in{0.8F, 0.0F, 2.0F};       ///< m toward the kerb
  Tunable<float> ease{10.0F, 2.0F, 40.0F};        ///< m driven meanwhile
  Tunable<float> kerb_gap{0.3F, 0.0F, 1.5F};      ///< m that it always keeps from the kerb
  Tunable<float> door{1.2F, 0.0F, 6.0F};          ///< m from a bus's front to its front door
  Tunable<float> reach{10.0F, 1.0F, 40.0F};       ///< m from a lane to a bus stop that it serves
  LOCKSTEP_FIELDS(first_min, first_max, next_min, next_max, box_clear, stand_min, stand_max,
                  ice_cream, long_stop, pull_in, ease, kerb_gap, door, reach)
};

/// How a driver yields to people and dogs on foot.
struct YieldTuning {
  Tunable<float> margin{0.25F, 0.0F, 2.0F};    ///< m kept between its side and a body
  Tunable<float> foresight{2.5F, 0.0F, 6.0F};  ///< s for which it expects someone to walk on
  Tunable<float> spare{1.0F, 0.0F, 4.0F};      ///< s that it wants to pass before someone comes
  LOCKSTEP_FIELDS(margin, foresight, spare)
};

/// What frightens a driver, and what it does then.
struct ScareTuning {
  Tunable<float> reach{18.0F, 0.0F, 100.0F};      ///< m from a muzzle, the end of a shot or a blast
  Tunable<float> bail_slow{0.6F, 0.0F, 1.0F};     ///< share that bail out at a crawl
  Tunable<float> bail_moving{0.15F, 0.0F, 1.0F};  ///< and above it
  Tunable<float> panic{6.0F, 0.5F, 60.0F};        ///< s that the others speed away for
  Tunable<float> panic_share{1.4F, 0.5F, 3.0F};   ///< of the limit
  Tunable<float> boxed_in{1.5F, 0.1F, 20.0F};     ///< s held up in a panic before it bails out
  Tunable<float> flee{4.0F, 0.5F, 60.0F};         ///< s that it runs, once it is on its feet
  Tunable<float> walk_pace{0.5F, 0.1F, 1.0F};     ///< share of the briskest walk, after that
  Tunable<float> off_road{3.5F, 0.5F, 10.0F};     ///< m from any lane's middle that it walks
  LOCKSTEP_FIELDS(reach, bail_slow, bail_moving, panic, panic_share, boxed_in, flee, walk_pace,
                  off_road)
};

constexpr Tunable<float> mix_weight(float weight) { return {weight, 0.0F, 1000.0F}; }

/// The spawn weight of each vehicle class on streets.
struct TownMix {
  Tunable<float> compact = mix_weight(26.0F);
  Tunable<float> sedan = mix_weight(28.0F);
  Tunable<float> taxi = mix_weight(8.0F);
  Tunable<float> suv = mix_weight(11.0F);
  Tunable<float> pickup = mix_weight(4.0F);
  Tunable<float> van = mix_weight(7.0F);
  Tunable<float> ice_cream_van = mix_weight(0.5F);
  Tunable<float> muscle = mix_weight(2.0F);
  Tunable<float> sports = mix_weight(2.0F);
  Tunable<float> limo = mix_weight(0.5F);
  Tunable<float> box_truck = mix_weight(2.5F);
  Tunable<float> garbage_truck = mix_weight(1.0F);
  Tunable<float> bus = mix_weight(4.0F);
  Tunable<float> scooter = mix_weight(3.5F);
  LOCKSTEP_FIELDS(compact, sedan, taxi, suv, pickup, van, ice_cream_van, muscle, sports, limo,
                  box_truck, garbage_truck, bus, scooter)
};

/// The spawn weight of each vehicle class on country roads.
struct RuralMix {
  Tunable<float> pickup = mix_weight(40.0F);
  Tunable<float> tractor = mix_weight(20.0F);
  Tunable<float> suv = mix_weight(25.0F);
  Tunable<float> sedan = mix_weight(15.0F);
  LOCKSTEP_FIELDS(pickup, tractor, suv, sedan)
};

/// Where cars spawn and despawn.
struct PopulationTuning {
  Tunable<float> spawn_min{60.0F, 0.0F, 500.0F};     ///< m from the nearest player or viewer
  Tunable<float> spawn_max{220.0F, 20.0F, 2000.0F};  ///< m
  Tunable<float> despawn{260.0F, 30.0F, 3000.0F};    ///< m from every one of them
  Tunable<float> sight{55.0F, 0.0F, 500.0F};         ///< m within which no car is taken away
  Tunable<float> spawn_clear{14.0F, 5.0F, 60.0F};    ///< m from any other car
  Tunable<float> foot_clear{7.0F, 0.0F, 40.0F};      ///< m between it and anybody on foot
  Tunable<float> point_reach{30.0F, 1.0F, 200.0F};   ///< m from a spawn point to its lane
  Tunable<float> slowest_share{0.82F, 0.1F, 2.0F};   ///< of the limit, that a driver cruises at
  Tunable<float> fastest_share{0.95F, 0.1F, 2.0F};
  TownMix mix;
  RuralMix rural_mix;
  LOCKSTEP_FIELDS(spawn_min, spawn_max, despawn, sight, spawn_clear, foot_clear, point_reach,
                  slowest_share, fastest_share, mix, rural_mix)
};

struct Tuning {
  DriverTuning drive;
  RouteTuning route;
  JunctionTuning junction;
  TroubleTuning trouble;
  PopulationTuning traffic;
  StopTuning stops;
  YieldTuning yield;
  ScareTuning scare;
  LOCKSTEP_FIELDS(drive, route, junction, trouble, traffic, stops, yield, scare)
};

}  // namespace lockstep::traffic
