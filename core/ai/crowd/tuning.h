#pragma once

// The tuning of the crowd: its population, its pedestrians and its dogs.

#include "core/base/fields.h"
#include "core/base/random.h"
#include "core/base/tick.h"
#include "core/base/tunable.h"

namespace lockstep::crowd {

/// The bounds of a number that is drawn at random each time it is needed.
struct RandomRange {
  Tunable<float> least;
  Tunable<float> most;
  LOCKSTEP_FIELDS(least, most)

  [[nodiscard]] float draw(Random& random) const { return random.between(least, most); }
  /// Draws a duration in seconds, and returns the tick at which it ends.
  [[nodiscard]] Tick end(Tick now, Random& random) const { return now + to_ticks(draw(random)); }
};

constexpr RandomRange range_of(float least, float most) {
  return {{least, 0.0F, 1000.0F}, {most, 0.0F, 1000.0F}};
}

/// A span of hours of the day, which may cross midnight.
struct HourRange {
  Tunable<float> from;
  Tunable<float> to;
  LOCKSTEP_FIELDS(from, to)

  [[nodiscard]] bool contains(float hour) const {
    return from <= to ? hour >= from && hour < to : hour >= from || hour < to;
  }
};

constexpr HourRange hours(float from, float to) { return {{from, 0.0F, 24.0F}, {to, 0.0F, 24.0F}}; }

struct DayTuning {
  HourRange shops = hours(8, 20);
  HourRange night = hours(23, 5.5F);
  HourRange morning = hours(6, 9);  ///< joggers, and more dog walkers
  HourRange evening = hours(17, 21);
  HourRange to_work = hours(6.5F, 10);
  HourRange from_work = hours(16.5F, 20);
  HourRange sweeping = hours(5, 9.5F);
  HourRange smoking = hours(7.5F, 23);
  HourRange buses = hours(6, 23);
  HourRange sitting = hours(7, 21);
  Tunable<float> twilight_share{0.65F, 0.0F, 1.0F};  ///< of the crowd, between shops and night
  Tunable<float> night_share{0.3F, 0.0F, 1.0F};
  Tunable<float> peak{2.0F, 0.0F, 10.0F};  ///< times a role's weight, in its own hours
  LOCKSTEP_FIELDS(shops, night, morning, evening, to_work, from_work, sweeping, smoking, buses,
                  sitting, twilight_share, night_share, peak)
};

/// The spawn weights of the ordinary roles and of the routines. The two sets are drawn from
/// separately.
struct RoleMix {
  Tunable<float> civilian{5.0F, 0.0F, 100.0F};
  Tunable<float> commuter{3.0F, 0.0F, 100.0F};
  Tunable<float> jogger{1.5F, 0.0F, 100.0F};
  Tunable<float> shopkeeper{2.0F, 0.0F, 100.0F};
  Tunable<float> dog_walker{2.0F, 0.0F, 100.0F};
  Tunable<float> street_sweeper{1.5F, 0.0F, 100.0F};
  Tunable<float> foot_officer{1.0F, 0.0F, 100.0F};
  Tunable<float> smoker{1.5F, 0.0F, 100.0F};
  Tunable<float> vendor{1.5F, 0.0F, 100.0F};
  Tunable<float> queuer{2.0F, 0.0F, 100.0F};
  Tunable<float> sitter{2.0F, 0.0F, 100.0F};
  LOCKSTEP_FIELDS(civilian, commuter, jogger, shopkeeper, dog_walker, street_sweeper, foot_officer,
                  smoker, vendor, queuer, sitter)
};

/// Where people spawn and despawn, and in which roles.
struct CrowdTuning {
  Tunable<float> spawn_min{30.0F, 0.0F, 500.0F};     ///< m from the nearest player
  Tunable<float> spawn_max{120.0F, 10.0F, 1000.0F};  ///< m
  Tunable<float> despawn{160.0F, 10.0F, 2000.0F};    ///< m
  Tunable<float> elbow_room{1.5F, 0.5F, 20.0F};      ///< m around a newcomer
  Tunable<std::int32_t> least_walk{6, 1, 1000};      ///< nodes of a pavement that is worth walking
  Tunable<float> place_within{40.0F, 5.0F,
                              200.0F};            ///< m in which a newcomer takes a door or a spot
  Tunable<float> door_away{45.0F, 0.0F, 600.0F};  ///< s that a door stays empty
  Tunable<float> routine_share{0.33F, 0.0F, 1.0F};
  Tunable<std::int32_t> queue{4, 1, 20};            ///< people at a bus stop, at most
  Tunable<float> corpse{20.0F, 0.0F, 600.0F};       ///< s that the dead lie, at least
  Tunable<float> cross_reach{60.0F, 5.0F, 500.0F};  ///< m of each arm of the open cross
  Tunable<float> cross_width{12.0F, 1.0F, 100.0F};  ///< m
  RoleMix mix;
  DayTuning hours;
  LOCKSTEP_FIELDS(spawn_min, spawn_max, despawn, elbow_room, least_walk, place_within, door_away,
                  routine_share, queue, corpse, cross_reach, cross_width, mix, hours)
};

/// How pedestrians move and react.
struct PedestrianTuning {
  Tunable<float> stroll{1.5F, 0.2F, 10.0F};
  Tunable<float> brisk{2.0F, 0.2F, 10.0F};
  Tunable<float> jog{3.4F, 0.2F, 10.0F};
  Tunable<float> with_a_dog{1.2F, 0.2F, 10.0F};
  Tunable<float> sweep{0.5F, 0.1F, 10.0F};
  Tunable<float> beat{1.3F, 0.2F, 10.0F};
  Tunable<float> keep_right{0.4F, 0.0F, 1.0F};   ///< m from the middle of a pavement
  Tunable<float> rest_share{0.25F, 0.0F, 1.0F};  ///< of the nodes that a stroller rests at
  RandomRange rest = range_of(2, 5);
  RandomRange kerb = range_of(2, 4);  ///< that a commuter or an officer waits before a crossing
  RandomRange at_an_end = range_of(5, 12);  ///< of a commute
  RandomRange commute = range_of(60, 220);  ///< m
  RandomRange loop = range_of(40, 140);     ///< m from its start to each corner
  RandomRange shop = range_of(6, 12);       ///< between a shopkeeper's steps out
  RandomRange smoke = range_of(30, 60);
  RandomRange sit = range_of(30, 90);
  Tunable<float> aside{1.2F, 0.5F, 5.0F};        ///< m from a door or a counter, and in a queue
  Tunable<float> bus_within{6.0F, 1.0F, 30.0F};  ///< m from the stop to a bus's door
  Tunable<float> gap_brake{2.0F, 0.5F, 10.0F};   ///< m/s² that traffic is asked for, at most
  Tunable<float> gap_time{2.0F, 0.0F, 10.0F};    ///< s before it must begin to brake
  Tunable<float> patience{15.0F, 1.0F, 300.0F};  ///< s at a kerb before a stroller turns away
  Tunable<float> scare{15.0F, 0.0F, 200.0F};     ///< m from gunfire
  Tunable<float> flee{3.0F, 0.1F, 60.0F};        ///< s
  Tunable<float> flee_pace{30.0F, 3.0F, 35.0F};  ///< km/h
  LOCKSTEP_FIELDS(stroll, brisk, jog, with_a_dog, sweep, beat, keep_right, rest_share, rest, kerb,
                  at_an_end, commute, loop, shop, smoke, sit, aside, bus_within, gap_brake,
                  gap_time, patience, scare, flee, flee_pace)
};

/// How dogs move and react.
struct DogTuning {
  Tunable<float> lead{2.2F, 1.0F, 10.0F};
  RandomRange decide = range_of(1.5F, 5);
  Tunable<float> ahead{1.6F, 0.0F, 10.0F};  ///< of its walker, at most
  Tunable<float> behind{1.1F, 0.0F, 10.0F};
  RandomRange beside = range_of(0.7F, 1.25F);
  Tunable<float> change_side{0.4F, 0.0F, 1.0F};  ///< share of its decisions
  Tunable<float> sniff_share{0.4F, 0.0F, 1.0F};
  Tunable<float> sniff_within{3.0F, 0.0F, 20.0F};
  RandomRange sniff = range_of(2, 5);
  Tunable<float> taut_for{1.25F, 0.1F, 20.0F};  ///< before it leaves off sniffing
  Tunable<float> sit_after{3.5F, 0.1F, 60.0F};  ///< that its walker has stood
  Tunable<float> slowed{0.6F, 0.0F, 1.0F};      ///< share of its pace left to a walker
  Tunable<std::int32_t> strays{3, 0, 100};      ///< at most
  Tunable<std::int32_t> stray_per{8, 1, 1000};  ///< people that the hour wants
  Tunable<float> stray_pace{1.8F, 0.2F, 10.0F};
  Tunable<float> pause_share{0.3F, 0.0F, 1.0F};   ///< of the nodes that a stray stops at
  Tunable<float> follow_share{0.3F, 0.0F, 1.0F};  ///< at which it follows somebody near
  Tunable<float> follow_within{8.0F, 0.0F, 50.0F};
  RandomRange follow = range_of(5, 12);
  Tunable<float> scare{22.0F, 0.0F, 200.0F};
  Tunable<float> bolt{2.5F, 0.1F, 60.0F};
  RandomRange calm = range_of(1.5F, 3.5F);
  Tunable<float> back_within{45.0F, 0.0F, 500.0F};
  Tunable<float> back_for{15.0F, 0.1F, 300.0F};
  Tunable<float> ran_off{20.0F, 0.0F, 200.0F};  ///< from a walker who leaves, for it to stay out
  Tunable<float> car_speed{3.0F, 0.0F, 50.0F};  ///< of a car that it dodges, at least
  Tunable<float> car_miss{0.7F, 0.0F, 10.0F};
  Tunable<float> car_time{0.9F, 0.0F, 10.0F};
  Tunable<float> tumble{1.5F, 0.1F, 30.0F};
  RandomRange bark = range_of(8, 30);
  Tunable<float> eagerness{3.0F, 0.2F, 20.0F};  ///< m/s for each metre from its place
  LOCKSTEP_FIELDS(lead, decide, ahead, behind, beside, change_side, sniff_share, sniff_within,
                  sniff, taut_for, sit_after, slowed, strays, stray_per, stray_pace, pause_share,
                  follow_share, follow_within, follow, scare, bolt, calm, back_within, back_for,
                  ran_off, car_speed, car_miss, car_time, tumble, bark, eagerness)
};

struct Tuning {
  CrowdTuning crowd;
  PedestrianTuning pedestrians;
  DogTuning dogs;
  LOCKSTEP_FIELDS(crowd, pedestrians, dogs)
};

}  // namespace lockstep::crowd
