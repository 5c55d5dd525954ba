#include <fmt/format.h>

#include "replayer/metrics/metrics.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/outputs.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {
namespace {

std::string row_of(Tick tick, const ObservedEntity& entity) {
  return fmt::format("{:.2f},{},{},{},{},{},{},{},{},{},{},{}\n", to_seconds(tick),
                     index_of(entity.id), csv_cell(entity.kind.view()),
                     csv_cell(entity.class_.view()), csv_cell(entity.role.view()),
                     entity.position.x, entity.position.z, entity.heading, entity.speed,
                     entity.length, entity.width, csv_cell(entity.mode.view()));
}

std::string row_of(Tick tick, const Event& event) {
  return fmt::format("{:.3f},{},{},{},{},{},{},{},{}\n", to_seconds(tick),
                     csv_cell(event.type.view()), index_of(event.subject),
                     csv_cell(event.kind.view()), index_of(event.other), event.position.x,
                     event.position.z, event.value, csv_cell(event.detail.view()));
}

Status export_rows(const Invocation& invocation) {
  const std::filesystem::path recording = *invocation.text("FILE");
  const Destination destination = output_of(invocation, FileKind::other, {recording});
  catch_interrupts();
  OutputFile file(destination);
  std::uint64_t rows = 0;
  const auto write_entities = [&](Tick tick, const Observation& seen) {
    for (const ObservedEntity& entity : seen.entities) {
      if (entity.form != Form::object) {
        file.write(row_of(tick, entity));
        ++rows;
      }
    }
  };
  const bool events = invocation.has("--events");
  const auto write_tick = [&](FrameSource& source) {
    const Tick tick = source.frame().tick;
    if (tick == 0) {
      file.write(events ? "time,type,subject,kind,other,x,z,value,detail\n"
                        : "time,id,kind,class,role,x,z,heading,speed,length,width,mode\n");
    }
    if (events) {
      for (const Event& event : source.observation().events) {
        file.write(row_of(tick, event));
        ++rows;
      }
    } else if (tick % ticks_per_sample == 0) {
      write_entities(tick, source.observation());
    }
  };
  const ReplayResult result = simulate(invocation, recording, write_tick);
  file.commit();
  const std::string name = destination.path.string();
  if (invocation.has("--json")) {
    invocation.report({Value::Record{entry("file", name), entry("rows", rows),
                                     entry("verdict", to_text(result.verdict)),
                                     entry("complete", result.ending.complete())}},
                      "");
  } else {
    log_info(name + "  " + count_text(rows, "row"));  // the rows themselves may be on stdout
  }
  return warn_if_incomplete("the rows", invocation, recording, result);
}

}  // namespace

Command export_command() {
  return {"export",
          "Write every vehicle and character of a recording as CSV, every 50 ms",
          "run.replay -o run.csv",
          {{"FILE", "", "A recording", true},
           options::output("The CSV file to write"),
           {"--events", "", "Write the events instead, one per row"},
           options::set(),
           options::force(),
           options::json()},
          export_rows};
}

}  // namespace lockstep
