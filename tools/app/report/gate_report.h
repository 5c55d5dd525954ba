#pragma once

// Formats the results of `gate`.

#include <string>
#include <vector>

#include "replayer/gate/golden.h"
#include "replayer/sweep/failure.h"
#include "tools/app/report/report.h"

namespace lockstep {

/// One scenario of a gate, with the commands that its report suggests.
struct ScenarioResult {
  std::string name;
  std::string description;
  GoldenCheck check;
  bool passed = false;
  double seconds = 0.0;  ///< of wall time
  std::string golden;    ///< its path
  std::string look;      ///< the command that shows the golden
  std::string accept;    ///< the command that renews it, if any would
  std::string blame{};   ///< the command that finds the write
  std::string reproduce{};
  std::optional<Failure> crash{};       ///< set for the status `crashed`
  std::vector<Row> floats{};            ///< floating-point settings that may explain a divergence
  std::vector<MetricChange> metrics{};  ///< of a failure: the golden's, against this build's
  std::string record{};                 ///< the command that records a seed that failed
  std::optional<TickRate> rate{};       ///< none for a program
};

/// What the reports say of one scenario. It is plain data, so a shard can hand it to `merge`.
struct GateRow {
  std::string name;
  std::string description;
  GoldenStatus standing = GoldenStatus::identical;
  bool passed = false;
  bool only_incomplete = false;  ///< its golden is damaged, and the intact part is identical
  std::uint64_t ticks = 0;
  double seconds = 0.0;
  std::string headline;
  std::vector<Row> evidence;
  std::string accept;     ///< empty if accepting would not fix it
  std::string reproduce;  ///< the command that checks it alone
  Severity severity = Severity::same;
  std::string gist;
  std::vector<Row> tuning;
  std::vector<MetricChange> metrics;
  std::string json;  ///< its item of `scenarios`
  LOCKSTEP_FIELDS(name, description, standing, passed, only_incomplete, ticks, seconds, headline,
                  evidence, accept, reproduce, severity, gist, tuning, metrics, json)
};

GateRow line_of(const ScenarioResult& result);

/// Returns a status as reports spell it, such as "state-only".
std::string verdict_text(GoldenStatus standing);

std::string gate_text(const std::vector<GateRow>& lines);
Value gate_json(const std::vector<GateRow>& lines);

/// Builds the report, without pictures.
Report gate_report(const std::vector<GateRow>& lines);

/// Returns JUnit XML as Jenkins and GitLab read it, with one case for each scenario.
std::string gate_junit(const std::vector<GateRow>& lines);

}  // namespace lockstep
