#include "tools/app/scenario/read_program.h"

#include "core/base/tick.h"
#include "core/contract/from_value.h"
#include "replayer/audit/audit.h"
#include "replayer/traces/ignored_paths.h"
#include "replayer/traces/trace_names.h"

namespace lockstep {
namespace {

struct RunKeys {
  std::string program;
  std::vector<std::string> args;
  std::vector<std::string> env;
  std::vector<std::string> ignore;
  double epsilon = 0.0;
  std::optional<double> timeout;
  std::vector<AuditKind> skip_audits;
  LOCKSTEP_FIELDS(program, args, env, ignore, epsilon, timeout, skip_audits)
  LOCKSTEP_REQUIRED(program)
};

/// An argument or a variable may be written as a number.
Value as_word(const Value& value) {
  const bool is_number = value.as<std::int64_t>() != nullptr || value.as<double>() != nullptr;
  return is_number ? Value{to_text(value)} : value;
}

Value variables_in(const Value& table, const std::string& path) {
  if (table.as<Value::Record>() == nullptr) {
    throw FieldError(path, R"(expected a table such as { NAME = "value" })");
  }
  Value::List variables;
  for (const auto& [name, value] : *table.as<Value::Record>()) {
    if (name.empty() || name.find('=') != std::string::npos) {
      throw FieldError(path, "'" + name + "' cannot name a variable");
    }
    variables.push_back(
        {name + "=" + from_value<std::string>(as_word(value), field_path(path, name))});
  }
  return {std::move(variables)};
}

void check_program(const ScenarioProgram& program, const std::string& path) {
  if (program.setup.program.empty()) {
    throw FieldError(field_path(path, "program"), "expected a program, found nothing");
  }
  if (program.setup.uses("{seconds}") && !program.setup.seconds) {
    throw FieldError(path, "{seconds} stands for the key 'seconds', which is missing");
  }
  if (program.setup.uses(std::string_view("\0", 1))) {
    throw FieldError(path, "an argument or a variable cannot hold a zero byte");
  }
  check_range(program.epsilon, 0.0, 1e300, field_path(path, "epsilon"));
  check_range(program.timeout.value_or(1.0), 0.001, max_seconds, field_path(path, "timeout"));
  try {
    static_cast<void>(IgnoredPaths(program.ignore));
  } catch (const Error& error) {
    throw FieldError(field_path(path, "ignore"), error.what());
  }
}

}  // namespace

ScenarioProgram read_program(Value table, const std::string& path,
                             const std::filesystem::path& scenario, std::optional<double> seconds) {
  if (auto* fields = std::get_if<Value::Record>(&table.held)) {
    for (auto& [key, value] : *fields) {
      if (auto* list = std::get_if<Value::List>(&value.held); same_name(key, "args") && list) {
        std::ranges::transform(*list, list->begin(), as_word);
      } else if (same_name(key, "env")) {
        value = variables_in(value, field_path(path, key));
      }
    }
  }
  const auto keys = from_value<RunKeys>(table, path);
  ScenarioProgram program{{keys.program, keys.args, keys.env, seconds},
                          std::filesystem::absolute(scenario).parent_path(),
                          keys.ignore,
                          keys.epsilon,
                          keys.timeout};
  std::ranges::transform(keys.skip_audits, std::back_inserter(program.skipped_audits),
                         dashed_name<AuditKind>);
  check_program(program, path);
  return program;
}

Value with_short_names(Value table) {
  if (auto* list = std::get_if<Value::List>(&table.held)) {
    std::ranges::transform(*list, list->begin(), with_short_names);
  } else if (auto* fields = std::get_if<Value::Record>(&table.held)) {
    for (auto& [key, value] : *fields) {
      const auto* text = value.as<std::string>();
      value = text != nullptr && key != "unit" ? Value{std::string(short_name(*text).view())}
                                               : with_short_names(std::move(value));
    }
  }
  return table;
}

}  // namespace lockstep
