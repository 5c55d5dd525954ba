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

void report_state(const Invocation& invocation, Tick tick, std::string_view source,
                  const Snapshot& snapshot, const Value& observation) {
  Value::Record state;
  for (const SavedSection& section : snapshot) {
    state.push_back({section.name, decode(section.state)});
  }
  invocation.report({Value::Record{entry("tick", tick), entry("source", source),
                                   entry("state", state), entry("observation", observation)}},
                    fmt::format("{}, from the {}\n", tick_text(tick), source) +
                        fields_text({state}, "") + fields_text(observation, "observation"));
}

/// Between keyframes the state is known only by running up to it.
Status inspect_by_replay(const Invocation& invocation, const std::filesystem::path& file,
                         Tick tick) {
  Snapshot snapshot;
  Value observation;
  const ReplayResult result = simulate(
      invocation, file,
      [&](FrameSource& source) {
        if (source.frame().tick == tick) {
          snapshot = snapshot_in(source.state().value(), source.header());
          observation = to_value(source.observation());
        }
      },
      tick);
  report_state(invocation, tick, "replay", snapshot, observation);
  if (result.divergence && !invocation.has("--set")) {
    log_warning(
        fmt::format("this build's state differs from the recorded one from {}; only a "
                    "keyframe shows the recorded state",
                    tick_text(result.divergence->tick)));
    return Status::differs;
  }
  return warn_if_incomplete(file, result.ending);
}

Status inspect(const Invocation& invocation) {
  const std::filesystem::path file = *invocation.text("FILE");
  const auto tick = invocation.whole("--tick", 0, std::numeric_limits<Tick>::max());
  Reader reader(file);
  if (!tick) {
    const Value json = header_json(reader);
    invocation.report(json, header_text(json));
    return warn_if_incomplete(file, reader.read_to_end());
  }
  const TickRecord* record = reader.next();
  while (record != nullptr && record->tick < *tick) {
    record = reader.next();
  }
  if (record == nullptr) {
    throw Error(fmt::format("--tick {}: {} ends at {}", *tick, file.string(),
                            tick_text(reader.read_to_end().last_tick)));
  }
  if (!record->keyframe || invocation.has("--set")) {
    return inspect_by_replay(invocation, file, record->tick);
  }
  const Header& header = reader.header();
  report_state(invocation, record->tick, "keyframe", snapshot_in(*record->keyframe, header),
               decode(header.observation_type, record->keyframe->observation));
  return warn_if_incomplete(file, reader.read_to_end());
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "Show a recording's header, or all its state at a tick",
          "run.replay --tick 600",
          {{"FILE", "", "A recording", true},
           {"--tick", "N", "Show the state at this tick"},
           options::set(),
           options::json()},
          inspect};
}

}  // namespace lockstep
