// Builds the city, and spawns what a scenario starts with.

#include "core/city/city.h"
#include "core/city/red_time.h"
#include "core/sim/crowding.h"

namespace lockstep {

namespace {

/// Returns the key of a start command to point at when it is refused. It is empty if the scenario
/// left the place to the city.
template <class Command>
std::string_view error_key_of(const Command& command, const Name& refusal) {
  if constexpr (requires { &Command::error_key; }) {
    return command.error_key(refusal);
  } else if constexpr (requires { command.at.has_value(); }) {
    return command.at ? "at" : "";
  } else {
    return requires { command.at; }
    ? "at" : "";
  }
}

}  // namespace

City::City(CitySetup setup, const CityTuning& tuning, std::uint64_t seed,
           std::optional<Type> input_type, std::unique_ptr<BuiltLevel> level)
    : setup_(std::move(setup)),
      tuning_(tuning),
      input_type_(input_type ? std::move(*input_type) : type_of<TickInput>()),
      level_(level ? std::move(level) : std::make_unique<OwnLevel>(setup_.level, tuning_)),
      world_(level_->world()),
      sim_(world_, tuning_.sim_tuning()),
      movement_tuning_{tuning_.nav, tuning_.walk, tuning_.wheel},
      planner_(world_, tuning_.nav),
      nav_{sim_, planner_, movement_tuning_},
      services_{nav_,
                clock_,
                tuning_,
                [this](EntityId id) { return describe(id).status; },
                [this](std::uint32_t light) {
                  return red_time_left(traffic().lights(), world_.signals, light, sim_.tick());
                },
                [this]() -> const Pavements& { return level_->pavements(); },
                seed},
      stop_lines_(sim_) {
  construct_directors();
  if (setup_.clock) {
    clock_.set(*setup_.clock, 0);
  }
  populate();
  prepare_directors();
  stop_lines_.reset();
  report_events();
}

City::~City() = default;

template <class T>
T& City::provide() {
  if constexpr (IsDirector<T>) {
    auto& slot = std::get<std::optional<T>>(directors_);
    if (!slot) {
      [&]<class... Need>(TypeList<Need...> /*needs*/) {
        slot.emplace(services_, setup_, tuning_, this->provide<Need>()...);
      }(typename T::Needs{});
    }
    return *slot;
  } else {
    return tuning_;
  }
}

void City::construct_directors() {
  std::size_t index = 0;
  AllDirectors::for_each_type([&]<class Each>() { tick_order_[index++] = &this->provide<Each>(); });
  constexpr auto order = stored_order::sorted(AllDirectors::names, stored_order::counters);
  std::ranges::transform(order, observation_order_.begin(),
                         [&](std::size_t at) { return tick_order_[at]; });
}

void City::populate() {
  for (std::size_t index = 0; index < setup_.players.size(); ++index) {
    const roster::PlayerSetup& player = setup_.players[index];
    const auto number = static_cast<std::uint8_t>(index + 1);
    const std::string path = item_path("players", index);
    execute_at_start(roster::Join{number, player.vehicle, player.at, player.heading, player.y,
                                  player.on_foot, player.weapons, player.name},
                     path);
    execute_at_start(roster::MakeInvincible{number, player.invincible}, path);
  }
  after_players_ = sim_.state().clock.next_id;
  for_each_start_command(setup_, [this](const CityCommand& command, const std::string& path) {
    execute_at_start(command, path);
  });
  begin_tick();
  spawn_props();
  sim_.apply(commands_.commands());
}

void City::execute_at_start(const CityCommand& command, const std::string& path) {
  const std::vector<SimEvent>& events = sim_.state().events;
  const auto earlier = static_cast<std::ptrdiff_t>(events.size());
  begin_tick();
  Name refusal = execute(command);
  sim_.apply(commands_.commands());
  const auto refused =
      std::find_if(events.begin() + earlier, events.end(),
                   [](const SimEvent& each) { return each.type == SimEventType::refused; });
  if (refusal == Name{} && refused != events.end()) {
    refusal = label_of(refused->refusal);
  }
  if (refusal == Name{}) {
    return;
  }
  std::string reason(refusal.view());
  std::ranges::replace(reason, '_', ' ');
  if (refusal == label_of(Refusal::out_of_range)) {
    reason = explain_crowding(sim_, commands_.commands()).value_or(reason);
  }
  const std::string_view key =
      std::visit([&](const auto& each) { return error_key_of(each, refusal); }, command);
  throw FieldError(key.empty() ? path : field_path(path, key), "it cannot start there: " + reason);
}

void City::prepare_directors() {
  const auto prepare = [this]<class Command>(const Command& command) {
    using Owner = AllDirectors::OwnerOf<Command>;
    if constexpr (requires(Owner * owner, const TickContext& tick) {
                    owner->prepare(command, tick);
                  }) {
      this->director<Owner>().prepare(command, tick_context());
    }
  };
  for_each_start_command(setup_, [&](const CityCommand& command, const std::string& /*path*/) {
    std::visit(prepare, command);
  });
  for (const TimedCommand& timed : setup_.commands) {
    std::visit(prepare, timed.do_);
  }
}

void City::restart() {
  for (Director* each : tick_order_) {
    each->on_restart();
  }
  const std::uint32_t shift = index_of(sim_.state().clock.next_id) - index_of(after_players_);
  for_each_start_command(setup_, [&](CityCommand command, const std::string& /*path*/) {
    // A dummy's vehicle comes back under a new id.
    if (auto* dummy = std::get_if<SpawnDummy>(&command);
        dummy != nullptr && dummy->in >= after_players_ && !is_alias(dummy->in)) {
      dummy->in = static_cast<EntityId>(index_of(dummy->in) + shift);
    }
    execute_or_report(command);
  });
  spawn_props();
}

void City::spawn_props() {
  for (const LevelProp& prop : world_.level.pieces) {
    commands_.spawn(SpawnProp{.prop = prop});
    name_spawned(prop.name, commands_.commands().size() - 1);
  }
}

}  // namespace lockstep
