#include "core/city/city_metrics.h"

#include <algorithm>

#include "core/ai/chasers/profile.h"
#include "core/base/disc.h"
#include "core/base/trig.h"

namespace lockstep::metric_source {
namespace {

using enum MetricDirection;

constexpr MetricMargin harm_margin{0.05};  ///< one more in twenty runs
constexpr MetricMargin count_margin{0.1, 0.1};
constexpr MetricMargin time_margin{0.5, 0.1};    ///< s
constexpr MetricMargin damage_margin{5.0, 0.1};  ///< health
constexpr MetricMargin pace_margin{0.05, 0.05};  ///< m/s

constexpr float stuck_speed = 0.1F;     ///< m/s
constexpr double stuck_grace = 2.0;     ///< s, since turning or giving way is not being stuck
constexpr float reach_distance = 8.0F;  ///< m between centres, which covers two cars that touch

/// Returns how far a point is from an entity's outline.
float distance_to(const ObservedEntity& entity, Vec2 point) {
  const Box outline{entity.position, direction_of(entity.heading), 0.5F * entity.length,
                    0.5F * entity.width};
  return distance(point, closest_point(outline, point));
}

/// The event names the driver, who is not observed while seated, so the nearest vehicle is blamed.
bool blame_nearest_vehicle(Event& event, const Observation& seen) {
  const ObservedEntity* victim = find_by_id(seen.entities, event.subject);
  const ObservedEntity* nearest = nullptr;
  for (const ObservedEntity& each : seen.entities) {
    if (each.form == Form::vehicle &&
        (nearest == nullptr ||
         distance_to(each, event.position) < distance_to(*nearest, event.position))) {
      nearest = &each;
    }
  }
  event.other = nearest != nullptr ? nearest->id : EntityId::none;
  return victim != nullptr && victim->class_ == "person";
}

bool is_of_character(Event& event, const Observation& seen) {
  const ObservedEntity* victim = find_by_id(seen.entities, event.subject);
  return victim != nullptr && victim->form == Form::character;
}

/// Returns the side of a soldier or a gang's member, which is its role, and no name for any other.
Name side_of(const ObservedEntity& entity) {
  const bool is_in_a_gang =
      entity.kind == "chaser" &&
      std::ranges::count(names_of<chasers::ChaserPreset>, entity.role.view()) == 0;
  return entity.kind == "soldier" || is_in_a_gang ? entity.role : Name{};
}

bool is_friendly_fire(Event& event, const Observation& seen) {
  const ObservedEntity* victim = find_by_id(seen.entities, event.subject);
  const ObservedEntity* attacker = find_by_id(seen.entities, event.other);
  return victim != nullptr && attacker != nullptr && victim->kind == attacker->kind &&
         victim != attacker && side_of(*victim) == side_of(*attacker);
}

TimeUntil time_to_reach_a_player(Name hunter) {
  return {[hunter](const Observation& seen) {
    return std::ranges::any_of(seen.entities, [&](const ObservedEntity& player) {
      return player.kind == "player" &&
             std::ranges::any_of(seen.entities, [&](const ObservedEntity& each) {
               return each.kind == hunter && within(each.position, player.position, reach_distance);
             });
    });
  }};
}

/// Adds a metric of one kind, which runs without that kind lack.
void add(MetricTable& table, Name kind, std::string_view name, decltype(MetricSpec::source) source,
         MetricDirection better, MetricMargin margin, const char* unit = "") {
  table.push_back({.name = field_path(kind.view(), name),
                   .source = std::move(source),
                   .better = better,
                   .margin = margin,
                   .unit = unit,
                   .only_with = kind});
}

/// Most scenarios stage a few cars for a few seconds. There a percentile or an extreme is one
/// moment of one car, and the longest wait is a matter of when it met a red light. So these margins
/// are what a player would notice.
void set_smoothness_margins(MetricTable& table) {
  const std::initializer_list<std::pair<const char*, MetricMargin>> margins{
      {"*.accel_p50", {0.1, 0.05}},  {"*.accel_p99", {0.1, 0.02}}, {"*.decel_max", {0.3, 0.1}},
      {"*.jerk_p99", {0.5, 0.1}},    {"*.jerk_max", {10.0, 0.2}},  {"*.mean_speed", {0.1, 0.015}},
      {"*.longest_wait", {5.0, 0.1}}};
  for (const auto& [name, margin] : margins) {
    std::ranges::find(table, name, &MetricSpec::name)->margin = margin;
  }
  // A script or a person decides how a player drives, so a rougher ride is news but no loss.
  table.push_back({.name = "player.*", .better = none});
  table.push_back({.name = "player.samples", .better = ignore});
  // Their largest jerk is that of a kerb or a bump.
  table.push_back({.name = "actor.jerk_max", .better = ignore});
  table.push_back({.name = "player.jerk_max", .better = ignore});
}

void add_vehicle_metrics(MetricTable& table) {
  // Wrecks and abandoned cars are `parked`, and a `dummy` does not drive: neither has any flow to
  // keep up, and fewer of them is no loss.
  table.push_back({.name = "parked.*", .better = ignore});
  table.push_back({.name = "dummy.*", .better = ignore});
  // Pursuers ram, skid and run red lights on purpose. They are judged by whether they arrive.
  table.push_back({.name = "chaser.*", .better = ignore});
  table.push_back({.name = "police.*", .better = ignore});
  const auto run_over = [](std::vector<Name> types) {
    return Events{.types = std::move(types),
                  .detail = "car",
                  .owner = Owner::other,
                  .select = blame_nearest_vehicle};
  };
  table.push_back({"*.people_hit", run_over({"knocked_down", "death"}), lower, harm_margin});
  table.push_back({"*.people_killed", run_over({"death"}), lower, harm_margin});
  table.push_back({"*.wrecks", Events{{"wreck"}}, lower, harm_margin});
}

void add_character_metrics(MetricTable& table) {
  const TimeInMode on_foot{.form = Form::character, .statistic = Statistic::mean_speed};
  table.push_back({"*.walk_speed", on_foot, none, pace_margin, "m/s", Form::character});
  table.push_back({.name = "traffic.walk_speed", .better = ignore});  // drivers seldom get out
  const Events hits{.types = {"hit"}, .sum_values = true, .select = is_of_character};
  table.push_back({"*.damage_taken", hits, none, damage_margin, "", Form::character});
  const Events deaths{.types = {"death"}, .select = is_of_character};
  table.push_back({"*.deaths", deaths, none, count_margin, "", Form::character});
  for (const std::string_view bystander : {"actor", "dog", "pedestrian", "traffic"}) {
    table.push_back({.name = field_path(bystander, "damage_taken"), .better = lower});
    table.push_back({field_path(bystander, "deaths"), {}, lower, harm_margin});
  }
  const auto add_stuck = [&](Name kind, std::vector<Name> moving_modes) {
    add(table, kind, "stuck_time",
        TimeInMode{std::move(moving_modes), kind, {}, stuck_speed, stuck_grace}, lower, time_margin,
        "s");
  };
  add_stuck("pedestrian", {"walk", "flee", "return"});
  add_stuck("dog", {"trot", "roam", "bolt", "return"});
  add_stuck("actor", {"goto", "race"});
  add_stuck("chaser", {"return", "flee"});
  add_stuck("police", {"return", "flee"});
  add_stuck("bot", {"patrol", "investigate", "chase", "flee", "return"});
  add_stuck("soldier", {"investigate", "retreat", "flee"});
  add_stuck("monster", {"investigate", "charge", "flee"});
  for (const Name kind : {"chaser", "police", "sentry", "soldier"}) {
    add(table, kind, "friendly_fire",
        Events{.types = {"hit"}, .kind = kind, .select = is_friendly_fire}, lower, count_margin);
  }
}

void add_civilian_metrics(MetricTable& table) {
  add(table, "pedestrian", "kerb_wait",
      TimeInMode{.modes = {"wait"},
                 .kind = "pedestrian",
                 .statistic = Statistic::longest_spell,
                 .except_role = "queuer"},
      lower, time_margin, "s");
  add(table, "pedestrian", "time_fleeing", TimeInMode{{"flee", "duck"}, "pedestrian"}, none,
      time_margin, "s");
  const Events arrivals{{"arrived", "finished", "safe", "went_indoors", "got_in"}, "actor"};
  add(table, "actor", "arrivals", arrivals, higher, count_margin);
  add(table, "actor", "time_to_arrive", TimeToEvent{arrivals}, lower, time_margin, "s");
  add(table, "actor", "gates", Events{{"gate"}}, higher, count_margin);
}

void add_opponent_metrics(MetricTable& table) {
  for (const Name kind : {"chaser", "police", "bot", "monster"}) {
    add(table, kind, "time_to_reach", time_to_reach_a_player(kind), lower, time_margin, "s");
  }
  add(table, "chaser", "time_chasing", TimeInMode{{"chase"}, "chaser"}, none, time_margin, "s");
  add(table, "police", "arrests", LastValue{"arrests"}, higher, count_margin);
  add(table, "police", "time_to_arrest", TimeToEvent{{{"arrest"}}}, lower, time_margin, "s");
  add(table, "police", "crimes_seen", Events{{"crime"}}, none, count_margin);
  // Stealth is a matter of balance: keener sentries spoil a level as much as duller ones.
  add(table, "sentry", "times_spotted", Events{{"spotted"}}, same, count_margin);
  add(table, "sentry", "alarms", Events{{"alarm"}}, same, count_margin);
  add(table, "sentry", "time_to_alarm", TimeToEvent{{{"alarm"}}}, same, time_margin, "s");
  add(table, "sentry", "bodies_found", Events{{"body_found"}}, same, count_margin);
  add(table, "bot", "tags", Events{{"tagged"}}, same, count_margin);
  add(table, "soldier", "cover_taken", Events{{"cover"}}, none, count_margin);
}

}  // namespace
}  // namespace lockstep::metric_source

void lockstep::add_city_metrics(MetricTable& table) {
  using namespace metric_source;
  // Most counters show a passing state, such as the clock. These are scores.
  table.push_back({.name = "counter.*", .better = ignore});
  for (const char* score : {"counter.kills", "counter.lanterns", "counter.stars"}) {
    table.push_back({.name = score, .margin = count_margin});
  }
  set_smoothness_margins(table);
  add_vehicle_metrics(table);
  add_character_metrics(table);
  add_civilian_metrics(table);
  add_opponent_metrics(table);
}
