#include "tools/app/report/desync/audit_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "tools/app/report/crash_report.h"
#include "tools/app/report/json.h"
#include "tools/app/report/replay_report.h"

namespace lockstep {
namespace {

std::string circumstance(const AuditResult& result) {
  const std::string restored =
      tick_text(result.finding ? result.finding->restored_at.value_or(0) : 0, result.rate);
  switch (result.audit) {
    case AuditKind::twice:
      return result.is_program       ? "when run again"
             : result.floats.empty() ? "when run twice in one process"
                                     : "when run again with the default floating-point modes";
    case AuditKind::process:
      return result.is_program ? "when run again on a heap filled with other bytes"
                               : "in another process";
    case AuditKind::restore: return "after a restore at " + restored;
    case AuditKind::rollback:
      return result.is_program ? "when run with rollbacks" : "after a rollback to " + restored;
    case AuditKind::observe: return "when observed twice a tick";
    case AuditKind::addresses: return "with address randomisation off";
    case AuditKind::heap_order: return "on a shuffled heap";
    case AuditKind::libm: return "with the last bit of libm's results changed";
    case AuditKind::sort_ties: return "in the variant whose sorts order ties otherwise";
    case AuditKind::hash_order: return "in the variant whose hash tables have another order";
    case AuditKind::stack_fill: break;
  }
  return "in the variant that fills local variables";
}

struct KindText {
  const char* name;
  const char* suspects;
};

KindText text_of(DesyncKind kind, bool is_program) {
  switch (kind) {
    case DesyncKind::outside_input:
      return {"input from outside the game",
              "a clock, an unseeded generator, threads, the process's id, or files that a run "
              "leaves behind"};
    case DesyncKind::uninitialised_memory:
      return {"uninitialised memory", "a member or a local that is read before it is written"};
    case DesyncKind::address_order:
      return {"address order",
              "an order that depends on addresses: a sort, map or hash table keyed by pointers"};
    case DesyncKind::global_state:
      return {"global state", "a global or static variable that outlives a run"};
    case DesyncKind::undeclared_state:
      return {"undeclared state",
              is_program ? "state that a rollback does not put back"
                         : "state that is not declared, or a cache that affects results"};
    case DesyncKind::stray_draw:
      return {"a stray random draw",
              "a draw from the game's stream outside the step: in observing, drawing or a player"};
    case DesyncKind::side_effect:
      return {"a side effect", "a write outside the step: in observing, drawing or a player"};
    case DesyncKind::libm:
      return {"libm", "a call to sin, pow or the like, whose last bit differs between libraries"};
    case DesyncKind::sort_ties:
      return {"sort ties", "a sort or a heap whose order is not total; compare ids last"};
    case DesyncKind::hash_order:
      return {"hash-table order", "a loop over an unordered container; sort its keys first"};
    case DesyncKind::float_modes:
      return {"floating-point modes", "the code or library that changes floating-point modes"};
    case DesyncKind::unknown: break;
  }
  return {"unknown: it did not recur under controlled conditions",
          "a clock, an unseeded generator, threads, a global or static variable, an order that "
          "depends on addresses, or files that a run leaves behind"};
}

std::vector<Row> finding_rows(const AuditResult& result) {
  const AuditFinding& finding = *result.finding;
  const std::vector<FieldChange>& changes = finding.divergence.fields.changes;
  std::vector<Row> rows;
  if (!finding.failure.empty()) {
    rows.push_back({"failed", finding.failure});
  } else if (!changes.empty()) {
    rows = field_details(finding.divergence);
  } else if (finding.kind != DesyncKind::float_modes) {
    rows.push_back({"fields", "unknown: it did not differ there when it was run once more"});
  }
  const KindText kind = text_of(finding.kind, result.is_program);
  std::string likely = kind.name;
  if (!finding.functions.empty()) {
    likely += fmt::format(": {}", fmt::join(finding.functions, ", "));
  }
  if ((finding.kind == DesyncKind::global_state || finding.kind == DesyncKind::outside_input) &&
      !changes.empty() && changes.front().draws) {
    likely += ", which leads to a stray random draw";
  }
  rows.insert(rows.end(), {{"likely", likely}, {"look for:", kind.suspects}});
  if (!result.blame.empty()) {
    rows.push_back({"blame:", result.blame});
  }
  return rows;
}

/// Lists each reason once, with the audits that it kept any file from. A file's own rows say why it
/// cannot be restored.
std::string skipped_text(const std::vector<AuditResult>& results) {
  std::map<std::string, std::set<AuditKind>> by_reason;
  for (const AuditResult& result : results) {
    for (const auto& [kind, reason] : result.skipped) {
      const bool is_said = kind == AuditKind::restore || kind == AuditKind::observe ||
                           (kind == AuditKind::rollback && !result.is_program);
      if (!is_said) {
        by_reason[reason].insert(kind);
      }
    }
  }
  std::string text;
  for (const auto& [reason, kinds] : by_reason) {
    std::vector<std::string> names;
    std::ranges::transform(kinds, std::back_inserter(names), dashed_name<AuditKind>);
    text += fmt::format("not tried: {}, since {}\n", fmt::join(names, ", "), reason);
  }
  return text;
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
    rows = stderr_rows(result.crash->what);
    if (result.audit != AuditKind::twice) {
      rows.insert(rows.begin(), {"only", circumstance(result)});
    }
    return fmt::format("{}  {}\n{}", result.file, crash_headline(*result.crash, std::nullopt),
                       table_text(rows));
  }
  if (result.skipped.contains(AuditKind::restore) && !result.finding) {
    rows.push_back({"skipped", "the restore audit, so undeclared state can go unnoticed"});
    rows.push_back({"because", result.skipped.at(AuditKind::restore)});
  }
  if (!result.finding) {
    return fmt::format("{}  {}, {}\n{}", result.file,
                       result.fast_math  ? "FAST-MATH: another build may compute other results"
                       : result.complete ? "deterministic"
                                         : "INCOMPLETE; its intact part is deterministic",
                       count_text(result.ticks, "tick"), table_text(rows));
  }
  std::ranges::move(finding_rows(result), std::back_inserter(rows));
  return fmt::format("{}  DIVERGED at {}, {}\n{}", result.file,
                     tick_text(result.finding->divergence.tick, result.rate), circumstance(result),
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
  return fmt::format("{}\n{}{} passed, {} failed{}\n", text, skipped_text(results),
                     passed_of(results) - incomplete, results.size() - passed_of(results),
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
    if (result.skipped.contains(AuditKind::restore)) {
      json.push_back(entry("restore_skipped", result.skipped.at(AuditKind::restore)));
    }
    Value::Record skipped;
    for (const auto& [kind, reason] : result.skipped) {
      skipped.push_back(entry(dashed_name(kind), reason));
    }
    json.push_back(entry("skipped", skipped));
    if (const std::optional<AuditFinding>& finding = result.finding) {
      json.insert(
          json.end(),
          {entry("audit", dashed_name(result.audit)), entry("kind", dashed_name(finding->kind)),
           entry("functions", finding->functions), entry("restored_at", finding->restored_at),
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
