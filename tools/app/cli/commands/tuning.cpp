#include "tools/app/cli/commands/commands.h"
#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {
namespace {

Value number_of(const TuningEntry& tuning, double number) {
  return tuning.kind == TuningKind::real ? Value{number} : Value{static_cast<std::int64_t>(number)};
}

Status list(const Invocation& invocation) {
  Value::Record json;
  std::vector<Row> rows{{"key", "value", "min", "max", "unit", "meaning"}};
  for (const TuningEntry& tuning : invocation.game.tuning(invocation.overrides())) {
    json.push_back(
        entry(tuning.key,
              Value::Record{entry("value", number_of(tuning, tuning.value)),
                            entry("min", number_of(tuning, tuning.min)),
                            entry("max", number_of(tuning, tuning.max)), entry("kind", tuning.kind),
                            entry("unit", tuning.unit), entry("meaning", tuning.meaning)}));
    rows.push_back({tuning.key, to_text(tuning.value), to_text(tuning.min), to_text(tuning.max),
                    tuning.unit, tuning.meaning});
  }
  invocation.report({json}, table_text(rows, ""));
  return Status::passed;
}

}  // namespace

Command tuning_command() {
  return {"tuning",
          "List every tuning key with its value, range, unit and meaning",
          "--json",
          {options::set(), options::json()},
          list};
}

}  // namespace lockstep
