#pragma once

// The tuning of the police: wanted levels, units and spike strips.

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep::police {

LOCKSTEP_ENUM(Crime, gunfire, hit_pedestrian, killed_pedestrian, carjack, lock_picked, wrecked_car,
              property, speeding, hit_officer, killed_officer, shot_police_car, car_blown_up,
              trespass)

constexpr Tunable<std::int32_t> heat_of(std::int32_t points) { return {points, 0, 1000}; }

/// The Heat that each crime adds.
struct CrimeHeat {
  Tunable<std::int32_t> gunfire = heat_of(6);
  Tunable<std::int32_t> hit_pedestrian = heat_of(10);
  Tunable<std::int32_t> killed_pedestrian = heat_of(10);
  Tunable<std::int32_t> carjack = heat_of(12);
  Tunable<std::int32_t> lock_picked = heat_of(8);
  Tunable<std::int32_t> wrecked_car = heat_of(8);
  Tunable<std::int32_t> property = heat_of(2);
  Tunable<std::int32_t> speeding = heat_of(3);
  Tunable<std::int32_t> hit_officer = heat_of(15);
  Tunable<std::int32_t> killed_officer = heat_of(15);
  Tunable<std::int32_t> shot_police_car = heat_of(6);
  Tunable<std::int32_t> car_blown_up = heat_of(15);
  Tunable<std::int32_t> trespass = heat_of(10);
  LOCKSTEP_FIELDS(gunfire, hit_pedestrian, killed_pedestrian, carjack, lock_picked, wrecked_car,
                  property, speeding, hit_officer, killed_officer, shot_police_car, car_blown_up,
                  trespass)
};

struct StarTuning {
  Tunable<std::int32_t> heat;  ///< from which it is held
  Tunable<float> lose;         ///< s unseen and without a crime that take it away
  Tunable<std::int32_t> cars;
  Tunable<std::int32_t> officers;  ///< in each
  LOCKSTEP_FIELDS(heat, lose, cars, officers)
};

constexpr StarTuning star_tuning(std::int32_t heat, float lose, std::int32_t cars,
                                 std::int32_t officers) {
  return {{heat, 1, 1000}, {lose, 0.5F, 600.0F}, {cars, 0, 32}, {officers, 1, 4}};
}

inline constexpr std::uint8_t max_stars = 3;

struct WantedTuning {
  CrimeHeat heat;
  StarTuning one_star = star_tuning(10, 10, 1, 1);
  StarTuning two_stars = star_tuning(25, 15, 2, 1);
  StarTuning three_stars = star_tuning(45, 20, 4, 2);
  Tunable<std::int32_t> most_heat{60, 1, 1000};
  Tunable<float> witness{30.0F, 0.0F, 200.0F};         ///< m from a crime
  Tunable<float> gunfire_heard{15.0F, 0.0F, 200.0F};   ///< m from a muzzle, a shot's end or a blast
  Tunable<float> burst{1.0F, 0.0F, 60.0F};             ///< s of shooting that are one crime
  Tunable<float> speeding_share{1.5F, 1.0F, 5.0F};     ///< of the limit
  Tunable<float> speeding_least{54.0F, 0.0F, 300.0F};  ///< km/h
  Tunable<float> speeding_every{5.0F, 0.1F, 60.0F};    ///< s
  Tunable<float> cools_after{3.0F, 0.0F, 120.0F};      ///< s unseen and without a crime
  Tunable<float> cools_every{1.0F, 0.05F, 60.0F};      ///< s for each point
  Tunable<float> respray_unseen{5.0F, 0.0F, 120.0F};   ///< s before a respray that fools them
  Tunable<float> arrest_within{5.0F, 1.0F, 30.0F};     ///< m of an officer
  Tunable<float> arrest_after{0.75F, 0.05F, 30.0F};    ///< s of standing still
  Tunable<float> still{1.0F, 0.1F, 5.0F};              ///< m/s, on foot or in a car
  Tunable<float> pull_out_after{3.0F, 0.1F, 60.0F};    ///< s in a car that is still
  Tunable<std::int32_t> fine{100, 0, 100'000};
  Tunable<std::int32_t> fine_a_star{150, 0, 100'000};
  Tunable<std::int32_t> fine_a_point{10, 0, 100'000};
  LOCKSTEP_FIELDS(heat, one_star, two_stars, three_stars, most_heat, witness, gunfire_heard, burst,
                  speeding_share, speeding_least, speeding_every, cools_after, cools_every,
                  respray_unseen, arrest_within, arrest_after, still, pull_out_after, fine,
                  fine_a_star, fine_a_point)

  /// Returns the tuning of a wanted level. `stars` is at least 1.
  [[nodiscard]] const StarTuning& star(std::uint8_t stars) const {
    return stars == 1 ? one_star : stars == 2 ? two_stars : three_stars;
  }
  [[nodiscard]] std::int32_t heat_floor(std::uint8_t stars) const {
    return stars == 0 ? 0 : star(stars).heat.value;
  }
};

/// The numbers of the units. In all else an officer is a chaser of the `pursuit` preset.
struct PoliceTuning {
  Tunable<float> sight{60.0F, 2.0F, 200.0F};     ///< m
  Tunable<float> cone{240.0F, 10.0F, 360.0F};    ///< degrees
  Tunable<float> approach{4.0F, 1.0F, 60.0F};    ///< m
  Tunable<float> send_every{1.5F, 0.1F, 60.0F};  ///< s
  Tunable<std::int32_t> most_units{8, 0, 64};
  Tunable<float> spawn_min{45.0F, 10.0F, 500.0F};   ///< m from the player
  Tunable<float> spawn_best{70.0F, 10.0F, 500.0F};  ///< m
  Tunable<float> spawn_max{120.0F, 20.0F, 500.0F};  ///< m
  Tunable<float> spawn_clear{10.0F, 0.0F, 50.0F};  ///< m before and behind it that are free of cars
  Tunable<float> spawn_apart{40.0F, 0.0F,
                             200.0F};  ///< m from the player's other units, if it can be
  Tunable<float> gone_after{10.0F, 0.1F, 600.0F};   ///< s from giving up
  Tunable<float> gone_beyond{60.0F, 0.0F, 500.0F};  ///< m from every player
  Tunable<float> ram_least{3.0F, 0.0F, 30.0F};      ///< m/s of a car that it rams
  Tunable<float> brake_share{0.6F, 0.1F, 1.0F};     ///< of its brakes, toward one that is slower
  Tunable<float> box_within{35.0F, 5.0F, 200.0F};   ///< m of a car that has stopped
  Tunable<float> box_gap{1.5F, 0.5F, 10.0F};        ///< m that it leaves to it
  Tunable<float> tune_force{1.25F, 1.0F, 3.0F};     ///< the pursuit tune, at three stars
  Tunable<float> tune_speed{1.2F, 1.0F, 3.0F};
  Tunable<float> tune_grip{1.1F, 1.0F, 3.0F};
  Tunable<std::int32_t> boosts_from{2, 1, 4};  ///< stars; 4 for never
  Tunable<std::int32_t> rams_from{2, 1, 4};
  Tunable<std::int32_t> fires_from{3, 1, 4};
  Tunable<float> home_share{0.3F, 0.05F, 1.0F};  ///< of its top speed, once it gives up
  Tunable<float> box_pace{6.0F, 1.0F, 20.0F};    ///< m/s, close by a car that it boxes in
  LOCKSTEP_FIELDS(sight, cone, approach, send_every, most_units, spawn_min, spawn_best, spawn_max,
                  spawn_clear, spawn_apart, gone_after, gone_beyond, ram_least, brake_share,
                  box_within, box_gap, tune_force, tune_speed, tune_grip, boosts_from, rams_from,
                  fires_from, home_share, box_pace)
};

/// The numbers of the spike strips.
struct StripTuning {
  Tunable<float> speed{8.0F, 0.0F, 100.0F};  ///< m/s of a player who gets one
  Tunable<float> every{8.0F, 0.1F, 600.0F};
  Tunable<float> nearest{40.0F, 10.0F, 500.0F};  ///< ahead
  Tunable<float> farthest{160.0F, 20.0F, 1000.0F};
  Tunable<float> short_of{5.0F, 0.0F, 30.0F};  ///< the junction
  Tunable<float> car_back{7.0F, 3.0F, 30.0F};
  Tunable<float> unroll{1.0F, 0.05F, 10.0F};
  Tunable<float> reel{1.2F, 0.05F, 10.0F};
  Tunable<float> met_within{8.0F, 1.0F, 50.0F};
  Tunable<float> passed_by{14.0F, 1.0F, 100.0F};
  Tunable<float> lies_for{30.0F, 1.0F, 600.0F};
  Tunable<float> gone_beyond{70.0F, 0.0F, 500.0F};  ///< from every player, for its unit
  Tunable<float> gone_after{20.0F, 0.0F, 600.0F};
  LOCKSTEP_FIELDS(speed, every, nearest, farthest, short_of, car_back, unroll, reel, met_within,
                  passed_by, lies_for, gone_beyond, gone_after)
};

struct Tuning {
  WantedTuning wanted;
  PoliceTuning police;
  StripTuning strips;
  LOCKSTEP_FIELDS(wanted, police, strips)
};

}  // namespace lockstep::police
