#include "tools/app/report/crash_report.h"

#include <fmt/format.h>

#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {

std::string crash_headline(const Failure& crash) {
  const std::string when = tick_text(crash.tick);
  if (crash.rule == rule::hang) {
    return fmt::format("HUNG at {}: {}; --timeout sets that limit", when, crash.what);
  }
  return fmt::format("CRASHED at {}: {}{}", when,
                     crash.rule == rule::error ? "uncaught exception: " : "", crash.what);
}

Value crash_json(const Failure& crash) {
  return {Value::Record{entry("kind", crash.rule == rule::error ? "exception" : crash.rule),
                        entry("tick", crash.tick), entry("cause", crash.what)}};
}

}  // namespace lockstep
