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

}  // namespace

Vocabulary CityWithVocabulary::vocabulary() const {
  return {.events = names_from<SimEventType>({"alarm",
                                              "arrest",
                                              "bark",
                                              "body_found",
                                              "bot_joined",
                                              "bot_left",
                                              "clamped",
                                              "crime",
                                              "dispatch",
                                              "finished",
                                              "gate",
                                              "joined",
                                              "junction_crossing",
                                              "lantern",
                                              "phase",
                                              "pickup",
                                              "red_run",
                                              "reset",
                                              "round_lost",
                                              "round_won",
                                              "safe",
                                              "spotted",
                                              "stars",
                                              "stuck_removed",
                                              "tagged",
                                              "threatened",
                                              "throw",
                                              "zone_entered"}),
          .kinds = {"actor", "bot", "chaser", "dog", "dummy", "object", "parked", "pedestrian",
                    "player", "police", "sentry", "traffic"},
          .modes = names_from<Activity, AlertPhase, BotMode, ChaserMode, Condition, DogMode,
                              DriverMode, Duty, ExDriverMode, PedestrianMode, RacerMode>(
              {"burning", "flipped", "loose", "threatened", "wrecked"}),
          .counters = names_from<Item>(
              {"alarms",      "arrests",     "awareness",  "best_time",  "bots",    "bots_chasing",
               "bots_path",   "bots_seeing", "burning",    "chasers",    "clock",   "countdown",
               "fine",        "flat_tyres",  "flipped",    "health",     "heat",    "hidden",
               "home",        "hour",        "invincible", "kills",      "lantern", "lanterns",
               "lead",        "leader",      "light_bar",  "lives",      "passed",  "player",
               "riding",      "room_alert",  "round_time", "safe",       "seen",    "sight",
               "sight_angle", "slot",        "stars",      "times_seen", "tuned",   "work",
               "wrecked"})};
}

}  // namespace lockstep
