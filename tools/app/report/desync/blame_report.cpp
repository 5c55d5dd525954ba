#include "tools/app/report/desync/blame_report.h"

#include <fmt/format.h>

#include "tools/app/report/json.h"
#include "tools/app/report/replay_report.h"
#include "tools/app/report/report.h"

namespace lockstep {
namespace {

constexpr std::size_t max_frames_shown = 12;
constexpr std::size_t max_excerpt = 100;
constexpr std::array side_names{"base", "head"};

bool has_write(const Blame& blame) { return blame.writes[0].is_made || blame.writes[1].is_made; }

/// An extra draw is the first write that differs, and not the result of another.
bool is_stray_draw(const Blame& blame) {
  return has_write(blame) && blame.field->draws &&
         blame.writes[0].is_made != blame.writes[1].is_made;
}

/// Lists the field of the write, and any stream that differs: its draws may be stored only later.
std::vector<Row> blamed_field_rows(const Blame& blame) {
  const std::vector<FieldChange>& all = blame.divergence->fields.changes;
  std::vector<FieldChange> listed{*blame.field};
  std::ranges::copy_if(all, std::back_inserter(listed), [&](const FieldChange& each) {
    return each.draws && each.path != blame.field->path;
  });
  std::vector<Row> rows = change_details("field", listed, blame.divergence->entities);
  if (all.size() > listed.size()) {
    rows.push_back(
        {"", fmt::format("and {} more by the end of the system", all.size() - listed.size())});
  }
  return rows;
}

std::string value_text(const std::optional<std::string>& value) {
  return value ? excerpt(*value, max_excerpt) : "(absent)";
}

std::string action_text(const Blame& blame, const BlamedWrite& write) {
  if (is_stray_draw(blame)) {
    return write.is_made ? "draws from it here" : "makes no such draw";
  }
  if (!write.is_made) {
    return "makes no such write; it is still " + value_text(write.value);
  }
  return !write.value ? "removes it"
         : !blame.before
             ? "adds it, as " + value_text(write.value)
             : fmt::format("writes {} over {}", value_text(write.value), value_text(blame.before));
}

std::string place_text(const StackFrame& frame) {
  return frame.file.empty() ? "" : fmt::format("{}:{}", short_path(frame.file), frame.line);
}

std::string stack_text(const std::vector<StackFrame>& stack) {
  std::vector<Row> rows;
  for (const StackFrame& frame : first_of(stack, max_frames_shown)) {
    rows.push_back({excerpt(frame.function, max_excerpt), place_text(frame),
                    excerpt(frame.source, max_excerpt)});
  }
  return table_text(rows, "    ");
}

/// A number or a flag is given as one, and anything else as its text.
Value value_json(const std::optional<std::string>& text) {
  try {
    Value parsed = parse_json(text.value_or("null"));
    if (parsed.as<Value::List>() == nullptr && parsed.as<Value::Record>() == nullptr) {
      return parsed;
    }
  } catch (const Error& /*it is a name, or a record*/) {
  }
  return {*text};
}

Value write_json(const BlamedWrite& write) {
  Value::List stack;
  for (const StackFrame& frame : write.stack) {
    const bool has_line = !frame.file.empty();
    stack.push_back({Value::Record{
        entry("function", frame.function), entry("file", has_line ? Value{frame.file} : Value{}),
        entry("line", has_line ? to_value(frame.line) : Value{}),
        entry("source", frame.source.empty() ? Value{} : Value{frame.source})}});
  }
  return {Value::Record{entry("value", value_json(write.value)), entry("written", write.is_made),
                        entry("stack", stack)}};
}

}  // namespace

std::string blame_text(const std::string& file, const Blame& blame,
                       const std::vector<TuningChange>& tuning) {
  if (!blame.divergence && blame.failure.empty()) {
    return fmt::format("{}  identical up to tick {}\n", file, blame.last_tick);
  }
  std::vector<Row> rows = tuning_details(tuning);
  std::string headline = "FAILED before any field differs";
  if (const std::optional<Divergence>& divergence = blame.divergence) {
    headline = fmt::format("{} at {}",
                           blame.field             ? "DIVERGED"
                           : blame.failure.empty() ? "STATE-ONLY"
                                                   : "FAILED",
                           tick_text(divergence->tick, divergence->rate));
    headline += divergence->system.empty() ? "" : ", in the system " + divergence->system;
    if (has_write(blame)) {
      std::ranges::move(blamed_field_rows(blame), std::back_inserter(rows));
    } else if (divergence->fields_tick) {
      std::ranges::move(field_details(*divergence), std::back_inserter(rows));
    }
  }
  if (is_stray_draw(blame)) {
    rows.push_back({"likely", "a stray random draw"});
  }
  if (!blame.failure.empty()) {
    rows.push_back({"failed", blame.failure});
  }
  for (const std::string& note : blame.notes) {
    rows.push_back({"note", note});
  }
  std::string text = fmt::format("{}  {}\n{}", file, printable(headline), table_text(rows));
  for (std::size_t side = 0; side < side_names.size(); ++side) {
    if (const BlamedWrite& write = blame.writes[side]; has_write(blame) || !write.stack.empty()) {
      text += fmt::format("\n  {} {}\n{}", side_names[side],
                          has_write(blame) ? action_text(blame, write) : "fails here",
                          stack_text(write.stack));
    }
  }
  return text;
}

Value blame_json(const Blame& blame) {
  const std::optional<Divergence>& divergence = blame.divergence;
  const auto text_or_null = [](const std::string& text) {
    return text.empty() ? Value{} : Value{text};
  };
  return {Value::Record{
      entry("tick", divergence ? to_value(divergence->tick) : Value{}),
      entry("system", text_or_null(divergence ? divergence->system : "")),
      entry("field", text_or_null(blame.field ? blame.field->path : "")),
      entry("draws", blame.field ? to_value(blame.field->draws) : Value{}),
      entry("base", divergence ? write_json(blame.writes[0]) : Value{}),
      entry("head", divergence ? write_json(blame.writes[1]) : Value{}),
      entry("fields", divergence ? changes_json(divergence->fields.changes) : Value::List{}),
      entry("error", text_or_null(blame.failure)),
      entry("notes", blame.notes),
  }};
}

}  // namespace lockstep
