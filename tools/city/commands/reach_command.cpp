#include "tools/city/commands/reach_command.h"

#include <fmt/format.h>

#include "core/city/city.h"
#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

struct NamedPlace {
  std::string name;
  Point3 place;
  LOCKSTEP_FIELDS(name, place)
};

NamedPlace place_in(const std::string& option, const std::string& text) {
  std::vector<float> numbers;
  for (std::size_t from = 0; from <= text.size() && numbers.size() <= 3;) {
    const std::size_t to = std::min(text.find(',', from), text.size());
    const double number = parse_number(text.substr(from, to - from)).value_or(HUGE_VAL);
    numbers.push_back(std::abs(number) <= level_extent ? static_cast<float>(number) : float_max);
    from = to + 1;
  }
  if (numbers.size() < 2 || numbers.size() > 3 || std::ranges::count(numbers, float_max) > 0) {
    throw Error(fmt::format("{}: expected X,Z or X,Z,HEIGHT in metres, within 50 km, not '{}'",
                            option, text));
  }
  return {option, {{numbers[0], numbers[1]}, numbers.size() == 3 ? numbers[2] : 0.0F}};
}

/// Returns the places where the level expects a character to be able to stand.
std::vector<NamedPlace> places_of(const Level& level) {
  std::vector<NamedPlace> places;
  const auto add_all = [&](std::string_view list, const auto& entries) {
    for (std::size_t index = 0; index < entries.size(); ++index) {
      places.push_back({item_path(list, index), {entries[index].at, entries[index].y}});
    }
  };
  add_all("spawn_points", level.spawn_points);
  add_all("cover", level.cover);
  for (std::size_t index = 0; index < level.ladders.size(); ++index) {
    places.push_back({item_path("ladders", index) + ".foot", level.ladders[index].foot});
    places.push_back({item_path("ladders", index) + ".top", level.ladders[index].top});
  }
  for (std::size_t index = 0; index < level.lifts.size(); ++index) {
    const LevelLift& lift = level.lifts[index];
    for (std::size_t stop = 0; stop < lift.stops.size(); ++stop) {
      places.push_back(
          {item_path(item_path("lifts", index) + ".stops", stop), {lift.at, lift.stops[stop]}});
    }
  }
  return places;
}

std::string line_of(const NamedPlace& each, std::string_view what) {
  return fmt::format("{} at [{}, {}], {} m up: {}\n", each.name, each.place.at.x, each.place.at.z,
                     each.place.y, what);
}

Status run_reach(const Invocation& invocation) {
  std::vector<NamedPlace> places;
  for (const std::string& text : invocation.texts("--to")) {
    places.push_back(place_in("--to", text));
  }
  RunSpec spec = read_game_scenario(invocation.game, *invocation.text("SCENARIO")).spec;
  spec.overrides = invocation.overrides(spec.overrides);
  const std::unique_ptr<Simulation> run = invocation.game.start(spec);
  const City& city = dynamic_cast<const City&>(*run);
  const std::vector<NamedPlace> own = places_of(city.sim().world().level);
  const std::optional<std::string> from = invocation.text("--from");
  if (own.empty() && (!from || places.empty())) {
    throw Error("the level has no spawn point, cover, ladder or lift; give --from and --to");
  }
  Planner planner(city.sim().world(), city.tuning().nav);
  const std::vector<NamedPlace> starts = from ? std::vector{place_in("--from", *from)} : own;
  const auto start = std::ranges::find_if(starts, [&](const NamedPlace& each) {
    return planner.reach(each.place, each.place) == SearchOutcome::complete;
  });
  if (start == starts.end()) {
    throw Error(from ? "--from: nobody could stand there"
                     : "nobody could stand at any of the level's places");
  }
  places = places.empty() ? own : places;

  std::vector<NamedPlace> unreachable;
  std::vector<NamedPlace> unknown;
  std::string text = line_of(*start, "the start");
  for (const NamedPlace& each : places) {
    const SearchOutcome outcome = planner.reach(start->place, each.place);
    if (outcome != SearchOutcome::complete) {
      const bool too_far = outcome == SearchOutcome::partial;
      (too_far ? unknown : unreachable).push_back(each);
      text += line_of(each, too_far ? "too far to tell" : "UNREACHABLE");
    }
  }
  const std::uint64_t reached = places.size() - unreachable.size() - unknown.size();
  invocation.report({Value::Record{entry("from", *start), entry("reached", reached),
                                   entry("unreachable", unreachable), entry("unknown", unknown)}},
                    fmt::format("{}{} of {} can be reached on foot\n", text, reached,
                                count_text(places.size(), "place")));
  return unreachable.empty() ? Status::passed : Status::differs;
}

}  // namespace

Command reach_command() {
  return {
      "reach",
      "Find the places of a level that nobody on foot could get to",
      "scenarios/first.toml --from 0,0 --to 110,90",
      {{"SCENARIO", "", "A scenario, whose level is checked", true},
       {"--from", "X,Z[,HEIGHT]", "Where to start (default: the level's first place)"},
       {"--to", "X,Z[,HEIGHT]",
        "Check this place, not the level's spawn points, cover, ladders and lifts", false, true},
       options::set(),
       options::json()},
      run_reach};
}

}  // namespace lockstep
