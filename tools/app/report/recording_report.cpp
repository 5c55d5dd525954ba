#include "tools/app/report/recording_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/contract/entity_alias.h"
#include "core/contract/field_diff.h"
#include "replayer/frames/frame_source.h"
#include "replayer/metrics/stored_summary.h"
#include "replayer/sweep/failure.h"
#include "replayer/traces/trace_source.h"
#include "tools/app/report/json.h"
#include "tools/app/report/metrics_report.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {
namespace {

constexpr std::size_t max_entities = 20;
constexpr std::size_t max_line_length = 200;

Value::Record numbers_json(const TuningOverrides& numbers) {
  Value::Record fields;
  for (const auto& [key, value] : numbers) {
    fields.push_back(entry(key, value));
  }
  return fields;
}

std::string titled(std::string_view title, const std::string& body) {
  return body.empty() ? "" : fmt::format("\n{}\n{}", title, body);
}

std::string entities_text(const Observation& seen) {
  std::vector<Row> rows;
  for (const ObservedEntity& entity : seen.entities) {
    if (rows.size() == max_entities) {
      rows.push_back({fmt::format("and {} more", seen.entities.size() - max_entities)});
      break;
    }
    rows.push_back({fmt::format("{} {} {}: [{:.1f}, {:.1f}], {:.1f} m/s {}", entity.kind.view(),
                                entity.class_.view(), index_of(entity.id), entity.position.x,
                                entity.position.z, entity.speed, entity.mode.view())});
  }
  return table_text(rows);
}

std::string ending_text(const Header& header, const Keyframe& keyframe) {
  std::vector<Row> sections;
  for (const SavedSection& section : snapshot_in(keyframe, header)) {
    sections.push_back({fmt::format("{} {:016x}", section.name, hash_bytes(section.state.bytes))});
  }
  const Observation seen = observation_in(keyframe, header);
  return titled("entities at the end", entities_text(seen)) +
         titled("state at the end", table_text(sections));
}

/// Lists what a reviewer can judge: metrics and counts of events.
std::string reviewer_text(const Header& header, const Ending& ending) {
  const MetricSummary summary = stored_summary(ending).value_or(MetricSummary{});
  std::string text = fmt::format("Written by `accept`: {:g} s of seed {}\n",
                                 header.rate.to_seconds(ending.last_tick), header.spec.seed);
  text += metrics_outline(summary);
  text += summary.events.empty() ? "" : "events\n";
  for (const auto& [type, count] : summary.events) {
    text += type == event_type::named.view() ? "" : fmt::format("  {} {}\n", type, count);
  }
  text += header.spec.overrides.empty() ? "" : "tuning overrides\n";
  for (const auto& [key, value] : header.spec.overrides) {
    text += fmt::format("  {} {}\n", key, to_text(value));
  }
  return text;
}

Value trace_json(TraceSource& trace) {
  trace.advance();
  const Tick first = trace.frame().tick;
  const Value state = decode({TypeKind::dynamic}, trace.dynamic_state());
  std::vector<std::string> keys;
  std::ranges::transform(*state.as<Value::Record>(), std::back_inserter(keys), &Value::Field::name);
  std::uint64_t ticks = 1;
  for (; trace.advance(); ++ticks) {
  }
  const Header& header = trace.header();
  const Ending& ending = trace.read_to_end();
  const std::optional<Failure> failure = stored_failure(ending);
  Value::Record json{
      entry("game", header.game),
      entry("trace", true),
      entry("ticks", ticks),
      entry("first_tick", first),
      entry("last_tick", ending.last_tick),
      entry("rate", header.rate.per_second),
      entry("seconds", header.rate.to_seconds(ending.last_tick - first)),
      entry("complete", ending.complete()),
      entry("failure", failure ? std::optional(reason_of(*failure)) : std::nullopt),
      entry("sections", keys),
      entry("skipped_lines", trace.skipped_lines()),
      entry("replaced_lines", trace.replaced_lines()),
  };
  if (!header.spec.setup.bytes.empty()) {
    json.insert(json.end(),
                {entry("seed", header.spec.seed), entry("setup", decode(header.spec.setup))});
  }
  return {std::move(json)};
}

}  // namespace

