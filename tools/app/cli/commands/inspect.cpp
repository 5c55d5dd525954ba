#include <fmt/format.h>

#include <limits>

#include "replayer/playback/seek.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/commands/moment_options.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/piped_input.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/report/entity_filter.h"
#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"
#include "tools/app/report/recording_report.h"
#include "tools/app/viewer/entity_log.h"

namespace lockstep {
namespace {

/// One tick of a run.
struct TickState {
  Tick tick = 0;
  Header header;
  Keyframe keyframe;
  Bytes input;
};

TickState state_of(FrameSource& source) {
  const Frame& frame = source.frame();
  return {frame.tick,
          source.header(),
          source.state().value(),
          {frame.input.begin(), frame.input.end()}};
}

/// Returns the entity that `--entity` names: by its id, or as `log` knows it.
EntityId entity_named(const std::string& name, const viewer::EntityLog& log, Tick tick) {
  const std::vector<viewer::KnownEntity> found = log.find(name, tick);
  if (!found.empty() && found[0].is_exact) {
    return found[0].id;
  }
  const std::optional<std::uint64_t> id = parse_whole(name);
  if (!id || *id > std::numeric_limits<std::uint32_t>::max()) {
    throw Error(
        fmt::format("--entity: no entity has the id or the name '{}' by tick {}", name, tick));
  }
  return EntityId{static_cast<std::uint32_t>(*id)};
}

/// Keeps only what is about the entity that `--entity` names.
void keep_entity(const std::string& name, const TickState& at, viewer::EntityLog log,
                 Value::Record& state, Value& observation) {
  log.add(at.tick, observation_in(at.keyframe, at.header));
  const EntityId entity = entity_named(name, log, at.tick);
  const EntityRecords records = find_entity_records(at.header, at.keyframe);
  if (std::ranges::count(records, entity, &EntityRecords::value_type::second) == 0) {
    throw Error(fmt::format("--entity: there is no entity '{}' at {}", name,
                            tick_text(at.tick, at.header.rate)));
  }
  state = std::get<Value::Record>(
      records_of(entity, records, {state}, "").value_or(Value{Value::Record{}}).held);
  observation = observation_of(entity, observation);
}

void report_state(const Invocation& invocation, std::string_view source, const TickState& at,
                  viewer::EntityLog log = {}) {
  const auto& [tick, header, keyframe, input] = at;
  Value::Record state;
  for (const SavedSection& section : snapshot_in(keyframe, header)) {
    state.push_back({section.name, decode(section.state)});
  }
  if (header.is_trace) {  // its one section has no name
    state = std::get<Value::Record>(Value(state.at(0).value).held);
  }
  Value observation = decode_observation(header.observation_type, keyframe.observation);
  const std::optional<std::string> entity = invocation.text("--entity");
  if (entity) {
    keep_entity(*entity, at, std::move(log), state, observation);
  }
  Value::Record json{entry("tick", tick), entry("source", source), entry("state", state),
                     entry("observation", observation)};
  std::string text = fields_text({state}, "");
  if (!header.is_trace) {
    for (const auto& [name, part] : *observation.as<Value::Record>()) {
      text += entity && part == Value{Value::List{}}
                  ? ""
                  : fields_text(part, field_path("observation", name));
    }
  } else if (!input.empty() && !entity) {
    json.push_back({"input", decode(header.spec.input_type, input)});
    text += fields_text(json.back().value, "input");
  }
  invocation.report({json},
                    fmt::format("{}, from the {}\n", tick_text(tick, header.rate), source) + text);
}

/// Returns whether `--entity` is a name, which only the events since tick 0 can tell.
bool names_an_entity(const Invocation& invocation) {
  const std::optional<std::string> entity = invocation.text("--entity");
  return entity && !parse_whole(*entity);
}

/// Runs up to the tick from the start, where no keyframe can serve.
Status inspect_by_replay(const Invocation& invocation, const std::filesystem::path& file,
                         Tick tick) {
  TickState state;
  viewer::EntityLog log;
  const ReplayResult result = simulate(
      invocation, file,
      [&](FrameSource& source) {
        if (names_an_entity(invocation)) {
          log.add(source.frame().tick, source.observation());
        }
        if (source.frame().tick == tick) {
          state = state_of(source);
        }
      },
      tick);
  report_state(invocation, "replay", state, std::move(log));
  if (result.divergence && !invocation.has("--set")) {
    log_warning(
        fmt::format("this build's state differs from the recorded one from {}; only a "
                    "keyframe shows the recorded state{}",
                    tick_text(result.divergence->tick, result.rate),
                    names_an_entity(invocation) ? ", and only for an entity's id" : ""));
    return Status::differs;
  }
  return warn_if_incomplete(file, result.ending, result.rate);
}

Status inspect(const Invocation& invocation) {
  spool_piped_runs(invocation);
  const std::filesystem::path file = *invocation.text("FILE");
  const std::unique_ptr<StoredSource> run = open_stored_run(invocation.game, file);
  const TickRate rate = run->header().rate;
  const std::optional<Tick> tick = tick_of(invocation, rate, 0, std::numeric_limits<Tick>::max());
  if (!tick && invocation.has("--entity")) {
    throw Error("--entity: say when, with --tick or --time");
  }
  if (!tick) {
    const Value json = header_json(*run);
    invocation.report(json, header_text(json));
    return warn_if_incomplete(file, run->read_to_end(), rate);
  }
  if (!invocation.has("--set") && !names_an_entity(invocation) && !run->header().is_trace) {
    TickState state;
    if (const std::optional<SeekResult> found = seek(
            invocation.game, file, *tick, [&](FrameSource& source) { state = state_of(source); })) {
      report_state(invocation, found->is_keyframe ? "keyframe" : "replay", state);
      return warn_if_incomplete(file, found->ending, rate);
    }
  }
  const std::string moment = invocation.has("--time") ? "--time " + *invocation.text("--time")
                                                      : fmt::format("--tick {}", *tick);
  bool has_frame = run->advance();
  while (has_frame && run->frame().tick < *tick) {
    has_frame = run->advance();
  }
  if (!has_frame) {
    throw Error(fmt::format("{}: {} ends at {}", moment, file.string(),
                            tick_text(run->read_to_end().last_tick, rate)));
  }
  if (run->frame().tick != *tick) {
    throw Error(fmt::format("{}: {} lacks it; the next that it has is {}", moment, file.string(),
                            tick_text(run->frame().tick, rate)));
  }
  if (!run->has_state() || invocation.has("--set") ||
      (names_an_entity(invocation) && !run->header().is_trace)) {
    return inspect_by_replay(invocation, file, run->frame().tick);
  }
  report_state(invocation, run->header().is_trace ? "trace" : "keyframe", state_of(*run));
  return warn_if_incomplete(file, run->read_to_end(), rate);
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "Show the header of a recording or a trace, or all its state at a tick",
          "run.replay --tick 600",
          {{"FILE", "", "A recording or a trace", true},
           {"--tick", "N", "Show the state at this tick"},
           options::time(),
           {"--entity", "ID", "Show only the entity with this id or name"},
           options::set(),
           options::json()},
          inspect};
}

}  // namespace lockstep
