#pragma once

// The tuning of the police: wanted levels, units, spike strips, roadblocks and the drone.

#include <array>

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep::police {

LOCKSTEP_ENUM(Crime, gunfire, hit_pedestrian, killed_pedestrian, carjack, lock_picked, wrecked_car,
              property, speeding, hit_officer, killed_officer, shot_police_car, car_blown_up,
              trespass)

constexpr Tunable<std::int32_t> heat_of(std::int32_t points, const char* meaning) {
  return {points, 0, 1000, "heat", meaning};
}

/// The Heat that each crime adds.
struct CrimeHeat {
  Tunable<std::int32_t> gunfire = heat_of(6, "Heat for witnessed gunfire");
  Tunable<std::int32_t> hit_pedestrian = heat_of(10, "Heat for hurting a bystander");
  Tunable<std::int32_t> killed_pedestrian =
      heat_of(10, "Heat for killing a bystander, on top of the hit");
  Tunable<std::int32_t> carjack = heat_of(12, "Heat for a carjacking");
  Tunable<std::int32_t> lock_picked = heat_of(8, "Heat for picking a lock before a witness");
  Tunable<std::int32_t> wrecked_car =
      heat_of(8, "Heat for wrecking a car with somebody else in it");
  Tunable<std::int32_t> property = heat_of(2, "Heat for witnessed damage to property");
  Tunable<std::int32_t> speeding = heat_of(3, "Heat for speeding in an officer's sight");
  Tunable<std::int32_t> hit_officer = heat_of(15, "Heat for hurting an officer");
  Tunable<std::int32_t> killed_officer =
      heat_of(15, "Heat for killing an officer, on top of the hit");
  Tunable<std::int32_t> shot_police_car = heat_of(6, "Heat for shooting a police car");
  Tunable<std::int32_t> car_blown_up = heat_of(15, "Heat for blowing up a car before a witness");
  Tunable<std::int32_t> trespass =
      heat_of(10, "Heat for entering a restricted zone in a witness's sight");
  LOCKSTEP_FIELDS(gunfire, hit_pedestrian, killed_pedestrian, carjack, lock_picked, wrecked_car,
                  property, speeding, hit_officer, killed_officer, shot_police_car, car_blown_up,
                  trespass)
};

struct StarTuning {
  Tunable<std::int32_t> heat;
  Tunable<float> lose;
  Tunable<std::int32_t> cars;
  Tunable<std::int32_t> officers;
  LOCKSTEP_FIELDS(heat, lose, cars, officers)
};

constexpr StarTuning star_tuning(std::int32_t heat, float lose, std::int32_t cars,
                                 std::int32_t officers) {
  return {{heat, 1, 1000, "heat", "Heat from which a player has this wanted level"},
          {lose, 0.5F, 600.0F, "s", "Time unseen and without a crime to lose this star"},
          {cars, 0, 32, "count", "Police cars sent at this wanted level"},
          {officers, 1, 4, "count", "Officers in each car at this wanted level"}};
}

/// The most stars there can be, and the most unless a scenario says otherwise.
inline constexpr std::uint8_t highest_stars = 5;
inline constexpr std::uint8_t usual_stars = 3;

/// The wanted levels from which each measure is taken.
inline constexpr std::uint8_t pursuit_stars = 3;  ///< tuned cars and spike strips
inline constexpr std::uint8_t roadblock_stars = 4;
inline constexpr std::uint8_t drone_stars = 5;

struct WantedTuning {
  CrimeHeat heat;
  StarTuning one_star = star_tuning(10, 10, 1, 1);
  StarTuning two_stars = star_tuning(25, 15, 2, 1);
  StarTuning three_stars = star_tuning(45, 20, 4, 2);
  StarTuning four_stars = star_tuning(70, 25, 5, 2);
  StarTuning five_stars = star_tuning(95, 30, 6, 2);
  Tunable<std::int32_t> most_heat{60, 1, 1000, "heat", "Most Heat that a player can have"};
  Tunable<std::int32_t> most_heat_raised{120, 1, 1000, "heat",
                                         "Most Heat when a scenario allows over three stars"};
  Tunable<float> witness{30.0F, 0.0F, 200.0F, "m",
                         "Range within which a bystander or an officer witnesses a crime"};
  Tunable<float> gunfire_heard{
      15.0F, 0.0F, 200.0F, "m",
      "Range from a muzzle, an impact or a blast within which gunfire is witnessed"};
  Tunable<float> burst{1.0F, 0.0F, 60.0F, "s",
                       "Length of a burst of fire that counts as one crime"};
  Tunable<float> speeding_share{1.5F, 1.0F, 5.0F, "ratio",
                                "Multiple of the speed limit above which driving is speeding"};
  Tunable<float> speeding_least{54.0F, 0.0F, 300.0F, "km/h",
                                "Speed under which driving is never speeding"};
  Tunable<float> speeding_every{5.0F, 0.1F, 60.0F, "s",
                                "Shortest time between two speeding offences"};
  Tunable<float> cools_after{3.0F, 0.0F, 120.0F, "s",
                             "Time unseen and without a crime before Heat starts to fall"};
  Tunable<float> cools_every{1.0F, 0.05F, 60.0F, "s", "Time for Heat to fall by one point"};
  Tunable<float> overtime{
      20.0F, 0.0F, 120.0F, "s",
      "Longest that a star outlasts its time while its player stays where an officer is heading"};
  Tunable<float> respray_unseen{5.0F, 0.0F, 120.0F, "s",
                                "Time unseen before a respray for it to clear the stars"};
  Tunable<float> arrest_within{
      5.0F, 1.0F, 30.0F, "m",
      "Distance from an officer within which a player on foot can be arrested"};
  Tunable<float> arrest_after{0.75F, 0.05F, 30.0F, "s",
                              "Time standing still beside an officer before an arrest"};
  Tunable<float> still{1.0F, 0.1F, 5.0F, "m/s",
                       "Speed under which a player counts as still, on foot or in a car"};
  Tunable<float> pull_out_after{3.0F, 0.1F, 60.0F, "s",
                                "Time in a stationary car before an officer pulls the player out"};
  Tunable<std::int32_t> fine{100, 0, 100'000, "$", "Base fine of an arrest"};
  Tunable<std::int32_t> fine_a_star{150, 0, 100'000, "$", "Fine added for each star"};
  Tunable<std::int32_t> fine_a_point{10, 0, 100'000, "$", "Fine added for each point of Heat"};
  LOCKSTEP_FIELDS(heat, one_star, two_stars, three_stars, four_stars, five_stars, most_heat,
                  most_heat_raised, witness, gunfire_heard, burst, speeding_share, speeding_least,
                  speeding_every, cools_after, cools_every, overtime, respray_unseen, arrest_within,
                  arrest_after, still, pull_out_after, fine, fine_a_star, fine_a_point)

  /// Returns the tuning of a wanted level. `stars` is at least 1.
  [[nodiscard]] const StarTuning& star(std::uint8_t stars) const {
    return *std::array{&one_star, &two_stars, &three_stars, &four_stars, &five_stars}[stars - 1];
  }
  [[nodiscard]] std::int32_t heat_floor(std::uint8_t stars) const {
    return stars == 0 ? 0 : star(stars).heat.value;
  }
};

/// The numbers of the units. In all else an officer is a chaser of the `pursuit` preset.
struct PoliceTuning {
  Tunable<float> sight{60.0F, 2.0F, 200.0F, "m", "Sight range of an officer"};
  Tunable<float> cone{240.0F, 10.0F, 360.0F, "degrees", "Full angle of an officer's view cone"};
  Tunable<float> approach{4.0F, 1.0F, 60.0F, "m", "Distance that an officer keeps from the player"};
  Tunable<float> spacing{10.0F, 0.0F, 100.0F, "m",
                         "Distance between the units behind a moving player"};
  Tunable<float> send_every{1.5F, 0.1F, 60.0F, "s", "Time between two units sent after one player"};
  Tunable<std::int32_t> most_units{8, 0, 64, "count", "Most units out at once"};
  Tunable<float> spawn_min{45.0F, 10.0F, 500.0F, "m",
                           "Shortest distance from the player at which a unit spawns on a lane"};
  Tunable<float> spawn_best{70.0F, 10.0F, 500.0F, "m",
                            "Preferred distance from the player at which a unit spawns"};
  Tunable<float> spawn_max{120.0F, 20.0F, 500.0F, "m",
                           "Longest distance from the player at which a unit spawns on a lane"};
  Tunable<float> spawn_clear{10.0F, 0.0F, 50.0F, "m",
                             "Clear road needed before and behind a spawning unit"};
  Tunable<float> spawn_apart{40.0F, 0.0F, 200.0F, "m",
                             "Preferred distance of a new unit from the player's other units"};
  Tunable<float> spawn_detour{4.0F, 0.0F, 100.0F, "ratio",
                              "Weight of a detour to the player, in choosing where a unit spawns"};
  Tunable<float> gone_after{10.0F, 0.1F, 600.0F, "s",
                            "Time after giving up before a unit is removed"};
  Tunable<float> gone_beyond{60.0F, 0.0F, 500.0F, "m",
                             "Distance from every player at which a unit that gave up is removed"};
  Tunable<float> ram_least{3.0F, 0.0F, 30.0F, "m/s",
                           "Speed above which the player's car is rammed instead of boxed in"};
  Tunable<float> brake_share{0.6F, 0.1F, 1.0F, "ratio",
                             "Share of its brakes that a unit plans to use toward a slow player"};
  Tunable<float> box_within{35.0F, 5.0F, 200.0F, "m",
                            "Distance from a stopped car within which units box it in"};
  Tunable<float> box_gap{1.5F, 0.5F, 10.0F, "m",
                         "Gap that a unit leaves to the car that it boxes in"};
  Tunable<float> tune_force{1.25F, 1.0F, 3.0F, "ratio",
                            "Engine force multiplier of police cars from three stars"};
  Tunable<float> tune_speed{1.2F, 1.0F, 3.0F, "ratio",
                            "Top speed multiplier of police cars from three stars"};
  Tunable<float> tune_grip{1.1F, 1.0F, 3.0F, "ratio",
                           "Grip multiplier of police cars from three stars"};
  Tunable<std::int32_t> boosts_from{2, 1, 6, "stars",
                                    "Wanted level from which units use the boost; 6 for never"};
  Tunable<std::int32_t> rams_from{2, 1, 6, "stars",
                                  "Wanted level from which units ram; 6 for never"};
  Tunable<std::int32_t> fires_from{3, 1, 6, "stars",
                                   "Wanted level from which officers fire; 6 for never"};
  Tunable<float> home_share{0.3F, 0.05F, 1.0F, "ratio",
                            "Share of its top speed at which a unit that gave up drives away"};
  Tunable<float> box_pace{6.0F, 1.0F, 20.0F, "m/s",
                          "Speed of a unit close to the car that it boxes in"};
  LOCKSTEP_FIELDS(sight, cone, approach, spacing, send_every, most_units, spawn_min, spawn_best,
                  spawn_max, spawn_clear, spawn_apart, spawn_detour, gone_after, gone_beyond,
                  ram_least, brake_share, box_within, box_gap, tune_force, tune_speed, tune_grip,
                  boosts_from, rams_from, fires_from, home_share, box_pace)
};

/// The numbers of the spike strips.
struct StripTuning {
  Tunable<float> speed{8.0F, 0.0F, 100.0F, "m/s",
                       "Speed above which a player gets a spike strip or a roadblock"};
  Tunable<float> every{8.0F, 0.1F, 600.0F, "s", "Shortest time between two strips for one player"};
  Tunable<float> nearest{40.0F, 10.0F, 500.0F, "m",
                         "Shortest distance ahead of the player at which a strip is laid"};
  Tunable<float> farthest{160.0F, 20.0F, 1000.0F, "m",
                          "Longest distance ahead of the player at which a strip is laid"};
  Tunable<float> short_of{5.0F, 0.0F, 30.0F, "m",
                          "Distance before the junction at which a strip is laid"};
  Tunable<float> car_back{7.0F, 3.0F, 30.0F, "m",
                          "Distance before the strip at which its police car parks"};
  Tunable<float> unroll{1.0F, 0.05F, 10.0F, "s", "Time to unroll a strip"};
  Tunable<float> reel{1.2F, 0.05F, 10.0F, "s", "Time to reel a strip in"};
  Tunable<float> met_within{8.0F, 1.0F, 50.0F, "m",
                            "Distance from a strip at which the player has reached it"};
  Tunable<float> passed_by{
      14.0F, 1.0F, 100.0F, "m",
      "Distance from a strip that the player has reached at which it is reeled in"};
  Tunable<float> lies_for{30.0F, 1.0F, 600.0F, "s", "Longest time that a strip lies on the road"};
  Tunable<float> gone_beyond{
      70.0F, 0.0F, 500.0F, "m",
      "Distance from every player at which a finished strip's unit is removed"};
  Tunable<float> gone_after{20.0F, 0.0F, 600.0F, "s",
                            "Time after reeling in before a strip's unit is removed"};
  LOCKSTEP_FIELDS(speed, every, nearest, farthest, short_of, car_back, unroll, reel, met_within,
                  passed_by, lies_for, gone_beyond, gone_after)
};

/// The numbers of the roadblocks.
struct RoadblockTuning {
  Tunable<float> every{20.0F, 1.0F, 600.0F, "s",
                       "Shortest time between two roadblocks for one player"};
  Tunable<float> ahead{120.0F, 30.0F, 1000.0F, "m",
                       "Distance along the road from the player to a roadblock"};
  Tunable<float> gap{0.6F, 0.2F, 3.0F, "m", "Gap between the cars of a roadblock"};
  Tunable<float> stands_for{30.0F, 1.0F, 600.0F, "s", "Longest time that a roadblock is manned"};
  LOCKSTEP_FIELDS(every, ahead, gap, stands_for)
};

/// The numbers of the drone.
struct DroneTuning {
  Tunable<float> sight{70.0F, 5.0F, 500.0F, "m", "Sight range of a drone, all round"};
  Tunable<float> height{15.0F, 4.0F, 100.0F, "m", "Height at which a drone flies above its player"};
  Tunable<float> speed{35.0F, 2.0F, 60.0F, "m/s", "Top speed of a drone"};
  Tunable<float> accel{12.0F, 1.0F, 60.0F, "m/s²", "Acceleration of a drone"};
  Tunable<float> climb{10.0F, 0.5F, 30.0F, "m/s", "Speed at which a drone climbs and descends"};
  Tunable<float> standoff{10.0F, 0.0F, 100.0F, "m",
                          "Distance over the ground that a drone keeps from a player in its sight"};
  Tunable<float> replaced_after{30.0F, 1.0F, 600.0F, "s",
                                "Time after a drone is shot down before the next comes"};
  LOCKSTEP_FIELDS(sight, height, speed, accel, climb, standoff, replaced_after)
};

struct Tuning {
  WantedTuning wanted;
  PoliceTuning police;
  StripTuning strips;
  RoadblockTuning roadblocks;
  DroneTuning drone;
  LOCKSTEP_FIELDS(wanted, police, strips, roadblocks, drone)
};

}  // namespace lockstep::police
