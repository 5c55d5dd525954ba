#include "tools/app/report/audit_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/app/report/crash_report.h"
#include "tools/app/report/json.h"
#include "tools/app/report/replay_report.h"

namespace lockstep {
namespace {

std::string circumstance(const AuditResult& result) {
  if (result.is_program) {
    return result.audit == AuditKind::twice ? "when run again"
                                            : "when run again on a heap filled with other bytes";
  }
  switch (result.audit) {
    case AuditKind::twice: return "when run twice in one process";
    case AuditKind::process: return "in another process";
    case AuditKind::restore: break;
  }
  return "after a restore at " + tick_text(result.finding->restored_at.value_or(0), result.rate);
}

std::string suspects(const AuditResult& result) {
  if (result.is_program && result.audit == AuditKind::twice) {
    return "a clock, an unseeded generator, threads, an order that depends on addresses, or files "
           "that a run leaves behind";
  }
  switch (result.audit) {
    case AuditKind::twice:
      return "a global or static variable, a clock, or an order that depends on addresses";
    case AuditKind::process:
      return "memory that is read before it is written, an address, or the process's id";
    case AuditKind::restore: break;
  }
  return "state that is not declared, or a cache that affects results";
}

std::string text_of(const AuditResult& result) {
  if (!result.error.empty()) {
    return result.file + "  ERROR\n";
  }
  std::vector<Row> rows;
  if (!result.floats.empty()) {
    rows.push_back({"floats", result.floats});
  }
  if (result.crash) {
    return fmt::format("{}  {}\n{}", result.file, crash_headline(*result.crash, std::nullopt),
                       table_text(stderr_rows(result.crash->what)));
  }
  if (!result.restore_obstacle.empty()) {
    rows.push_back({"skipped", "the restore audit, so undeclared state can go unnoticed"});
    rows.push_back({"because", result.restore_obstacle});
  }
  if (!result.finding) {
    return fmt::format("{}  {}, {}\n{}", result.file,
                       result.fast_math  ? "FAST-MATH: another build may compute other results"
                       : result.complete ? "deterministic"
                                         : "INCOMPLETE; its intact part is deterministic",
                       count_text(result.ticks, "tick"), table_text(rows));
  }
  const AuditFinding& finding = *result.finding;
  const Divergence& divergence = finding.divergence;
  const bool by_floats = !result.floats.empty() && result.audit == AuditKind::twice;
  if (!finding.failure.empty()) {
    rows.push_back({"failed", finding.failure});
  } else if (!divergence.fields.changes.empty()) {
    std::ranges::move(field_details(divergence), std::back_inserter(rows));
  } else if (!by_floats) {
    rows.push_back({"fields", "unknown: it did not differ there when it was run once more"});
  }
  rows.push_back({"look for:", by_floats ? "the code or library that changes floating-point modes"
                                         : suspects(result)});
  return fmt::format(
      "{}  DIVERGED at {}, {}\n{}", result.file, tick_text(divergence.tick, result.rate),
      by_floats ? "when run again with the default floating-point modes" : circumstance(result),
      table_text(rows));
}

std::uint64_t passed_of(const std::vector<AuditResult>& results) {
  return std::count_if(results.begin(), results.end(),
                       [](const AuditResult& each) { return each.passed(); });
}

}  // namespace

std::string audit_text(const std::vector<AuditResult>& results) {
  std::string text;
  for (const AuditResult& result : results) {
    text += text_of(result);
  }
  const auto incomplete = std::ranges::count_if(
      results, [](const AuditResult& each) { return each.passed() && !each.complete; });
  return fmt::format("{}\n{} passed, {} failed{}\n", text, passed_of(results) - incomplete,
                     results.size() - passed_of(results),
                     incomplete > 0 ? fmt::format(", {} incomplete", incomplete) : "");
}

Value audit_json(const std::vector<AuditResult>& results) {
  Value::List files;
  for (const AuditResult& result : results) {
    const char* verdict = result.crash       ? "crashed"
                          : result.finding   ? "diverged"
                          : result.fast_math ? "fast-math"
                                             : "identical";
    Value::Record json{entry("file", result.file),
                       entry("verdict", result.error.empty() ? verdict : "error"),
                       entry("ticks", result.ticks), entry("complete", result.complete)};
    if (!result.floats.empty()) {
      json.push_back(entry("floats", result.floats));
    }
    if (result.crash) {
      json.push_back({"crash", crash_json(*result.crash)});
    }
    if (!result.restore_obstacle.empty()) {
      json.push_back(entry("restore_skipped", result.restore_obstacle));
    }
    if (const std::optional<AuditFinding>& finding = result.finding) {
      json.insert(json.end(),
                  {entry("audit", result.audit), entry("restored_at", finding->restored_at),
                   entry("first_divergence", divergence_json(finding->divergence))});
    }
    if (const std::string error = result.finding ? result.finding->failure : result.error;
        !error.empty()) {
      json.push_back(entry("error", error));
    }
    files.push_back({std::move(json)});
  }
  return {Value::Record{entry("passed", passed_of(results)),
                        entry("failed", std::uint64_t{results.size() - passed_of(results)}),
                        entry("files", files)}};
}

}  // namespace lockstep
