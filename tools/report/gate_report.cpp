#include "tools/report/gate_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/report/json.h"
#include "tools/report/replay_report.h"

namespace lockstep {
namespace {

struct Totals {
  std::uint64_t passed = 0;
  std::uint64_t failed = 0;
  std::uint64_t errors = 0;  ///< among the failed
  std::uint64_t ticks = 0;
  double seconds = 0.0;
};

Tick ticks_of(const GateResult& result) {
  return result.check.replay ? result.check.replay->ticks : 0;
}

Totals totals_of(const std::vector<GateResult>& results) {
  Totals totals;
  for (const GateResult& result : results) {
    ++(result.passed ? totals.passed : totals.failed);
    totals.errors += result.check.standing == Standing::error ? 1 : 0;
    totals.ticks += ticks_of(result);
    totals.seconds += result.seconds;
  }
  return totals;
}

std::string headline(const GateResult& result) {
  const GoldenCheck& check = result.check;
  switch (check.standing) {
    case Standing::expectation_failed:
      return fmt::format("FAILED {}; the replay is {}",
                         count_text(check.failures.size(), "expectation"),
                         to_text(check.replay->verdict));
    case Standing::stale: return "STALE: the scenario has changed since its golden was recorded";
    case Standing::damaged: return "DAMAGED: its golden is not whole";
    case Standing::no_golden: return "NO GOLDEN: " + result.golden + " does not exist";
    case Standing::no_scenario:
      return "NO SCENARIO: restore it, or delete " + result.golden + " and its .txt";
    case Standing::error: return "ERROR: it could not be checked";
    default: return replay_headline(*check.replay);
  }
}

std::vector<Row> evidence(const GateResult& result) {
  const GoldenCheck& check = result.check;
  std::vector<Row> rows;
  for (const std::string& reason : check.reasons) {
    rows.push_back({check.standing == Standing::stale ? "changed" : "cause", reason});
  }
  for (const std::string& failure : check.failures) {
    rows.push_back({"expect", failure});
  }
  if (check.replay) {
    // A script may read tuning that the simulation does not.
    const bool script_only = check.standing == Standing::stale && !check.replay->divergence;
    for (Row& row : script_only ? tuning_details(check.replay->tuning)
                                : replay_details(*check.replay, result.look)) {
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

/// Empty where accepting would not mend it.
std::string accept_command_of(const GateResult& result) {
  const GoldenCheck& check = result.check;
  const bool mends = check.needs_renewal() && check.failures.empty() &&
                     check.standing != Standing::no_scenario && check.standing != Standing::error;
  return mends ? result.accept : "";
}

std::string details(const GateResult& result) {
  std::vector<Row> rows = evidence(result);
  if (const std::string accept = accept_command_of(result); !accept.empty()) {
    rows.push_back({"accept:", accept});
  }
  return table_text(rows);
}

std::string totals_text(const Totals& totals) {
  return fmt::format("{} passed, {} failed, {} compared", totals.passed, totals.failed,
                     count_text(totals.ticks, "tick"));
}

}  // namespace

std::string verdict_text(Standing standing) {
  std::string text(name_of(standing));
  std::replace(text.begin(), text.end(), '_', '-');
  return text;
}

std::string gate_text(const std::vector<GateResult>& results) {
  std::size_t width = 0;
  for (const GateResult& result : results) {
    width = std::max(width, result.name.size());
  }
  std::string text;
  for (const GateResult& result : results) {
    text += fmt::format("{:<{}}  {}\n{}", result.name, width, headline(result), details(result));
  }
  return text + "\n" + totals_text(totals_of(results)) + "\n";
}

Review gate_review(const std::vector<GateResult>& results) {
  const Totals totals = totals_of(results);
  Review review{"Lockstep gate", totals_text(totals), totals.failed > 0 ? Tone::bad : Tone::good};
  for (const GateResult& result : results) {
    review.items.push_back({.name = result.name,
                            .description = result.description,
                            .verdict = verdict_text(result.check.standing),
                            .tone = result.passed ? Tone::good : Tone::bad,
                            .headline = headline(result),
                            .details = evidence(result),
                            .accept = accept_command_of(result)});
  }
  return review;
}

Value gate_json(const std::vector<GateResult>& results) {
  Value::List scenarios;
  for (const GateResult& result : results) {
    const std::optional<ReplayResult>& replay = result.check.replay;
    scenarios.push_back({Value::Record{
        entry("name", result.name),
        entry("verdict", verdict_text(result.check.standing)),
        entry("passed", result.passed),
        entry("ticks", ticks_of(result)),
        entry("message", headline(result)),
        entry("reasons", result.check.reasons),
        entry("failed_expectations", result.check.failures),
        entry("first_divergence", replay ? divergence_json(replay->divergence) : Value{}),
        entry("tuning", replay ? replay->tuning : std::vector<TuningChange>{}),
    }});
  }
  const Totals totals = totals_of(results);
  return {Value::Record{entry("passed", totals.passed), entry("failed", totals.failed),
                        entry("ticks", totals.ticks), entry("scenarios", scenarios)}};
}

std::string gate_junit(const std::vector<GateResult>& results) {
  const Totals totals = totals_of(results);
  const std::string counts =
      fmt::format(R"(name="gate" tests="{}" failures="{}" errors="{}" time="{:.3f}")",
                  results.size(), totals.failed - totals.errors, totals.errors, totals.seconds);
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n", counts);
  for (const GateResult& result : results) {
    xml += fmt::format("    <testcase classname=\"gate\" name=\"{}\" time=\"{:.3f}\">\n",
                       xml_text(result.name), result.seconds);
    if (!result.passed) {
      xml += fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n",
                         result.check.standing == Standing::error ? "error" : "failure",
                         verdict_text(result.check.standing), xml_text(headline(result)),
                         xml_text(details(result)));
    }
    xml += fmt::format("      <system-out>{}\n{}</system-out>\n    </testcase>\n",
                       xml_text(result.description), xml_text(headline(result)));
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace lockstep
