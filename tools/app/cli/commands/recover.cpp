#include "replayer/playback/recover.h"

#include <fmt/format.h>

#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/outputs.h"
#include "tools/app/cli/piped_input.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {
namespace {

Status recover_file(const Invocation& invocation) {
  spool_piped_runs(invocation);
  const std::filesystem::path recording = *invocation.text("FILE");
  const Destination destination = output_of(invocation, FileKind::recording, {recording});
  catch_interrupts();
  OutputFile file(destination);
  Progress progress("recovering", length_for_progress(recording));
  const ReplayResult result =
      recover(invocation.game, recording, file, [&](FrameSource& /*source*/) {
        throw_if_interrupted();
        progress.advance();
      });
  file.commit();
  progress.clear();
  if (result.verdict != Verdict::identical) {
    log_warning(
        "this build does not replay it identically, so it has added no keyframe or metrics");
  }
  const Ending& ending = result.ending;
  const std::string name = destination.path.string();
  invocation.report(
      {Value::Record{entry("file", name), entry("ticks", ending.last_tick),
                     entry("damage", ending.complete() ? Value{} : Value{ending.damage})}},
      fmt::format("{}  recovered up to {}; {} is {}\n", name,
                  tick_text(ending.last_tick, result.rate), recording.string(),
                  ending.complete() ? "whole" : ending.damage));
  return Status::passed;
}

}  // namespace

Command recover_command() {
  return {"recover",
          "Copy the intact part of a truncated or damaged recording into a valid one",
          "crashed.replay -o saved.replay",
          {{"FILE", "", "A recording", true},
           options::output("The recording to write"),
           options::force(),
           options::json()},
          recover_file};
}

}  // namespace lockstep
