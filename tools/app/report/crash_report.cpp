#include "tools/app/report/crash_report.h"

#include <fmt/format.h>

#include "tools/app/report/json.h"

namespace lockstep {

std::string crash_headline(const Failure& crash, std::optional<TickRate> rate) {
  const std::string when = tick_text(crash.tick, rate);
  const std::string what = without_stderr(crash.what);
  if (crash.rule == rule::hang) {
    return fmt::format("HUNG at {}: {}; {} sets that limit", when, what,
                       rate ? "--timeout" : "--timeout, or `timeout` under [run],");
  }
  if (crash.rule == rule::trace) {
    return "NO USABLE TRACE: " + what;
  }
  return fmt::format("CRASHED at {}: {}{}", when,
                     crash.rule == rule::error ? "uncaught exception: " : "", what);
}

std::string without_stderr(const std::string& message) {
  return message.substr(0, message.find(stderr_mark));
}

std::string stderr_text(const std::string& message) {
  return message.substr(without_stderr(message).size());
}

std::vector<Row> stderr_rows(const std::string& message) {
  std::vector<Row> rows;
  for (std::size_t at = message.find(stderr_mark); at != std::string::npos;) {
    const std::size_t start = at + stderr_mark.size();
    at = message.find(stderr_mark, start);
    rows.push_back({"stderr", message.substr(start, at - start)});
  }
  return rows;
}

Value crash_json(const Failure& crash) {
  return {Value::Record{entry("kind", crash.rule == rule::error ? "exception" : crash.rule),
                        entry("tick", crash.tick), entry("cause", crash.what)}};
}

}  // namespace lockstep
