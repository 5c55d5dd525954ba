#include "tools/app/report/replay_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <span>

#include "recorder/float_environment.h"
#include "replayer/traces/trace_names.h"
#include "tools/app/report/json.h"

namespace lockstep {
namespace {

constexpr std::size_t max_rows = 10;
constexpr std::size_t max_json_fields = 200;

std::string system_text(const Divergence& divergence) {
  const std::size_t count = divergence.system_fields.size();
  return divergence.system == system_of_start && count == 0
             ? "none: the state differs from the start"
             : fmt::format("{}, which makes {} differ first", divergence.system,
                           count_text(count, "field"));
}

}  // namespace

std::string replay_headline(const ReplayResult& result) {
  const std::string ticks = count_text(result.ticks, "tick");
  if (!result.divergence) {
    return result.ending.complete() ? "identical, " + ticks
                                    : "INCOMPLETE; its intact " + ticks + " replay identical";
  }
  const std::string where =
      fmt::format("at {}, first in {}", tick_text(result.divergence->tick, result.rate),
                  fmt::join(result.divergence->sections, ", "));
  if (result.verdict == Verdict::state_only) {
    return fmt::format("STATE-ONLY {}; every observation of {} is equal", where, ticks);
  }
  return "DIVERGED " + where;
}

std::vector<Row> tuning_details(const std::vector<TuningChange>& changes) {
  std::vector<Row> rows;
  std::size_t added = 0;
  std::size_t removed = 0;
  for (const auto& [key, base, head] : changes) {
    if (base && head) {
      rows.push_back({"tuning", fmt::format("{} {} -> {}", key, to_text(*base), to_text(*head))});
    }
    added += base ? 0 : 1;
    removed += head ? 0 : 1;
  }
  if (added + removed > 0) {
    rows.push_back({"tuning", fmt::format("keys: {} new, {} gone", added, removed)});
  }
  return rows;
}

std::vector<Row> change_details(const std::string& label, const std::vector<FieldChange>& changes,
                                const std::map<std::int64_t, std::string>& entities) {
  std::vector<Row> rows;
  for (const FieldChange& change : first_of(changes, max_rows)) {
    rows.push_back({label, change_text(change)});
    if (!change.entity) {
      continue;
    }
    const auto known = entities.find(*change.entity);
    const std::string what = known != entities.end() ? known->second : "entity";
    // The path may say as much already. It also has the id that a hashed one stands for.
    if (change.path.find(what + "[") != 0) {
      rows.back()[0] =
          *change.entity < first_hashed_id ? fmt::format("{} {}", what, *change.entity) : what;
    }
  }
  if (changes.size() > max_rows) {
    rows.push_back({"", fmt::format("and {} more", changes.size() - max_rows)});
  }
  return rows;
}

std::vector<Row> field_details(const Divergence& divergence) {
  std::vector<Row> rows;
  const FieldDiff& fields = divergence.fields;
  for (const std::string& shape : fields.only_in_head) {
    rows.push_back({"new field", shape});
  }
  for (const std::string& shape : fields.only_in_base) {
    rows.push_back({"lost field", shape});
  }
  if (divergence.is_by_short_hashes) {
    rows.push_back({"fields", "a golden holds none; `diff --base OLD_PROGRAM` on it shows them"});
  } else if (!divergence.fields_tick) {
    rows.push_back({"fields", "unknown: the file ends before the next keyframe"});
  } else if (*divergence.fields_tick > divergence.tick) {
    rows.push_back(
        {"fields", fmt::format("{} at the keyframe of {}, {} after the divergence",
                               fields.changes.empty() ? "no value differs" : "compared",
                               tick_text(*divergence.fields_tick, divergence.rate),
                               count_text(*divergence.fields_tick - divergence.tick, "tick"))});
  }
  if (!divergence.system.empty()) {
    rows.push_back({"system", system_text(divergence)});
  }
  std::vector<FieldChange> changes = divergence.system_fields;
  std::set<std::string_view> listed;
  for (const FieldChange& change : divergence.system_fields) {
    listed.insert(change.path);
  }
  std::ranges::copy_if(fields.changes, std::back_inserter(changes),
                       [&](const FieldChange& each) { return !listed.contains(each.path); });
  std::ranges::move(change_details("field", changes, divergence.entities),
                    std::back_inserter(rows));
  return rows;
}

std::vector<Row> blame_details(const std::optional<Divergence>& divergence,
                               const std::string& command) {
  const bool has_write =
      divergence && (divergence->visible_tick || divergence->is_by_short_hashes ||
                     !divergence->fields.changes.empty());
  return has_write && !command.empty() ? std::vector<Row>{{"blame:", command}} : std::vector<Row>{};
}

std::vector<Row> float_details(const ReplayResult& result, const Game& game) {
  const std::string recorded = result.recorded_by.floats();
  const std::string here = unusual_floats(game);
  std::vector<Row> rows;
  if (result.divergence && !recorded.empty()) {
    rows.push_back({"floats", "in the recording, " + recorded});
  }
  if (result.divergence && !here.empty()) {
    rows.push_back({"floats", "in this run, " + here});
  }
  return rows;
}

std::vector<Row> replay_details(const ReplayResult& result, const std::string& look) {
  std::vector<Row> rows;
  if (!result.ending.complete()) {
    rows.push_back({"file", fmt::format("{}; intact up to {}", result.ending.damage,
                                        tick_text(result.ending.last_tick, result.rate))});
  }
  if (!result.divergence) {
    return rows;
  }
  const Divergence& divergence = *result.divergence;
  if (divergence.visible_tick > divergence.tick) {
    rows.push_back({"visible", "from " + tick_text(*divergence.visible_tick, divergence.rate)});
  }
  const std::vector<Row> tuning = tuning_details(result.tuning);
  rows.insert(rows.end(), tuning.begin(), tuning.end());
  const std::vector<Row> fields = field_details(divergence);
  rows.insert(rows.end(), fields.begin(), fields.end());
  rows.push_back({"look:", fmt::format("{} --tick {}", look, divergence.tick)});
  return rows;
}

Value::List changes_json(const std::vector<FieldChange>& changes) {
  Value::List fields;
  for (const FieldChange& change : first_of(changes, max_json_fields)) {
    fields.push_back({Value::Record{entry("path", change.path), entry("entity", change.entity),
                                    entry("base", change.base.value_or(Value{})),
                                    entry("head", change.head.value_or(Value{}))}});
    if (change.draws) {
      std::get<Value::Record>(fields.back().held).push_back(entry("draws", *change.draws));
    }
  }
  return fields;
}

Value divergence_json(const std::optional<Divergence>& divergence) {
  if (!divergence) {
    return {};
  }
  return {Value::Record{
      entry("tick", divergence->tick),
      entry("visible_tick", divergence->visible_tick),
      entry("sections", divergence->sections),
      entry("system", divergence->system.empty() ? Value{} : Value{divergence->system}),
      entry("system_fields", changes_json(divergence->system_fields)),
      entry("fields_tick", divergence->fields_tick),
      entry("fields_total", std::uint64_t{divergence->fields.changes.size()}),
      entry("fields", changes_json(divergence->fields.changes)),
      entry("new_fields", divergence->fields.only_in_head),
      entry("lost_fields", divergence->fields.only_in_base),
  }};
}

Value::Record replay_json(const ReplayResult& result) {
  const Ending& ending = result.ending;
  return {
      entry("verdict", to_text(result.verdict)),
      entry("ticks", result.ticks),
      entry("complete", ending.complete()),
      entry("damage", ending.complete() ? Value{} : Value{ending.damage}),
      entry("first_divergence", divergence_json(result.divergence)),
      entry("tuning", result.tuning),
      entry("recorded_by", result.recorded_by),
  };
}

}  // namespace lockstep
