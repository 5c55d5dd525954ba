// Spawns bots, fills seats with them, and executes their commands.

#include "core/ai/bots/bots.h"
#include "core/ai/toolkit/profile_overrides.h"
#include "core/ai/toolkit/spawn_places.h"

namespace lockstep::bots {
namespace {

constexpr Name no_such_bot = "no_such_bot";

}  // namespace

std::optional<Placement> BotDirector::start_of(const SpawnBot& command, std::size_t rank) const {
  if (command.at || !command.patrol.empty()) {
    return Placement{command.at ? *command.at : command.patrol.front(), command.y,
                     from_degrees(command.heading)};
  }
  const std::vector<Placement> points = spawn_points_of(nav_.sim, SpawnRole::guard);
  return points.empty() ? std::nullopt : std::optional(points[rank % points.size()]);
}

Bot& BotDirector::spawn_bot(const SpawnBot& command, const Placement& place,
                            const TickContext& tick) {
  const EntityId id = tick.commands.spawn(SpawnCharacter{.place = place});
  if (command.weapon != Item::fists) {
    tick.commands.push(Give{id, command.weapon});
  }
  if (command.disabled) {
    tick.commands.push(SetIndoors{id});
  }
  report_clamped_overrides(bot_profile(command.role, command.difficulty, tuning_.bots),
                           command.tune, id, tick.ai_events);
  std::vector<Bot>& bots = ensure_state().bots;
  const std::string_view spare = bot_names[bot_names.size() - 1 - bots.size() % bot_names.size()];
  return bots.emplace_back(
      Bot{.id = id,
          .name = shown_name(command.name != Name{} ? command.name.view() : spare),
          .role = command.role,
          .difficulty = command.difficulty,
          .tweaks = command.tune,
          .weapon = command.weapon,
          .team = command.team,
          .home = place,
          .patrol = command.patrol,
          .objective = command.objective,
          .rush = command.rush,
          .scared = command.scared,
          .disabled = command.disabled,
          .backs_off_until = nav_.sim.tick() + to_ticks(command.back_off),
          .rounds = scheduled_routine(command, place, command.patrol)});
}

void BotDirector::respawn(Bot& bot, const TickContext& tick) const {
  const Character* body = nav_.sim.character(bot.id);
  if (bot.disabled || body == nullptr) {
    return;
  }
  const bool is_there = body->foot && body->foot->feet() == bot.home.feet();
  if (const auto place = is_there ? bot.home : free_placement_near(nav_.sim, bot.home)) {
    tick.commands.push(Place{bot.id, *place});
    tick.commands.push(SetHealth{bot.id});
    bot.mind = {.hears_from = nav_.sim.tick() + 1};
    bot.backs_off_until = 0;
  }
}

SpawnBot BotDirector::command_for_seat(std::size_t seat) const {
  return seats_->bots.empty() ? SpawnBot{} : seats_->bots[seat % seats_->bots.size()];
}

// GCOVR_EXCL_START: refuses a bad scenario
void BotDirector::check_seats() const {
  for (std::size_t seat = 0; seats_ && seat < seats_->most_bots; ++seat) {
    const std::size_t listed = seats_->bots.size();
    const std::string path = listed == 0 ? "seats" : item_path("seats.bots", seat % listed);
    const std::optional<Placement> start = start_of(command_for_seat(seat), seat);
    if (!start) {
      throw FieldError(path, "give its bots an 'at', or the level a spawn point for guards");
    }
    if (nav_.sim.check(Species::person, start->feet()) != Refusal::none) {
      throw FieldError(path, "it cannot start there: inside a building");
    }
    if (validate_routine(scheduled_routine(command_for_seat(seat), *start), nav_.sim) != Name{}) {
      throw FieldError(path, "a place of its schedule is inside a building");
    }
  }
}
// GCOVR_EXCL_STOP

/// At most one bot joins in a tick, so that two never spawn on one spot.
void BotDirector::fill_seats(const TickContext& tick) {
  const auto wanted = static_cast<std::size_t>(
      std::clamp<std::ptrdiff_t>(seats_->players - std::ssize(tick.players), 0, seats_->most_bots));
  std::array<bool, bot_names.size() + 1> taken{};
  std::size_t seated = 0;
  for (const Bot& each : state->bots) {
    if (each.seat && ++seated > wanted) {
      tick.commands.push(Despawn{each.id});
      tick.ai_events.push_back(
          {"bot_left", each.id, {}, static_cast<float>(*each.seat + 1), bot_names[*each.seat]});
    } else if (each.seat) {
      taken[*each.seat] = true;
    }
  }
  if (seated >= wanted || state->bots.size() >= max_bots) {
    return;
  }
  const auto seat = static_cast<std::uint8_t>(std::ranges::find(taken, false) - taken.begin());
  const SpawnBot command = command_for_seat(seat);
  if (const auto place = free_placement_near(nav_.sim, *start_of(command, seat))) {
    Bot& bot = spawn_bot(command, *place, tick);
    bot.seat = seat;
    bot.name = command.name != Name{} ? bot.name : shown_name(bot_names[seat]);
    tick.ai_events.push_back(
        {"bot_joined", bot.id, {}, static_cast<float>(seat + 1), bot_names[seat]});
  }
}

Name BotDirector::execute(const SpawnBot& command, const TickContext& tick) {
  const std::size_t count = state ? state->bots.size() : 0;
  const std::optional<Placement> place = start_of(command, count);
  if (!place || count >= max_bots) {
    return place ? "too_many_bots" : "no_spawn_point";
  }
  if (const Refusal refusal = nav_.sim.check(Species::person, place->feet());
      refusal != Refusal::none) {
    return label_of(refusal);
  }
  const Name refusal = validate_routine(scheduled_routine(command, *place), nav_.sim);
  if (refusal == Name{}) {
    spawn_bot(command, *place, tick);
  }
  return refusal;
}

Name BotDirector::execute(const SetBot& command, const TickContext& tick) {
  if (!state || (command.id && !describe(*command.id))) {
    return no_such_bot;
  }
  for (Bot& each : state->bots) {
    if (command.id.value_or(each.id) == each.id) {
      merge_overrides(each.tweaks, command.tune);
      each.objective =
          command.objective || command.drop_objective ? command.objective : each.objective;
      each.rush = command.rush.value_or(each.rush);
      each.scared = command.scared.value_or(each.scared);
      each.disabled = command.disabled.value_or(each.disabled);
    }
  }
  report_clamped_overrides(profile_of({}), command.tune, command.id.value_or(EntityId::none),
                           tick.ai_events);
  return {};
}

Name BotDirector::execute(const BackOff& command, const TickContext& /*tick*/) {
  Bot* bot = state ? find_by_id(state->bots, command.id) : nullptr;
  if (bot == nullptr) {
    return no_such_bot;
  }
  bot->backs_off_until =
      nav_.sim.tick() + to_ticks(command.seconds.value_or(tuning_.bots.back_off));
  return {};
}

Name BotDirector::execute(const HoldBots& command, const TickContext& /*tick*/) {
  ensure_state().still_until = nav_.sim.tick() + to_ticks(command.seconds);
  return {};
}

Name BotDirector::execute(const PostNoise& command, const TickContext& /*tick*/) {
  ensure_state().noises.sounds.push_back(
      {{SoundKind::clatter, command.by, command.at, command.y, command.loudness}, nav_.sim.tick()});
  return {};
}

}  // namespace lockstep::bots
