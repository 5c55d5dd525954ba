#include "core/city/city_game.h"

#include "core/city/city_metrics.h"
#include "core/city/entity_name_checks.h"
#include "core/city/invariants.h"
#include "core/city/players/random_players.h"
#include "core/city/players/script.h"

namespace lockstep {
namespace {

CitySetup checked_setup(const Value& keys, const alife::Playbook& playbook,
                        std::span<const NameUse> uses = {}) {
  auto setup = from_value<CitySetup>(keys);
  setup.playbook = playbook;
  check_entity_names(setup, uses);
  check_setup(setup);
  return setup;
}

std::vector<std::string_view> views_of(const NameSet& names) {
  return {names.all().begin(), names.all().end()};
}

}  // namespace

CityGame::CityGame(alife::Playbook playbook) : playbook_(std::move(playbook)) {
  CitySetup setup;
  setup.playbook = playbook_;
  names_ = City::observed_names(setup);
}

std::vector<TuningEntry> CityGame::tuning(const TuningOverrides& overrides) const {
  return list_tuning(resolve_tuning<CityTuning>(overrides));
}

Document CityGame::read_setup(const Value& keys) const {
  Value numbered = keys;
  const std::vector<NameUse> uses = replace_entity_names(numbered, setup_type());
  return to_document(checked_setup(numbered, playbook_, uses));
}

Type CityGame::setup_type() const { return type_of<CitySetup>(); }

Type CityGame::input_type() const { return type_of<TickInput>(); }

std::unique_ptr<Simulation> CityGame::start(const RunSpec& spec) const {
  CitySetup setup = checked_setup(decode(spec.setup), playbook_);
  const auto tuning = resolve_tuning<CityTuning>(spec.overrides);
  std::unique_ptr<BuiltLevel> level = build_level(setup.level, tuning);
  return std::make_unique<City>(std::move(setup), tuning, spec.seed, spec.input_type,
                                std::move(level));
}

std::unique_ptr<BuiltLevel> CityGame::build_level(const Level& level,
                                                  const SharedTuning& tuning) const {
  return std::make_unique<OwnLevel>(level, tuning);
}

std::unique_ptr<Script> CityGame::script(const Simulation& run) const {
  return std::make_unique<CityScript>(dynamic_cast<const City&>(run));
}

std::unique_ptr<Script> CityGame::random_players(const Simulation& run, std::uint64_t seed) const {
  return std::make_unique<RandomPlayers>(dynamic_cast<const City&>(run), seed);
}

std::unique_ptr<InvariantChecker> CityGame::invariant_checker(const Simulation& run) const {
  return std::make_unique<CityInvariantChecker>(dynamic_cast<const City&>(run));
}

std::optional<Bytes> CityGame::upgrade_input(const Type& layout, ByteView input) const {
  const auto upgraded = from_value<TickInput>(decode(layout, input), "input");
  return upgraded.empty() ? Bytes{} : pack(upgraded);
}

std::vector<TimedEntry> CityGame::timed_entries(const Document& setup) const {
  const auto keys = from_value<CitySetup>(decode(setup));
  std::vector<TimedEntry> entries;
  const auto add = [&](const std::string& path, const auto& list) {
    for (std::size_t index = 0; index < list.size(); ++index) {
      entries.push_back({item_path(path, index), to_ticks(list[index].at), pack(list[index])});
    }
  };
  add("commands", keys.commands);
  for (std::size_t index = 0; index < keys.players.size(); ++index) {
    add(field_path(item_path("players", index), "script"), keys.players[index].script);
  }
  return entries;
}

void CityGame::declare_metrics(MetricTable& table) const { add_city_metrics(table); }

Vocabulary CityGame::vocabulary() const {
  return {.events = views_of(names_.events),
          .kinds = views_of(names_.kinds),
          .modes = views_of(names_.modes),
          .counters = views_of(names_.counters),
          .classes = views_of(names_.classes),
          .roles = views_of(names_.roles),
          .details = views_of(names_.details)};
}

std::vector<std::string> CityGame::roles_in(const Document& setup) const {
  const ObservedNames names = City::observed_names(from_value<CitySetup>(decode(setup)));
  std::vector<std::string> added;
  std::ranges::set_difference(names.roles.all(), names_.roles.all(), std::back_inserter(added));
  return added;
}

}  // namespace lockstep
