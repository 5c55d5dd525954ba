#pragma once

// The tuning of the traffic.

#include <cstdint>

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep::traffic {

/// How a traffic driver chooses its speed and its line.
struct DriverTuning {
  Tunable<float> max_accel{2.5F, 0.05F, 10.0F, "m/s²", "Highest acceleration of a driver"};
  Tunable<float> long_accel{1.5F, 0.05F, 10.0F, "m/s²", "Highest acceleration in a long vehicle"};
  Tunable<float> long_vehicle{7.0F, 2.0F, 25.0F, "m",
                              "Length above which a vehicle counts as long"};
  Tunable<float> min_gap{2.5F, 0.5F, 10.0F, "m", "Gap to the car ahead at rest, bumper to bumper"};
  Tunable<float> time_gap{0.9F, 0.1F, 5.0F, "s", "Time gap to the car ahead"};
  Tunable<float> comfort_brake{4.0F, 0.5F, 10.0F, "m/s²", "Comfortable deceleration"};
  Tunable<float> emergency_brake{8.0F, 1.0F, 20.0F, "m/s²", "Hardest deceleration"};
  Tunable<float> max_jerk{8.0F, 0.5F, 200.0F, "m/s³", "Fastest change of the acceleration command"};
  Tunable<float> calm_jerk{0.4F, 0.05F, 1.0F, "ratio",
                           "Share of the fastest change that is used unless braking is overdue"};
  Tunable<float> overdue{1.5F, 0.1F, 10.0F, "m/s²",
                         "Shortfall of the braking command at which it is overdue"};
  Tunable<float> restraint{
      0.7F, 0.0F, 1.0F, "ratio",
      "How much a driver near its free speed widens its time gap: 1 is the IDM, 0 IDM+"};
  Tunable<float> emergency_jerk{
      40.0F, 1.0F, 400.0F, "m/s³",
      "Fastest change of the command into braking beyond the comfortable"};
  Tunable<float> bend_accel{4.0F, 0.5F, 12.0F, "m/s²", "Highest lateral acceleration in a bend"};
  Tunable<float> bend_brake{3.0F, 0.5F, 8.0F, "m/s²",
                            "Planned deceleration before a bend or a stop"};
  Tunable<float> foot_lag{0.25F, 0.0F, 1.5F, "s", "Time by which braking is planned early"};
  Tunable<float> stop_short{0.4F, 0.05F, 3.0F, "m",
                            "Distance before a stop line at which a car stops"};
  Tunable<float> last_metres{5.0F, 0.0F, 20.0F, "m",
                             "Distance before a stop within which braking is exact"};
  Tunable<float> crawl{
      2.0F, 0.5F, 6.0F, "m/s",
      "Speed under which a car counts as crawling, and at which it creeps or reverses"};
  Tunable<float> lookahead{0.5F, 0.1F, 2.0F, "s",
                           "Time ahead of the point that a driver steers at"};
  Tunable<float> least_lookahead{4.0F, 2.0F, 16.0F, "m",
                                 "Shortest distance to the point that a driver steers at"};
  Tunable<float> lookahead_axles{1.2F, 0.5F, 3.0F, "ratio",
                                 "Shortest distance to the steering point, in wheelbases"};
  Tunable<float> decision_period{
      0.1F, 0.01F, 0.25F, "s",
      "Time between a driver's decisions; it follows, stops and steers at every tick"};
  LOCKSTEP_FIELDS(max_accel, long_accel, long_vehicle, min_gap, time_gap, comfort_brake,
                  emergency_brake, max_jerk, emergency_jerk, bend_accel, bend_brake, foot_lag,
                  stop_short, last_metres, crawl, lookahead, least_lookahead, lookahead_axles,
                  calm_jerk, overdue, restraint, decision_period)
};

struct RouteTuning {
  Tunable<float> planned{140.0F, 30.0F, 400.0F, "m", "Length of route that a driver plans ahead"};
  Tunable<float> replan{70.0F, 15.0F, 200.0F, "m", "Length of route left when a driver plans more"};
  Tunable<std::int32_t> longest_passage{
      3, 1, 6, "count", "Most junction boxes claimed at once, where there is a choice"};
  Tunable<float> foresight{12.0F, 2.0F, 30.0F, "s",
                           "Time ahead for which others can tell where a car is going"};
  Tunable<float> wide_turn{
      40.0F, 0.0F, 1000.0F, "m",
      "Detour that a long vehicle accepts to avoid a turn that sweeps other lanes"};
  Tunable<float> main_roads{1.0F, 0.0F, 1.0F, "ratio",
                            "Liking for faster roads: at 0 all exits are as likely, and at 1 a "
                            "draw is weighted by the exit's limit"};
  LOCKSTEP_FIELDS(planned, replan, longest_passage, main_roads, foresight, wide_turn)
};

/// How a driver approaches a stop line and waits there.
struct JunctionTuning {
  Tunable<float> arrive_brake{
      3.0F, 0.5F, 8.0F, "m/s²",
      "Deceleration whose stopping distance sets when a driver asks for right of way"};
  Tunable<float> arrive_within{
      8.0F, 1.0F, 40.0F, "m",
      "Distance added to the stopping distance at which a driver asks for right of way"};
  Tunable<float> amber_brake{3.5F, 0.5F, 8.0F, "m/s²",
                             "Hardest deceleration at which a driver still stops for amber"};
  Tunable<float> patience{
      10.0F, 1.0F, 60.0F, "s",
      "Time held at a line after which a driver goes out of turn or tries another exit"};
  Tunable<float> other_way{4.0F, 0.5F, 60.0F, "s",
                           "Time waiting for a full exit before a driver tries another"};
  Tunable<float> keep_place{
      40.0F, 5.0F, 600.0F, "s",
      "Time at a line after which a driver keeps its turn through a red light"};
  Tunable<float> anticipation{
      3.0F, 0.0F, 10.0F, "s",
      "Longest that a driver who takes its turn expects to wait for the car before it"};
  Tunable<float> wait_brake{
      2.5F, 0.5F, 8.0F, "m/s²",
      "Deceleration with which a driver could still stop for a car that is crossing"};
  LOCKSTEP_FIELDS(arrive_brake, arrive_within, amber_brake, patience, other_way, keep_place,
                  anticipation, wait_brake)
};

constexpr Tunable<float> critical_gap(float seconds, const char* meaning) {
  return {seconds, 0.5F, 12.0F, "s", meaning};
}

/// The gaps that a driver needs in traffic that has priority.
struct GapTuning {
  Tunable<float> major_turn =
      critical_gap(4.1F, "Gap needed to turn across the oncoming lanes of a major road");
  Tunable<float> kerb_turn =
      critical_gap(6.2F, "Gap needed to turn into the near lane of a major road");
  Tunable<float> across = critical_gap(6.5F, "Gap needed to cross a major road");
  Tunable<float> far_turn =
      critical_gap(7.1F, "Gap needed to turn into the far lanes of a major road");
  Tunable<float> roundabout = critical_gap(4.1F, "Gap needed to enter a roundabout");
  Tunable<float> ramp =
      critical_gap(1.0F, "Gap needed to merge from a ramp at the main road's speed");
  Tunable<float> kept_speed{0.8F, 0.1F, 1.0F, "ratio",
                            "Share of its speed that a merging driver leaves to the car behind"};
  Tunable<float> longest_yield{
      60.0F, 1.0F, 600.0F, "s",
      "Time at a line after which a driver is let in by those who can stop in comfort"};
  Tunable<float> decide_within{
      3.0F, 1.0F, 20.0F, "s",
      "Time before the line from which a driver who gives way judges the gaps"};
  LOCKSTEP_FIELDS(major_turn, kerb_turn, across, far_turn, roundabout, ramp, kept_speed,
                  longest_yield, decide_within)
};

/// When a driver changes lane (MOBIL), and when it overtakes by the oncoming lane.
struct LaneTuning {
  Tunable<float> threshold{0.1F, 0.0F, 5.0F, "m/s²",
                           "Gain in acceleration that makes a lane change worth while"};
  Tunable<float> kerb_bias{0.4F, 0.0F, 5.0F, "m/s²",
                           "Gain that a lane counts for being nearer the kerb"};
  Tunable<float> politeness{0.2F, 0.0F, 1.0F, "ratio",
                            "Weight of the gains and losses of the cars behind"};
  Tunable<float> safe_brake{1.5F, 0.0F, 8.0F, "m/s²",
                            "Hardest braking that a lane change may ask of anybody"};
  Tunable<float> slower_by{1.0F, 0.0F, 10.0F, "m/s",
                           "Speed below a driver's own choice at which a car ahead holds it up"};
  Tunable<float> side_speed{1.1F, 0.3F, 3.0F, "m/s", "Sideways speed of a lane change"};
  Tunable<float> line_up{
      20.0F, 0.0F, 120.0F, "s",
      "Time before a junction or a stop, at the limit, in which a driver lines up for it"};
  Tunable<float> period{0.5F, 0.05F, 10.0F, "s", "Time between two looks at the other lanes"};
  Tunable<float> overtake_after{
      2.5F, 0.1F, 600.0F, "s",
      "Time behind an obstacle before a driver passes it by the oncoming lane"};
  Tunable<float> longest_pass{70.0F, 10.0F, 300.0F, "m", "Longest way driven in the oncoming lane"};
  Tunable<float> pass_margin{1.0F, 0.0F, 20.0F, "s",
                             "Time by which an overtaking ends before an oncoming car arrives"};
  Tunable<float> patience{
      20.0F, 1.0F, 600.0F, "s",
      "Time behind an obstacle after which oncoming cars that can stop in comfort have to"};
  Tunable<float> nose_swing{
      1.0F, 0.2F, 5.0F, "m",
      "Farthest that a vehicle's nose leads its rear axle sideways in a lane change"};
  Tunable<float> ease_in{0.6F, 0.05F, 3.0F, "s",
                         "Time in which a lane change reaches its sideways speed"};
  Tunable<float> settle{7.0F, 0.0F, 60.0F, "s",
                        "Time from one lane change to the next that the driver does not need"};
  LOCKSTEP_FIELDS(threshold, kerb_bias, politeness, safe_brake, slower_by, side_speed, line_up,
                  period, overtake_after, longest_pass, pass_margin, patience, nose_swing, ease_in,
                  settle)
};

/// How a driver recovers from a jam, and when it gives up.
struct TroubleTuning {
  Tunable<float> astray{1.0F, 0.2F, 4.0F, "m",
                        "Distance off its lane at which others treat a car as an obstacle"};
  Tunable<float> astray_speed{5.0F, 1.0F, 15.0F, "m/s",
                              "Highest speed of a car that is off its lane"};
  Tunable<float> pass_after{1.0F, 0.1F, 15.0F, "s",
                            "Time behind an obstacle before a driver changes lane"};
  Tunable<float> pass_slope{0.3F, 0.05F, 1.0F, "ratio",
                            "Sideways distance for each metre driven during a lane change"};
  Tunable<float> pass_gap{3.5F, 0.5F, 10.0F, "s",
                          "Time gap needed to a car from behind to enter a lane"};
  Tunable<float> stall_after{0.75F, 0.2F, 5.0F, "s",
                             "Time accelerating without moving that counts as a stall"};
  Tunable<float> blocked_after{2.0F, 0.5F, 15.0F, "s",
                               "Time nose to nose before a driver backs off"};
  Tunable<float> back_off{1.0F, 0.2F, 5.0F, "s", "Time that a driver reverses for"};
  Tunable<float> creep_after{4.0F, 0.5F, 20.0F, "s",
                             "Time jammed in a junction before a driver creeps through"};
  Tunable<std::int32_t> most_stalls{3, 1, 10, "count",
                                    "Back-offs within the stall window that make a car stuck"};
  Tunable<float> stall_window{20.0F, 2.0F, 120.0F, "s", "Time over which back-offs are counted"};
  Tunable<float> off_route{6.0F, 2.0F, 30.0F, "m",
                           "Distance from its route at which a car is lost"};
  Tunable<float> off_route_for{2.0F, 0.2F, 20.0F, "s", "Time lost before a car is stuck"};
  Tunable<float> flipped_for{1.0F, 0.1F, 20.0F, "s", "Time on its side before a car is stuck"};
  Tunable<float> held_for{20.0F, 2.0F, 300.0F, "s",
                          "Time held by an obstacle or at a line before a car is stuck"};
  LOCKSTEP_FIELDS(astray, astray_speed, pass_after, pass_slope, pass_gap, stall_after,
                  blocked_after, back_off, creep_after, most_stalls, stall_window, off_route,
                  off_route_for, flipped_for, held_for)
};

/// How buses, couriers and ice-cream vans pull in to the kerb.
struct StopTuning {
  Tunable<float> first_min{40.0F, 0.0F, 2000.0F, "m",
                           "Shortest drive before a vehicle's first stop"};
  Tunable<float> first_max{140.0F, 0.0F, 2000.0F, "m",
                           "Longest drive before a vehicle's first stop"};
  Tunable<float> next_min{140.0F, 20.0F, 5000.0F, "m", "Shortest drive between two stops"};
  Tunable<float> next_max{280.0F, 20.0F, 5000.0F, "m", "Longest drive between two stops"};
  Tunable<float> box_clear{
      20.0F, 0.0F, 100.0F, "m",
      "Distance that a stop keeps from a stop line and from a junction's exit"};
  Tunable<float> stand_min{4.0F, 0.5F, 120.0F, "s", "Shortest time at a stop"};
  Tunable<float> stand_max{7.0F, 0.5F, 120.0F, "s", "Longest time at a stop"};
  Tunable<float> ice_cream{30.0F, 0.5F, 600.0F, "s", "Time that an ice-cream van stands at a stop"};
  Tunable<float> long_stop{20.0F, 0.0F, 600.0F, "s",
                           "Time at a stop above which it needs a second lane for passing"};
  Tunable<float> pull_in{0.8F, 0.0F, 2.0F, "m",
                         "Farthest that a vehicle moves toward the kerb to stop"};
  Tunable<float> ease{10.0F, 2.0F, 40.0F, "m", "Distance driven while pulling in or out"};
  Tunable<float> kerb_gap{0.3F, 0.0F, 1.5F, "m", "Gap that a stopped vehicle keeps from the kerb"};
  Tunable<float> door{1.2F, 0.0F, 6.0F, "m", "Distance from a bus's front to its front door"};
  Tunable<float> reach{10.0F, 1.0F, 40.0F, "m",
                       "Farthest that a bus stop can be from the lane that serves it"};
  LOCKSTEP_FIELDS(first_min, first_max, next_min, next_max, box_clear, stand_min, stand_max,
                  ice_cream, long_stop, pull_in, ease, kerb_gap, door, reach)
};

/// How a driver yields to people and dogs on foot.
struct YieldTuning {
  Tunable<float> margin{0.25F, 0.0F, 2.0F, "m",
                        "Clearance between a car's side and somebody on foot"};
  Tunable<float> foresight{2.5F, 0.0F, 6.0F, "s",
                           "Time for which a driver expects somebody to keep walking"};
  Tunable<float> spare{1.0F, 0.0F, 4.0F, "s",
                       "Time by which a driver wants to pass before a walker reaches its path"};
  LOCKSTEP_FIELDS(margin, foresight, spare)
};

/// What frightens a driver, and what it does then.
struct ScareTuning {
  Tunable<float> reach{18.0F, 0.0F, 100.0F, "m",
                       "Range from a muzzle, an impact or a blast within which drivers are scared"};
  Tunable<float> bail_slow{0.6F, 0.0F, 1.0F, "ratio",
                           "Chance that a scared driver bails out at a crawl"};
  Tunable<float> bail_moving{0.15F, 0.0F, 1.0F, "ratio",
                             "Chance that a scared driver bails out above a crawl"};
  Tunable<float> panic{6.0F, 0.5F, 60.0F, "s", "Time that a scared driver speeds away for"};
  Tunable<float> panic_share{1.4F, 0.5F, 3.0F, "ratio",
                             "Multiple of the speed limit at which a panicking driver drives"};
  Tunable<float> boxed_in{1.5F, 0.1F, 20.0F, "s",
                          "Time held up in a panic before a driver bails out"};
  Tunable<float> flee{4.0F, 0.5F, 60.0F, "s", "Time that a driver who lost its car runs for"};
  Tunable<float> walk_pace{
      0.5F, 0.1F, 1.0F, "ratio",
      "Share of the fastest walk at which a driver who lost its car walks off"};
  Tunable<float> off_road{
      3.5F, 0.5F, 10.0F, "m",
      "Distance from any lane's middle that a driver who lost its car walks at"};
  LOCKSTEP_FIELDS(reach, bail_slow, bail_moving, panic, panic_share, boxed_in, flee, walk_pace,
                  off_road)
};

constexpr Tunable<float> town_weight(float weight) {
  return {weight, 0.0F, 1000.0F, "weight", "Spawn weight of this vehicle class on streets"};
}

constexpr Tunable<float> rural_weight(float weight) {
  return {weight, 0.0F, 1000.0F, "weight", "Spawn weight of this vehicle class on country roads"};
}

/// The spawn weight of each vehicle class on streets.
struct TownMix {
  Tunable<float> compact = town_weight(26.0F);
  Tunable<float> sedan = town_weight(28.0F);
  Tunable<float> taxi = town_weight(8.0F);
  Tunable<float> suv = town_weight(11.0F);
  Tunable<float> pickup = town_weight(4.0F);
  Tunable<float> van = town_weight(7.0F);
  Tunable<float> ice_cream_van = town_weight(0.5F);
  Tunable<float> muscle = town_weight(2.0F);
  Tunable<float> sports = town_weight(2.0F);
  Tunable<float> limo = town_weight(0.5F);
  Tunable<float> box_truck = town_weight(2.5F);
  Tunable<float> garbage_truck = town_weight(1.0F);
  Tunable<float> bus = town_weight(4.0F);
  Tunable<float> scooter = town_weight(3.5F);
  LOCKSTEP_FIELDS(compact, sedan, taxi, suv, pickup, van, ice_cream_van, muscle, sports, limo,
                  box_truck, garbage_truck, bus, scooter)
};

/// The spawn weight of each vehicle class on country roads.
struct RuralMix {
  Tunable<float> pickup = rural_weight(40.0F);
  Tunable<float> tractor = rural_weight(20.0F);
  Tunable<float> suv = rural_weight(25.0F);
  Tunable<float> sedan = rural_weight(15.0F);
  LOCKSTEP_FIELDS(pickup, tractor, suv, sedan)
};

/// Where cars spawn and despawn.
struct PopulationTuning {
  Tunable<float> spawn_min{60.0F, 0.0F, 500.0F, "m",
                           "Shortest distance from a player or a viewer at which a car spawns"};
  Tunable<float> spawn_max{
      220.0F, 20.0F, 2000.0F, "m",
      "Longest distance from the nearest player or viewer at which a car spawns"};
  Tunable<float> despawn{260.0F, 30.0F, 3000.0F, "m",
                         "Distance from every player and viewer beyond which a car despawns"};
  Tunable<float> sight{55.0F, 0.0F, 500.0F, "m",
                       "Distance from a player or a viewer within which no car despawns"};
  Tunable<float> spawn_clear{14.0F, 5.0F, 60.0F, "m",
                             "Clearance from other cars that a new car needs"};
  Tunable<float> foot_clear{7.0F, 0.0F, 40.0F, "m",
                            "Clearance from anybody on foot that a new car needs"};
  Tunable<float> point_reach{30.0F, 1.0F, 200.0F, "m",
                             "Farthest that a spawn point can be from its lane"};
  Tunable<float> slowest_share{0.82F, 0.1F, 2.0F, "ratio",
                               "Lowest share of the speed limit that a driver cruises at"};
  Tunable<float> fastest_share{0.95F, 0.1F, 2.0F, "ratio",
                               "Highest share of the speed limit that a driver cruises at"};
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
  GapTuning gaps;
  LaneTuning lanes;
  LOCKSTEP_FIELDS(drive, route, junction, trouble, traffic, stops, yield, scare, gaps, lanes)
};

}  // namespace lockstep::traffic
