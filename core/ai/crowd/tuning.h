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

/// Both bounds carry `meaning`; their keys, `least` and `most`, tell them apart.
constexpr RandomRange range_of(float least, float most, const char* unit, const char* meaning) {
  return {{least, 0.0F, 1000.0F, unit, meaning}, {most, 0.0F, 1000.0F, unit, meaning}};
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

constexpr HourRange hours(float from, float to, const char* meaning) {
  return {{from, 0.0F, 24.0F, "hour", meaning}, {to, 0.0F, 24.0F, "hour", meaning}};
}

struct DayTuning {
  HourRange shops = hours(8, 20, "Hours when shops are open and the whole crowd is out");
  HourRange night = hours(23, 5.5F, "Hours when the fewest people are out");
  HourRange morning = hours(6, 9, "Hours of the morning peak of joggers and dog walkers");
  HourRange evening = hours(17, 21, "Hours of the evening peak of joggers and dog walkers");
  HourRange to_work = hours(6.5F, 10, "Hours when commuters go to work");
  HourRange from_work = hours(16.5F, 20, "Hours when commuters go home");
  HourRange sweeping = hours(5, 9.5F, "Hours when street sweepers are out");
  HourRange smoking = hours(7.5F, 23, "Hours when smokers are out");
  HourRange buses = hours(6, 23, "Hours when people wait for buses");
  HourRange sitting = hours(7, 21, "Hours when people sit on benches");
  Tunable<float> twilight_share{0.65F, 0.0F, 1.0F, "ratio",
                                "Share of the crowd that is out between shop hours and night"};
  Tunable<float> night_share{0.3F, 0.0F, 1.0F, "ratio", "Share of the crowd that is out at night"};
  Tunable<float> peak{2.0F, 0.0F, 10.0F, "ratio",
                      "Multiplier of a role's spawn weight in its peak hours"};
  LOCKSTEP_FIELDS(shops, night, morning, evening, to_work, from_work, sweeping, smoking, buses,
                  sitting, twilight_share, night_share, peak)
};

/// The spawn weights of the ordinary roles and of the routines. The two sets are drawn from
/// separately.
struct RoleMix {
  Tunable<float> civilian{5.0F, 0.0F, 100.0F, "weight",
                          "Spawn weight of civilians among the ordinary roles"};
  Tunable<float> commuter{3.0F, 0.0F, 100.0F, "weight",
                          "Spawn weight of commuters among the ordinary roles"};
  Tunable<float> jogger{1.5F, 0.0F, 100.0F, "weight",
                        "Spawn weight of joggers among the ordinary roles"};
  Tunable<float> shopkeeper{2.0F, 0.0F, 100.0F, "weight",
                            "Spawn weight of shopkeepers among the ordinary roles"};
  Tunable<float> dog_walker{2.0F, 0.0F, 100.0F, "weight",
                            "Spawn weight of dog walkers among the routines"};
  Tunable<float> street_sweeper{1.5F, 0.0F, 100.0F, "weight",
                                "Spawn weight of street sweepers among the routines"};
  Tunable<float> foot_officer{1.0F, 0.0F, 100.0F, "weight",
                              "Spawn weight of officers on foot among the routines"};
  Tunable<float> smoker{1.5F, 0.0F, 100.0F, "weight", "Spawn weight of smokers among the routines"};
  Tunable<float> vendor{1.5F, 0.0F, 100.0F, "weight", "Spawn weight of vendors among the routines"};
  Tunable<float> queuer{2.0F, 0.0F, 100.0F, "weight",
                        "Spawn weight of bus passengers among the routines"};
  Tunable<float> sitter{2.0F, 0.0F, 100.0F, "weight",
                        "Spawn weight of bench sitters among the routines"};
  LOCKSTEP_FIELDS(civilian, commuter, jogger, shopkeeper, dog_walker, street_sweeper, foot_officer,
                  smoker, vendor, queuer, sitter)
};

/// Where people spawn and despawn, and in which roles.
struct CrowdTuning {
  Tunable<float> spawn_min{30.0F, 0.0F, 500.0F, "m",
                           "Distance from a player within which nobody spawns or despawns"};
  Tunable<float> spawn_max{120.0F, 10.0F, 1000.0F, "m",
                           "Longest distance from the nearest player at which people spawn"};
  Tunable<float> despawn{160.0F, 10.0F, 2000.0F, "m",
                         "Distance from every player beyond which people and dogs despawn"};
  Tunable<float> elbow_room{1.5F, 0.5F, 20.0F, "m",
                            "Clearance from other people that a new pedestrian needs"};
  Tunable<std::int32_t> least_walk{6, 1, 1000, "count",
                                   "Fewest nodes of a connected pavement that people spawn on"};
  Tunable<float> place_within{40.0F, 5.0F, 200.0F, "m",
                              "Radius in which a new pedestrian looks for a door or a spot"};
  Tunable<float> door_away{45.0F, 0.0F, 600.0F, "s",
                           "Time that a door stays empty after its shopkeeper went in"};
  Tunable<float> routine_share{
      0.33F, 0.0F, 1.0F, "ratio",
      "Share of new pedestrians that get a routine instead of an ordinary role"};
  Tunable<float> post_share{0.5F, 0.0F, 1.0F, "ratio",
                            "Share of the routines that is kept at bus stops, kiosks and stalls"};
  Tunable<std::int32_t> queue{4, 1, 20, "count", "Most people waiting at one bus stop"};
  Tunable<float> corpse{20.0F, 0.0F, 600.0F, "s", "Shortest time that the dead stay"};
  Tunable<float> cross_reach{
      60.0F, 5.0F, 500.0F, "m",
      "Length of each arm of the cross that people wander without pavements"};
  Tunable<float> cross_width{12.0F, 1.0F, 100.0F, "m",
                             "Width of each arm of the cross that people wander without pavements"};
  RoleMix mix;
  DayTuning hours;
  LOCKSTEP_FIELDS(spawn_min, spawn_max, despawn, elbow_room, least_walk, place_within, door_away,
                  routine_share, queue, corpse, cross_reach, cross_width, mix, hours, post_share)
};

/// How pedestrians move and react.
struct PedestrianTuning {
  Tunable<float> stroll{1.5F, 0.2F, 10.0F, "m/s", "Normal walking speed"};
  Tunable<float> brisk{2.0F, 0.2F, 10.0F, "m/s",
                       "Speed of a commuter, and of anybody returning to the pavement"};
  Tunable<float> jog{3.4F, 0.2F, 10.0F, "m/s", "Speed of a jogger"};
  Tunable<float> with_a_dog{1.2F, 0.2F, 10.0F, "m/s", "Speed of a dog walker"};
  Tunable<float> sweep{0.5F, 0.1F, 10.0F, "m/s", "Speed of a street sweeper"};
  Tunable<float> beat{1.3F, 0.2F, 10.0F, "m/s", "Speed of an officer on foot"};
  Tunable<float> keep_right{0.4F, 0.0F, 1.0F, "m",
                            "Offset to the right of a pavement's middle that people walk at"};
  Tunable<float> rest_share{0.25F, 0.0F, 1.0F, "ratio", "Chance that a stroller rests at a node"};
  RandomRange rest = range_of(2, 5, "s", "Duration of a stroller's rest");
  RandomRange kerb = range_of(2, 4, "s", "Wait of a commuter or an officer before a crossing");
  RandomRange at_an_end = range_of(5, 12, "s", "Wait at each end of a commute");
  RandomRange commute = range_of(60, 220, "m", "Length of a commute");
  RandomRange loop = range_of(40, 140, "m", "Distance from the start of a loop to each corner");
  RandomRange shop = range_of(6, 12, "s", "Time between a shopkeeper's steps out");
  RandomRange smoke = range_of(30, 60, "s", "Time that a smoker stays outside");
  RandomRange sit = range_of(30, 90, "s", "Time spent on a bench");
  Tunable<float> aside{1.2F, 0.5F, 5.0F, "m",
                       "Distance from a door or a counter, and between people in a queue"};
  Tunable<float> bus_within{6.0F, 1.0F, 30.0F, "m",
                            "Distance from the stop to a bus's door within which people board"};
  Tunable<float> gap_brake{2.0F, 0.5F, 10.0F, "m/s²",
                           "Hardest braking that somebody stepping off the kerb asks of traffic"};
  Tunable<float> gap_time{2.0F, 0.0F, 10.0F, "s",
                          "Reaction time that somebody stepping off the kerb leaves traffic"};
  Tunable<float> red_brake{4.0F, 0.5F, 10.0F, "m/s²",
                           "Hardest braking that somebody crossing at a red light asks of traffic"};
  Tunable<float> walk_phase{5.0F, 1.0F, 60.0F, "s",
                            "Time after a light turns red in which people start over any crossing"};
  Tunable<float> patience{15.0F, 1.0F, 300.0F, "s",
                          "Time at a kerb before a stroller turns away; at lights, a cycle more"};
  Tunable<float> scare{15.0F, 0.0F, 200.0F, "m",
                       "Range within which gunfire makes a pedestrian flee"};
  Tunable<float> flee{3.0F, 0.1F, 60.0F, "s", "Duration of a flight"};
  Tunable<float> flee_pace{30.0F, 3.0F, 35.0F, "km/h", "Speed while fleeing"};
  LOCKSTEP_FIELDS(stroll, brisk, jog, with_a_dog, sweep, beat, keep_right, rest_share, rest, kerb,
                  at_an_end, commute, loop, shop, smoke, sit, aside, bus_within, gap_brake,
                  gap_time, red_brake, walk_phase, patience, scare, flee, flee_pace)
};

/// How dogs move and react.
struct DogTuning {
  Tunable<float> lead{2.2F, 1.0F, 10.0F, "m", "Length of a dog's lead"};
  RandomRange decide = range_of(1.5F, 5, "s", "Time between the decisions of a dog on a lead");
  Tunable<float> ahead{1.6F, 0.0F, 10.0F, "m",
                       "Farthest ahead of its walker that a dog places itself"};
  Tunable<float> behind{
      1.1F, 0.0F, 10.0F, "m",
      "Farthest behind its walker that a dog places itself, and a stray's following distance"};
  RandomRange beside = range_of(0.7F, 1.25F, "m", "Sideways distance of a dog from its walker");
  Tunable<float> change_side{0.4F, 0.0F, 1.0F, "ratio",
                             "Chance that a dog changes sides at a decision"};
  Tunable<float> sniff_share{0.4F, 0.0F, 1.0F, "ratio",
                             "Chance that a dog on a lead stops to sniff at a decision"};
  Tunable<float> sniff_within{
      3.0F, 0.0F, 20.0F, "m",
      "Radius in which a dog finds another dog, or a stray finds a spot, to sniff"};
  RandomRange sniff = range_of(2, 5, "s", "Duration of a sniff or of a stray's pause");
  Tunable<float> taut_for{1.25F, 0.1F, 20.0F, "s",
                          "Time on a taut lead before a dog stops sniffing"};
  Tunable<float> sit_after{3.5F, 0.1F, 60.0F, "s",
                           "Time that its walker must stand still before a dog sits"};
  Tunable<float> slowed{
      0.6F, 0.0F, 1.0F, "ratio",
      "Share of their speed that a walker keeps while the dog sniffs or catches up"};
  Tunable<std::int32_t> strays{3, 0, 100, "count", "Most ambient strays at once"};
  Tunable<std::int32_t> stray_per{8, 1, 1000, "count", "People for each ambient stray"};
  Tunable<float> stray_pace{1.8F, 0.2F, 10.0F, "m/s",
                            "Speed of a stray, and of a dog going to sniff"};
  Tunable<float> pause_share{0.3F, 0.0F, 1.0F, "ratio", "Chance that a stray pauses at a node"};
  Tunable<float> follow_share{0.3F, 0.0F, 1.0F, "ratio",
                              "Chance that a stray follows somebody nearby from a node"};
  Tunable<float> follow_within{8.0F, 0.0F, 50.0F, "m",
                               "Radius in which a stray finds somebody to follow"};
  RandomRange follow = range_of(5, 12, "s", "Time that a stray follows somebody");
  Tunable<float> scare{22.0F, 0.0F, 200.0F, "m", "Range within which gunfire makes a dog bolt"};
  Tunable<float> bolt{2.5F, 0.1F, 60.0F, "s", "Duration of a bolt"};
  RandomRange calm = range_of(1.5F, 3.5F, "s", "Time that a dog stands after bolting");
  Tunable<float> back_within{45.0F, 0.0F, 500.0F, "m",
                             "Distance from its walker within which a dog returns after a fright"};
  Tunable<float> back_for{15.0F, 0.1F, 300.0F, "s",
                          "Time that a dog tries to return before it becomes a stray"};
  Tunable<float> ran_off{
      20.0F, 0.0F, 200.0F, "m",
      "Distance from its walker beyond which a dog stays when the walker despawns"};
  Tunable<float> car_speed{3.0F, 0.0F, 50.0F, "m/s", "Speed above which a dog dodges a car"};
  Tunable<float> car_miss{0.7F, 0.0F, 10.0F, "m",
                          "Clearance from a car's side under which a dog dodges"};
  Tunable<float> car_time{0.9F, 0.0F, 10.0F, "s",
                          "Time before a car arrives at which a dog dodges"};
  Tunable<float> tumble{1.5F, 0.1F, 30.0F, "s",
                        "Time that a dog stays down after being knocked over"};
  RandomRange bark = range_of(8, 30, "s", "Time between barks");
  Tunable<float> eagerness{3.0F, 0.2F, 20.0F, "1/s",
                           "Speed that a dog adds for each metre from its place beside the walker"};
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
