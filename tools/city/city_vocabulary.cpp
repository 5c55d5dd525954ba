// A director that shows a new event, kind, class, role, mode, detail or counter adds its name here.

#include "tools/city/city_vocabulary.h"

#include <algorithm>

#include "core/city/city.h"

namespace lockstep {
namespace {

/// The enumerators of `Enums`, and `others`, each once.
template <class... Enums>
std::vector<std::string_view> names_from(std::vector<std::string_view> others) {
  (others.insert(others.end(), names_of<Enums>.begin(), names_of<Enums>.end()), ...);
  std::ranges::sort(others);
  others.erase(std::unique(others.begin(), others.end()), others.end());
  return others;
}

std::vector<std::string_view> event_names() {
  // clang-format off
  return names_from<SimEventType>({
      "joined", "junction_crossing", "red_run", "reset", "stuck_removed", "clamped",    // traffic
      "bark", "finished", "gate", "pickup", "safe", "threatened", "throw",              // people
      "arrest", "crime", "dispatch", "stars", "zone_entered",                           // police
      "alarm", "body_found", "phase", "spotted",                                        // stealth
      "bot_joined", "bot_left", "lantern", "round_lost", "round_won", "tagged",         // bots
      "action", "action_ended", "cover", "intel_stale", "lock_expired", "order", "peek",
      "plan", "planning_stopped", "state"});                                            // A-Life
  // clang-format on
}

const Playbook& the_playbook() {
  static const Playbook playbook = standard_playbook();
  return playbook;
}

std::vector<std::string_view> mode_names() {
  const Playbook& playbook = the_playbook();
  std::vector<std::string_view> modes{"burning", "flipped",    "loose",
                                      "offline", "threatened", "wrecked"};
  for (const StateSet* states : {&playbook.human, &playbook.ability}) {
    for (const FighterState& state : *states) {
      modes.push_back(state.name.view());
    }
  }
  return names_from<Activity, AlertPhase, BotMode, ChaserMode, Condition, DogMode, DriverMode, Duty,
                    ExDriverMode, PedestrianMode, RacerMode>(std::move(modes));
}

std::vector<std::string_view> counter_names() {
  // clang-format off
  std::vector<std::string_view> counters{
      "burning", "chasers", "flat_tyres", "flipped", "health", "hidden", "invincible", "kills",
      "player", "riding", "slot", "tuned", "visibility", "wrecked",                     // bodies
      "clock", "home", "hour", "lead", "leader", "passed", "safe", "work",              // people
      "arrests", "fine", "heat", "light_bar", "seen", "stars",                          // police
      "alarms", "awareness", "room_alert", "sight", "sight_angle", "times_seen",        // stealth
      "best_time", "bots", "bots_chasing", "bots_path", "bots_seeing", "countdown",
      "lantern", "lanterns", "lives", "round_time",                                     // bots
      "morale", "suspicion"};                                                           // A-Life
  // clang-format on
  const Conditions conditions;
  for_each_field(conditions,
                 [&](std::string_view name, float /*level*/) { counters.push_back(name); });
  return names_from<Item>(std::move(counters));
}

std::vector<std::string_view> detail_names() {
  // clang-format off
  std::vector<std::string_view> details{
      "a_goal_is_in_a_building", "no_free_door_or_spot", "no_open_lane_that_way",
      "no_pavement_near", "no_room", "no_signals", "no_spawn_point", "no_such_bot",
      "no_such_player", "no_such_road", "not_one_of_its_states", "player_is_in_already",
      "the_police_are_off", "too_many_bots", "too_many_chasers", "too_many_fighters",
      "too_many_sentries",                                                              // refused
      "aimed_at", "guard_on_alert", "gunfire", "hit",                                   // threatened
      "camera", "stood_still", "zone"};                                                 // the law
  // clang-format on
  const auto add = [&](const auto&... lists) {
    (details.insert(details.end(), lists.begin(), lists.end()), ...);
  };
  add(bot_names, BotTweaks::field_names, ChaserTweaks::field_names);
  const auto add_rows = [&](const auto&... tables) {
    (std::ranges::for_each(tables, [&](const auto& row) { details.push_back(row.name.view()); }),
     ...);
  };
  const Playbook& book = the_playbook();
  add_rows(book.human, book.monster, book.ability, book.evaluators, book.goals, book.actions);
  return names_from<AlertPhase, Cause, Condition, Crime, PeekPhase, Refusal, SentryRole,
                    SquadOrder>(std::move(details));
}

}  // namespace

Vocabulary CityWithVocabulary::vocabulary() const {
  return {.events = event_names(),
          .kinds = {"actor", "bot", "chaser", "dog", "dummy", "monster", "object", "parked",
                    "pedestrian", "player", "police", "sentry", "soldier", "traffic"},
          .modes = mode_names(),
          .counters = counter_names(),
          .classes = names_from<PropKind, Species, VehicleClass>({"grenade", "strip"}),
          .roles = names_from<ActorRole, BotRole, Breed, ChaserPreset, PedestrianRole, SentryRole>(
              {"officer", "pet", "stray", "strip_officer"}),
          .details = detail_names()};
}

std::vector<std::string> CityWithVocabulary::roles_in(const Document& setup) const {
  const Factions factions(from_value<CitySetup>(decode(setup)).factions);
  std::vector<std::string> names;
  for (const Factions::Faction& faction : factions.all()) {
    names.emplace_back(faction.name.view());
  }
  return names;
}

}  // namespace lockstep