Value header_json(StoredSource& run) {
  if (auto* trace = dynamic_cast<TraceSource*>(&run)) {
    return trace_json(*trace);
  }
  std::vector<Tick> keyframes;
  while (run.advance()) {
    if (run.has_state()) {
      keyframes.push_back(run.frame().tick);
    }
  }
  const Header& header = run.header();
  const Ending& ending = run.read_to_end();
  const std::optional<Failure> failure = stored_failure(ending);
  std::vector<std::string> sections;
  for (const SectionLayout& section : header.sections) {
    sections.push_back(section.name);
  }
  std::vector<Tick> marks;
  std::ranges::transform(ending.marks, std::back_inserter(marks), &MarkedTick::tick);
  const Tick ticks = ending.last_tick - header.first_tick;
  Value::Record json{
      entry("game", header.game),
      entry("recorded_by", header.build),
      entry("seed", header.spec.seed),
      entry("ticks", ticks),
      entry("rate", header.rate.per_second),
      entry("seconds", header.rate.to_seconds(ticks)),
      entry("complete", ending.complete()),
      entry("failure", failure ? std::optional(reason_of(*failure)) : std::nullopt),
      entry("compact", header.is_compact),
      entry("sections", sections),
      entry("keyframes", keyframes),
      entry("marks", marks),
      entry("overrides", numbers_json(header.spec.overrides)),
      entry("setup", with_entity_names(decode(header.spec.setup))),
      entry("tuning", numbers_json(header.tuning)),
  };
  if (header.is_ring) {
    json.insert(json.begin() + 1, {entry("ring", true), entry("first_tick", header.first_tick),
                                   entry("last_tick", ending.last_tick)});
  }
  return {std::move(json)};
}

std::string header_text(const Value& json) {
  std::vector<Row> rows;
  const auto add = [&](const std::string& name, const Value& value) {
    const std::string text = to_text(value);
    rows.push_back({name, text.size() > max_line_length
                              ? text.substr(0, max_line_length) + "... (--json gives it all)"
                              : text});
  };
  for (const auto& [name, value] : *json.as<Value::Record>()) {
    if (name == "setup" && value.as<Value::Record>() != nullptr) {
      for (const auto& [key, part] : *value.as<Value::Record>()) {
        add(field_path(name, key), part);
      }
    } else if (name != "failure" || value != Value{}) {
      add(name, value);
    }
  }
  return table_text(rows, "");
}

std::string fields_text(const Value& value, const std::string& path) {
  std::string text;
  const auto* list = value.as<Value::List>();
  if (const auto* record = value.as<Value::Record>()) {
    for (const auto& [name, field] : *record) {
      text += fields_text(field, field_path(path, name));
    }
  } else if (list != nullptr && !list->empty() && list->front().as<Value::Record>() != nullptr) {
    for (std::size_t index = 0; index < list->size(); ++index) {
      text += fields_text((*list)[index], entry_path(path, *list, index));
    }
  } else {
    text = path + " = " + to_text(value) + "\n";
  }
  return text;
}

std::string golden_text(const std::filesystem::path& recording) {
  Reader reader(recording);
  const Header& header = reader.header();
  if (header.is_trace) {
    TraceSource trace(recording, recording, {});
    Ending ending = reader.read_to_end();  // with the metrics as they were accepted
    ending.last_tick = trace.read_to_end().last_tick;
    return printable(reviewer_text(header, ending));
  }
  Keyframe last;
  while (const TickRecord* record = reader.next()) {
    if (record->keyframe) {
      last = *record->keyframe;
    }
  }
  const Ending& ending = reader.read_to_end();
  if (header.is_compact) {
    return printable(reviewer_text(header, ending));
  }
  // The summary of a golden in an older format, which must stay as release 0.2.0 wrote it.
  std::string text = fmt::format(
      "Written by `accept` from the recording beside it.\n\n"
      "game {}\nseed {}\nticks {} ({:.2f} s)\n",
      header.game, header.spec.seed, ending.last_tick, header.rate.to_seconds(ending.last_tick));
  if (const std::optional<MetricSummary> summary = stored_summary(ending)) {
    std::vector<Row> events;
    for (const auto& [type, count] : summary->events) {
      events.push_back({fmt::format("{} {}", type, count)});
    }
    text += titled("metrics", metrics_lines(*summary)) + titled("events", table_text(events));
  }
  std::vector<Row> tuning;
  for (const auto& [key, value] : header.spec.overrides) {
    tuning.push_back({fmt::format("{} {}", key, to_text(value))});
  }
  text += last.observation.empty() ? "" : ending_text(header, last);
  return printable(text + titled("tuning overrides", table_text(tuning)));
}

}  // namespace lockstep
