#include "core/city/city_game.h"

#include "core/city/invariants.h"
#include "core/city/random_players.h"
#include "core/city/script.h"

namespace lockstep {
namespace {

CitySetup checked_setup(const Value& keys, const Playbook& playbook) {
  auto setup = from_value<CitySetup>(keys);
  check_setup(setup, playbook);
  return setup;
}

}  // namespace

std::vector<TuningEntry> CityGame::tuning(const TuningOverrides& overrides) const {
  return list_tuning(resolve_tuning<CityTuning>(overrides));
}

Document CityGame::read_setup(const Value& keys) const {
  return to_document(checked_setup(keys, playbook_));
}

Type CityGame::setup_type() const { return type_of<CitySetup>(); }

Type CityGame::input_type() const { return type_of<TickInput>(); }

std::unique_ptr<Simulation> CityGame::start(const RunSpec& spec) const {
  return std::make_unique<City>(checked_setup(decode(spec.setup), playbook_),
                                resolve_tuning<CityTuning>(spec.overrides), spec.seed, playbook_,
                                spec.input_type);
}

std::unique_ptr<Script> CityGame::script(const Simulation& run) const {
  return std::make_unique<CityScript>(dynamic_cast<const City&>(run));
}

std::unique_ptr<Script> CityGame::random_players(const Simulation& run, std::uint64_t seed) const {
  return std::make_unique<RandomPlayers>(dynamic_cast<const City&>(run), seed);
}

std::unique_ptr<InvariantChecker> CityGame::invariant_checker(const Simulation& run) const {
  return std::make_unique<CityInspector>(dynamic_cast<const City&>(run));
}

}  // namespace lockstep
