#include "replayer/audit/audit.h"

#include <filesystem>

#include "replayer/audit/diagnosis.h"

namespace lockstep {
namespace {

bool runs_a_variant(AuditKind kind) { return kind >= AuditKind::sort_ties; }

std::string variant_path(AuditKind kind, const AuditSubject& subject) {
  return subject.program() + "." + dashed_name(kind);
}

std::string obstacle_to_audit(AuditKind kind, const AuditSubject& subject) {
  if (kind == AuditKind::addresses && !can_fix_addresses()) {
    return "this machine does not let a process turn address randomisation off";
  }
  if (runs_a_variant(kind) && variant_for(kind, subject).empty()) {
    std::error_code ignored;
    return std::filesystem::exists(variant_path(kind, subject), ignored)
               ? "the variant is older than its program; build it again"
               : "no variant lies beside the program; CMake's lockstep_variants() builds them";
  }
  return subject.obstacle_to(kind);
}

Trial trial_of(AuditKind kind, const AuditSubject& subject) {
  switch (kind) {
    case AuditKind::process: return {{Addresses::random, false, other_heap_fill}};
    case AuditKind::addresses: return {{Addresses::fixed}};
    case AuditKind::heap_order: return {{.is_heap_shuffled = true}};
    case AuditKind::libm: return {{.nudged = "*"}};
    default: return {{}, runs_a_variant(kind) ? variant_for(kind, subject) : ""};
  }
}

}  // namespace

std::string variant_for(AuditKind kind, const AuditSubject& subject) {
  constexpr std::chrono::seconds copying_time{2};
  const std::string path = variant_path(kind, subject);
  std::error_code missing;
  const auto built = std::filesystem::last_write_time(path, missing);
  return !missing && built + copying_time >=
                         std::filesystem::last_write_time(subject.program(), missing)
             ? path
             : "";
}

AuditOutcome audit(AuditKind kind, AuditSubject& subject) {
  if (std::string obstacle = obstacle_to_audit(kind, subject); !obstacle.empty()) {
    return {.skipped = std::move(obstacle)};
  }
  const PreloadedLibrary library;
  AuditOutcome outcome{subject.audit(kind, trial_of(kind, subject), library)};
  if (outcome.finding) {
    diagnose(*outcome.finding, kind, subject, library);
  } else if ((kind == AuditKind::heap_order || kind == AuditKind::libm) && !library.was_loaded()) {
    outcome.skipped = "the program takes no LD_PRELOAD, as when it is linked statically";
  } else if (kind == AuditKind::rollback) {
    outcome.skipped = subject.obstacle_to(kind);  // only its trace shows that a program obeyed
  }
  return outcome;
}

}  // namespace lockstep
