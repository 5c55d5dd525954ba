#include "tools/app/report/gate_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "tools/app/report/crash_report.h"
#include "tools/app/report/json.h"
#include "tools/app/report/replay_report.h"

namespace lockstep {
namespace {

constexpr std::size_t max_moved = 5;

struct Totals {
  std::uint64_t passed = 0;
  std::uint64_t failed = 0;
  std::uint64_t errors = 0;  ///< among the failed
  std::uint64_t ticks = 0;
  double seconds = 0.0;
};

Totals totals_of(const std::vector<GateRow>& lines) {
  Totals totals;
  for (const GateRow& line : lines) {
    ++(line.passed ? totals.passed : totals.failed);
    totals.errors += line.standing == GoldenStatus::error ? 1 : 0;
    totals.ticks += line.ticks;
    totals.seconds += line.seconds;
  }
  return totals;
}

std::string status_text(const ScenarioResult& result) {
  const GoldenCheck& check = result.check;
  if (check.seeds && check.standing == GoldenStatus::no_scenario) {
    return "UNUSED GOLDEN: a scenario with `seeds` has none; delete " + result.golden +
           " and its .txt";
  }
  if (check.seeds) {
    return fmt::format("{} on {} of {}, and needs {}", result.passed ? "held" : "FAILED: it holds",
                       check.seeds->held(), count_text(check.seeds->count, "seed"),
                       check.seeds->needed);
  }
  if (check.standing == GoldenStatus::state_only && !check.replay->divergence) {
    return fmt::format("STATE-ONLY in its setup; every observation of {} is equal",
                       count_text(check.replay->ticks, "tick"));
  }
  switch (check.standing) {
    case GoldenStatus::expectation_failed:
      return fmt::format("FAILED {}; the replay is {}",
                         count_text(check.failures.size(), "expectation"),
                         to_text(check.replay->verdict));
    case GoldenStatus::stale:
      return "STALE: the scenario has changed since its golden was recorded";
    case GoldenStatus::damaged: return "DAMAGED: its golden is truncated or corrupt";
    case GoldenStatus::no_golden: return "NO GOLDEN: " + result.golden + " does not exist";
    case GoldenStatus::no_scenario:
      return "NO SCENARIO: restore it, or delete " + result.golden + " and its .txt";
    case GoldenStatus::error: return "ERROR: it could not be checked";
    case GoldenStatus::crashed: return crash_headline(*result.crash, result.rate);
    case GoldenStatus::stale_summary: return "STALE SUMMARY: its .txt does not describe its golden";
    default: return replay_headline(*check.replay);
  }
}

Severity severity_of(const ScenarioResult& result) {
  const GoldenCheck& check = result.check;
  const bool is_broken = !check.failures.empty() || check.standing == GoldenStatus::crashed ||
                         check.standing == GoldenStatus::error;
  return result.passed ? Severity::same : is_broken ? Severity::broken : Severity::changed;
}

std::string headline(const ScenarioResult& result) {
  const GoldenCheck& check = result.check;
  if (!check.failures.empty() && check.standing != GoldenStatus::expectation_failed) {
    return fmt::format("{}; BROKEN: it fails {}", status_text(result),
                       count_text(check.failures.size(), "expectation"));
  }
  return status_text(result) +
         (check.standing == GoldenStatus::diverged ? "; no expectation fails" : "");
}

/// Returns the metrics that moved most, as many as fit a few lines.
std::vector<Row> metric_rows(const std::vector<MetricChange>& all) {
  std::vector<MetricChange> moved = worst_first(all);
  std::erase_if(moved, std::not_fn(&MetricChange::has_moved));
  std::vector<Row> rows;
  for (const MetricChange& metric : first_of(moved, max_moved)) {
    rows.push_back({"metric", move_text(metric)});
  }
  if (moved.size() > max_moved) {
    rows.push_back({"metric", fmt::format("and {} more moved", moved.size() - max_moved)});
  }
  return rows;
}

std::vector<Row> evidence(const ScenarioResult& result) {
  const GoldenCheck& check = result.check;
  std::vector<Row> rows;
  const bool is_edit = check.standing == GoldenStatus::stale ||
                       (check.replay && check.standing != GoldenStatus::stale_summary);
  for (const std::string& reason : check.reasons) {
    rows.push_back({is_edit ? "changed" : "cause", reason});
  }
  for (const std::string& failure : check.failures) {
    rows.push_back({"expect", failure});
  }
  if (result.crash) {
    std::ranges::move(stderr_rows(result.crash->what), std::back_inserter(rows));
  }
  if (result.crash && result.rate) {
    rows.push_back({"debug:", "gdb --args " + result.reproduce + " --no-fork"});
  }
  rows.insert(rows.end(), result.floats.begin(), result.floats.end());
  if (check.replay) {
    // A script may read tuning that the simulation does not.
    const bool script_only = check.standing == GoldenStatus::stale && !check.replay->divergence;
    for (Row& row : script_only ? tuning_details(check.replay->tuning)
                                : replay_details(*check.replay, result.look)) {
      rows.push_back(std::move(row));
    }
  }
  if (!result.record.empty()) {
    rows.push_back({"record:", result.record});
  }
  if (check.replay && check.replay->divergence && check.standing == GoldenStatus::diverged &&
      check.replay->divergence->sections == std::vector<std::string>{"observation"}) {
    rows.push_back({"hint", "if only a name has changed, `--renamed OLD=NEW` checks all else"});
  }
  if (check.replay && check.standing != GoldenStatus::stale) {
    std::ranges::move(blame_details(check.replay->divergence, result.blame),
                      std::back_inserter(rows));
  }
  return rows;
}

/// Returns the `accept` command, or an empty string if accepting would not fix the failure.
std::string accept_command_of(const ScenarioResult& result) {
  const GoldenCheck& check = result.check;
  const bool mends =
      (check.needs_renewal() || check.standing == GoldenStatus::stale_summary) && !check.seeds &&
      check.failures.empty() && check.standing != GoldenStatus::crashed &&
      check.standing != GoldenStatus::no_scenario && check.standing != GoldenStatus::error;
  return mends ? result.accept : "";
}

std::string details(const GateRow& line) {
  std::vector<Row> rows = line.evidence;
  std::ranges::move(metric_rows(line.metrics), std::back_inserter(rows));
  if (!line.accept.empty()) {
    rows.push_back({"accept:", line.accept});
  }
  std::ranges::stable_sort(rows, {}, [](const Row& row) { return row[0] == "blame:"; });
  return table_text(rows);
}

Value seeds_json(const SeedTally& seeds) {
  return {Value::Record{entry("count", seeds.count), entry("needed", seeds.needed),
                        entry("held", seeds.held()), entry("failed", seeds.failed)}};
}

std::string totals_text(const Totals& totals) {
  return fmt::format("{} passed, {} failed, {} compared", totals.passed, totals.failed,
                     count_text(totals.ticks, "tick"));
}

}  // namespace

std::string verdict_text(GoldenStatus standing) {
  std::string text(name_of(standing));
  std::replace(text.begin(), text.end(), '_', '-');
  return text;
}

GateRow line_of(const ScenarioResult& result) {
  const GoldenCheck& check = result.check;
  const std::optional<ReplayResult>& replay = check.replay;
  const std::uint64_t ticks = replay ? replay->ticks : check.seeds ? check.seeds->ticks : 0;
  const Value json{Value::Record{
      entry("name", result.name),
      entry("verdict", verdict_text(check.standing)),
      entry("passed", result.passed),
      entry("ticks", ticks),
      entry("message", headline(result)),
      entry("reasons", check.reasons),
      entry("failed_expectations", check.failures),
      entry("broken", severity_of(result) == Severity::broken),
      entry("metrics", metric_changes_json(result.metrics)),
      entry("first_divergence", replay ? divergence_json(replay->divergence) : Value{}),
      entry("tuning", replay ? replay->tuning : std::vector<TuningChange>{}),
      {"seeds", check.seeds ? seeds_json(*check.seeds) : Value{}},
      {"crash", result.crash ? crash_json(*result.crash) : Value{}},
  }};
  return {.name = result.name,
          .description = result.description,
          .standing = check.standing,
          .passed = result.passed,
          .only_incomplete = check.standing == GoldenStatus::damaged && !replay->divergence,
          .ticks = ticks,
          .seconds = result.seconds,
          .headline = headline(result),
          .evidence = evidence(result),
          .accept = accept_command_of(result),
          .reproduce = result.passed ? "" : result.reproduce,
          .severity = severity_of(result),
          .gist = check.failures.empty() ? "" : check.failures[0],
          .tuning = replay && !result.passed ? tuning_details(replay->tuning) : std::vector<Row>{},
          .metrics = result.metrics,
          .json = to_json(json)};
}

std::string gate_text(const std::vector<GateRow>& lines) {
  std::size_t width = 0;
  for (const GateRow& line : lines) {
    width = std::max(width, line.name.size());
  }
  std::string text;
  for (const GateRow& line : lines) {
    text += fmt::format("{:<{}}  {}\n{}", line.name, width, line.headline, details(line));
  }
  return text + "\n" + totals_text(totals_of(lines)) + "\n";
}

Report gate_report(const std::vector<GateRow>& lines) {
  const Totals totals = totals_of(lines);
  Report report{"Lockstep gate", totals_text(totals), totals.failed > 0 ? Tone::bad : Tone::good};
  for (const GateRow& line : lines) {
    report.items.push_back({.name = line.name,
                            .description = line.description,
                            .verdict = verdict_text(line.standing),
                            .tone = line.passed ? Tone::good : Tone::bad,
                            .severity = line.severity,
                            .headline = line.headline,
                            .gist = line.gist,
                            .details = line.evidence,
                            .metrics = line.metrics,
                            .reproduce = line.reproduce,
                            .accept = line.accept});
    add_changes(report, line.tuning);
  }
  if (totals.failed > 0) {
    report.headline = fmt::format("{} passed, {} failed: {}", totals.passed, totals.failed,
                                  severity_counts(report, ""));
    report.notes = {
        "A golden is of one seed, so it cannot tell a loss from noise; `diff --base` can."};
  }
  report.headline += ".";
  return report;
}

Value gate_json(const std::vector<GateRow>& lines) {
  Value::List scenarios;
  for (const GateRow& line : lines) {
    scenarios.push_back(parse_json(line.json));
  }
  const Totals totals = totals_of(lines);
  return {Value::Record{entry("passed", totals.passed), entry("failed", totals.failed),
                        entry("ticks", totals.ticks), entry("scenarios", scenarios)}};
}

std::string gate_junit(const std::vector<GateRow>& lines) {
  const Totals totals = totals_of(lines);
  const std::string counts =
      fmt::format(R"(name="gate" tests="{}" failures="{}" errors="{}" time="{:.3f}")", lines.size(),
                  totals.failed - totals.errors, totals.errors, totals.seconds);
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n", counts);
  for (const GateRow& line : lines) {
    xml += fmt::format("    <testcase classname=\"gate\" name=\"{}\" time=\"{:.3f}\">\n",
                       xml_text(line.name), line.seconds);
    if (!line.passed) {
      xml += fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n",
                         line.standing == GoldenStatus::error ? "error" : "failure",
                         verdict_text(line.standing), xml_text(line.headline),
                         xml_text(details(line)));
    }
    xml += fmt::format("      <system-out>{}\n{}</system-out>\n    </testcase>\n",
                       xml_text(line.description), xml_text(line.headline));
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace lockstep
