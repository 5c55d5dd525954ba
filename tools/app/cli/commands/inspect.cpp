#include <fmt/format.h>

#include <limits>

#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"
#include "tools/app/report/recording_report.h"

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

void report_state(const Invocation& invocation, std::string_view source, const TickState& at) {
  const auto& [tick, header, keyframe, input] = at;
  Value::Record state;
  for (const SavedSection& section : snapshot_in(keyframe, header)) {
    state.push_back({section.name, decode(section.state)});
  }
  if (header.is_trace) {  // its one section has no name
    state = std::get<Value::Record>(Value(state.at(0).value).held);
  }
  const Value observation = decode_observation(header.observation_type, keyframe.observation);
  Value::Record json{entry("tick", tick), entry("source", source), entry("state", state),
                     entry("observation", observation)};
  std::string text = fields_text({state}, "");
  if (!header.is_trace) {
    text += fields_text(observation, "observation");
  } else if (!input.empty()) {
    json.push_back({"input", decode(header.spec.input_type, input)});
    text += fields_text(json.back().value, "input");
  }
  invocation.report({json},
                    fmt::format("{}, from the {}\n", tick_text(tick, header.rate), source) + text);
}

/// Between keyframes the state is known only by running up to it.
Status inspect_by_replay(const Invocation& invocation, const std::filesystem::path& file,
                         Tick tick) {
  TickState state;
  const ReplayResult result = simulate(
      invocation, file,
      [&](FrameSource& source) {
        if (source.frame().tick == tick) {
          state = state_of(source);
        }
      },
      tick);
  report_state(invocation, "replay", state);
  if (result.divergence && !invocation.has("--set")) {
    log_warning(
        fmt::format("this build's state differs from the recorded one from {}; only a "
                    "keyframe shows the recorded state",
                    tick_text(result.divergence->tick, result.rate)));
    return Status::differs;
  }
  return warn_if_incomplete(file, result.ending, result.rate);
}

Status inspect(const Invocation& invocation) {
  const std::filesystem::path file = *invocation.text("FILE");
  const auto tick = invocation.whole("--tick", 0, std::numeric_limits<Tick>::max());
  const std::unique_ptr<StoredSource> run = open_stored_run(invocation.game, file);
  const TickRate rate = run->header().rate;
  if (!tick) {
    const Value json = header_json(*run);
    invocation.report(json, header_text(json));
    return warn_if_incomplete(file, run->read_to_end(), rate);
  }
  bool has_frame = run->advance();
  while (has_frame && run->frame().tick < *tick) {
    has_frame = run->advance();
  }
  if (!has_frame) {
    throw Error(fmt::format("--tick {}: {} ends at {}", *tick, file.string(),
                            tick_text(run->read_to_end().last_tick, rate)));
  }
  if (run->frame().tick != *tick) {
    throw Error(fmt::format("--tick {}: {} lacks it; the next that it has is {}", *tick,
                            file.string(), tick_text(run->frame().tick, rate)));
  }
  if (!run->has_state() || invocation.has("--set")) {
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
           options::set(),
           options::json()},
          inspect};
}

}  // namespace lockstep
