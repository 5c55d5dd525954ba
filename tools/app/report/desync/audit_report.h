#pragma once

// The text and JSON reports of `check`.

#include <string>
#include <vector>

#include "replayer/audit/audit.h"
#include "replayer/sweep/failure.h"

namespace lockstep {

/// The result of auditing one file. The audits stop at the first that fails.
struct AuditResult {
  std::string file;
  Tick ticks = 0;
  std::string error;  ///< why it could not be audited
  AuditKind audit = AuditKind::twice;
  std::optional<AuditFinding> finding;
  std::string floats{};    ///< the unusual floating-point settings that its run ended with
  bool complete = true;    ///< false for a recording that is cut short or damaged
  bool fast_math = false;  ///< no rerun of one build can show what this changes, so it fails
  TickRate rate{};
  bool is_program = false;
  std::optional<Failure> crash{};              ///< of a program
  std::map<AuditKind, std::string> skipped{};  ///< why each such audit could not be made
  std::string blame{};                         ///< the command that finds the write

  [[nodiscard]] bool passed() const { return error.empty() && !finding && !fast_math && !crash; }
};

std::string audit_text(const std::vector<AuditResult>& results);
Value audit_json(const std::vector<AuditResult>& results);

}  // namespace lockstep
