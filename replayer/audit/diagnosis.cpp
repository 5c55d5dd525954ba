#include "replayer/audit/diagnosis.h"

#include <thread>

namespace lockstep {
namespace {

constexpr int control_repeats = 3;

/// Code that only looks at the game has changed it.
DesyncKind kind_of_side_effect(const Divergence& divergence) {
  return std::ranges::any_of(divergence.fields.changes,
                             [](const FieldChange& each) { return each.draws.has_value(); })
             ? DesyncKind::stray_draw
             : DesyncKind::side_effect;
}

class Diagnosis {
 public:
  Diagnosis(AuditFinding& finding, AuditSubject& subject, const PreloadedLibrary& library)
      : finding_(finding), subject_(subject), library_(library) {}

  DesyncKind after(AuditKind failed) {
    if (failed == AuditKind::observe) {
      return kind_of_side_effect(finding_.divergence);
    }
    if (failed == AuditKind::restore || failed == AuditKind::rollback) {
      return after_restore();
    }
    if (!is_control_steady()) {
      return can_fix_addresses() ? DesyncKind::outside_input : DesyncKind::unknown;
    }
    if (failed == AuditKind::libm && is_libm()) {
      return DesyncKind::libm;
    }
    if (failed >= AuditKind::sort_ties && is_variant(failed)) {
      return failed == AuditKind::sort_ties    ? DesyncKind::sort_ties
             : failed == AuditKind::hash_order ? DesyncKind::hash_order
                                               : DesyncKind::uninitialised_memory;
    }
    return by_elimination();
  }

 private:
  bool differs(const Trial& trial) { return subject_.differs(trial, library_); }

  bool is_control_steady() {
    differs({});
    std::this_thread::sleep_for(clock_margin);
    for (int repeat = 0; repeat < control_repeats; ++repeat) {
      if (differs({})) {
        return false;
      }
    }
    return true;
  }

  /// Whether the trial's one change makes the run differ, and not chance.
  bool is_cause(const Trial& trial) {
    if (!differs(trial) || differs({}) || !differs(trial) || differs({})) {
      return false;
    }
    if (finding_.failure.empty() && finding_.divergence.fields.changes.empty()) {
      finding_.divergence = subject_.explain(trial, library_).value_or(finding_.divergence);
      finding_.divergence.visible_tick.reset();
    }
    return true;
  }

  bool is_provoked_by(Provocation provocation) {
    const bool is_found = is_cause({provoked(provocation)});
    finding_.provocation = is_found ? std::optional(provocation) : std::nullopt;
    return is_found;
  }

  bool is_variant(AuditKind kind) {
    const std::string variant = variant_for(kind, subject_);
    finding_.variant = !variant.empty() && is_cause({.variant = variant}) ? variant : "";
    return !finding_.variant.empty();
  }

  bool is_libm() {
    if (!is_provoked_by(Provocation::libm)) {
      return false;
    }
    for (const std::string& function : library_.nudged_functions()) {
      Trial alone;
      alone.conditions.nudged = function;
      if (differs(alone)) {
        finding_.functions.push_back(function);
      }
    }
    return true;
  }

  /// A restore also observes once more, and fills each unordered container afresh.
  DesyncKind after_restore() {
    if (const std::optional<AuditFinding> seen = subject_.audit(AuditKind::observe, {}, library_)) {
      return kind_of_side_effect(seen->divergence);
    }
    differs({});
    return is_variant(AuditKind::hash_order) ? DesyncKind::hash_order
                                             : DesyncKind::undeclared_state;
  }

  DesyncKind by_elimination() {
    if (is_provoked_by(Provocation::heap)) {
      return DesyncKind::uninitialised_memory;
    }
    Trial moved;
    moved.conditions.addresses = Addresses::random;
    if (is_provoked_by(Provocation::addresses) || is_cause(moved)) {
      return is_stack_garbage() ? DesyncKind::uninitialised_memory : DesyncKind::address_order;
    }
    if (is_cause({.is_second_run = true})) {
      return is_stack_garbage() ? DesyncKind::uninitialised_memory : DesyncKind::global_state;
    }
    return is_cause({.is_scripted = true}) ? kind_of_side_effect(finding_.divergence)
                                           : DesyncKind::unknown;
  }

  /// What earlier calls leave on the stack is often an address. Then a build that fills its locals
  /// runs alike wherever it lies.
  bool is_stack_garbage() {
    Trial filled{.variant = variant_for(AuditKind::stack_fill, subject_)};
    if (filled.variant.empty()) {
      return false;
    }
    subject_.forget_first_trial();
    differs(filled);
    filled.conditions = provoked(Provocation::addresses);
    filled.conditions.addresses = Addresses::random;
    filled.is_second_run = true;
    return !differs(filled) && !differs(filled);
  }

  AuditFinding& finding_;
  AuditSubject& subject_;
  const PreloadedLibrary& library_;
};

}  // namespace

void diagnose(AuditFinding& finding, AuditKind failed, AuditSubject& subject,
              const PreloadedLibrary& library) {
  finding.kind = Diagnosis(finding, subject, library).after(failed);
}

}  // namespace lockstep
