// A director that shows a new event, kind, mode or counter adds its name here.

#include "tools/cli/city/city_vocabulary.h"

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

std::vector<std::string_view> mode_names() {
  static const Playbook playbook = standard_playbook();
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

}  // namespace

Vocabulary CityWithVocabulary::vocabulary() const {
  return {.events = event_names(),
          .kinds = {"actor", "bot", "chaser", "dog", "dummy", "monster", "object", "parked",
                    "pedestrian", "player", "police", "sentry", "soldier", "traffic"},
          .modes = mode_names(),
          .counters = counter_names()};
}

}  // namespace lockstep
