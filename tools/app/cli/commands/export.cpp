#include <fmt/format.h>

#include <cmath>

#include "replayer/metrics/metrics.h"
#include "replayer/playback/saved_ring.h"
#include "replayer/traces/trace_lines.h"
#include "replayer/traces/trace_names.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/outputs.h"
#include "tools/app/cli/piped_input.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {
namespace {

std::string id_cell(const std::string& id) { return parse_number(id) ? id : csv_cell(id); }

/// Returns an entity's id as its game wrote it.
std::string id_text(const ObservedEntity& entity, const ObservedDetails& details) {
  const std::size_t at = details.record.rfind("[id=");
  if (index_of(entity.id) < first_hashed_id || details.record.empty()) {
    return std::to_string(index_of(entity.id));
  }
  const bool is_item = at != std::string::npos && details.record.ends_with(']');
  return id_cell(is_item ? details.record.substr(at + 4, details.record.size() - at - 5)
                         : details.record);
}

std::string details_cells(const ObservedEntity& entity, const ObservedDetails& details) {
  std::string values;
  for (const auto& [name, value] : details.values) {
    values += fmt::format("{}{}={}", values.empty() ? "" : " ", name.view(), value);
  }
  const std::optional<ObservedRotation>& turn = details.rotation;
  return fmt::format(",{},{},{},{},{}", entity.y, details.height, entity.health,
                     turn ? fmt::format("{},{},{},{}", turn->x, turn->y, turn->z, turn->w) : ",,,",
                     csv_cell(values));
}

class RowWriter {
 public:
  RowWriter(const Invocation& invocation, OutputFile& file)
      : file_(file), events_(invocation.has("--events")), details_(invocation.has("--details")) {}

  void write(FrameSource& source) {
    if (!clock_) {
      begin(source.header().rate);
    }
    const Tick tick = source.frame().tick;
    if (events_) {
      write_events(rate_.to_seconds(tick), source);
    } else if (clock_->is_due(tick)) {
      write_entities(rate_.to_seconds(tick), source.observation());
    }
  }

  [[nodiscard]] std::uint64_t rows() const { return rows_; }

 private:
  void begin(TickRate rate) {
    rate_ = rate;
    const double hundredths = rate.to_seconds(clock_.emplace(rate).period()) * 100;
    decimals_ = std::abs(hundredths - std::round(hundredths)) < 1e-9 ? 2 : 5;
    file_.write(events_ ? "time,type,subject,kind,other,x,z,value,detail"
                        : "time,id,kind,class,role,x,z,heading,speed,length,width,mode");
    file_.write(details_ ? ",y,height,health,qx,qy,qz,qw,values\n" : "\n");
  }

  void write_entities(double time, const Observation& seen) {
    static const ObservedDetails none;
    for (const ObservedEntity& entity : seen.entities) {
      if (entity.form == Form::object) {
        continue;
      }
      const ObservedDetails* found = find_by_id(seen.details, entity.id);
      const ObservedDetails& details = found != nullptr ? *found : none;
      file_.write(fmt::format("{:.{}f},{},{},{},{},{},{},{},{},{},{},{}{}\n", time, decimals_,
                              id_text(entity, details), csv_cell(entity.kind.view()),
                              csv_cell(entity.class_.view()), csv_cell(entity.role.view()),
                              entity.position.x, entity.position.z, entity.heading, entity.speed,
                              entity.length, entity.width, csv_cell(entity.mode.view()),
                              details_ ? details_cells(entity, details) : ""));
      ++rows_;
    }
  }

  void write_events(double time, FrameSource& source) {
    for (const Event& event : source.observation().events) {
      file_.write(fmt::format("{:.{}f},{},{},{},{},{},{},{},{}\n", time,
                              rate_.per_second < 500 ? 3 : 6, csv_cell(event.type.view()),
                              id_cell(source.id_text(event.subject)), csv_cell(event.kind.view()),
                              id_cell(source.id_text(event.other)), event.position.x,
                              event.position.z, event.value, csv_cell(event.detail.view())));
      ++rows_;
    }
  }

  OutputFile& file_;
  bool events_;
  bool details_;
  TickRate rate_;
  std::optional<SampleClock> clock_;
  int decimals_ = 0;
  std::uint64_t rows_ = 0;
};

/// Writes a row for each point of each shape of the level, and returns how many.
std::uint64_t write_scenery(const Scenery& scenery, OutputFile& file) {
  std::uint64_t rows = 0;
  file.write("shape,layer,width,y,x,z\n");
  for (std::size_t index = 0; index < scenery.shapes.size(); ++index) {
    const Shape& shape = scenery.shapes[index];
    for (const Vec2 point : shape.points) {
      file.write(fmt::format("{},{},{},{},{},{}\n", index, label_of(shape.layer).view(),
                             shape.width, shape.y, point.x, point.z));
      ++rows;
    }
  }
  return rows;
}

Status export_scenery(const Invocation& invocation, const std::filesystem::path& recording) {
  if (invocation.has("--events") || invocation.has("--details") || is_trace(recording)) {
    throw Error(
        "--scenery writes a recording's level, so it goes with no trace, --events or --details");
  }
  const Destination destination = output_of(invocation, FileKind::other, {recording});
  OutputFile file(destination);
  const std::uint64_t rows =
      write_scenery(recorded_scenery(recording, invocation.game, invocation.overrides()), file);
  file.commit();
  const std::string name = destination.path.string();
  if (invocation.has("--json")) {
    invocation.report({Value::Record{entry("file", name), entry("rows", rows)}}, "");
  } else {
    log_info(name + "  " + count_text(rows, "row"));
  }
  return Status::passed;
}

Status export_rows(const Invocation& invocation) {
  spool_piped_runs(invocation);
  if (invocation.has("--events") && invocation.has("--details")) {
    throw Error("--details adds columns for entities, so it does not go with --events");
  }
  const std::filesystem::path recording = *invocation.text("FILE");
  if (invocation.has("--scenery")) {
    return export_scenery(invocation, recording);
  }
  const Destination destination = output_of(invocation, FileKind::other, {recording});
  catch_interrupts();
  OutputFile file(destination);
  RowWriter writer(invocation, file);
  const ReplayResult result =
      simulate(invocation, recording, [&](FrameSource& source) { writer.write(source); });
  file.commit();
  const std::uint64_t rows = writer.rows();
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
          "Write every vehicle and character of a recording or a trace as CSV, every 50 ms",
          "run.replay -o run.csv",
          {{"FILE", "", "A recording or a trace", true},
           options::output("The CSV file to write"),
           {"--events", "", "Write the events instead, one per row"},
           {"--details", "", "Add each entity's height, health, rotation and further values"},
           {"--scenery", "", "Write the shapes of the level instead, one point per row"},
           options::set(),
           options::force(),
           options::json()},
          export_rows};
}

}  // namespace lockstep
