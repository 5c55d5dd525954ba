#pragma once

// Audits of determinism: each makes a run again in a way that must not matter, and compares every
// tick. docs/reference/determinism.md says what each one does and finds.

#include <chrono>
#include <functional>

#include "replayer/audit/provocation.h"
#include "replayer/compare/divergence.h"

namespace lockstep {

/// In the order that they run. The last three each run a variant of the build, which
/// tools/cmake/variants.cmake makes.
LOCKSTEP_ENUM(AuditKind, twice, process, restore, rollback, observe, addresses, heap_order, libm,
              sort_ties, hash_order, stack_fill)

/// What is likely to be wrong.
LOCKSTEP_ENUM(DesyncKind, unknown, outside_input, uninitialised_memory, address_order, global_state,
              undeclared_state, stray_draw, side_effect, libm, sort_ties, hash_order, float_modes)

/// Returns a name as commands and reports spell it: "sort-ties".
template <NamedEnum T>
std::string dashed_name(T value) {
  std::string name(name_of(value));
  std::ranges::replace(name, '_', '-');
  return name;
}

/// A delay between two runs that ensures they read a different second on any clock, at every tick.
inline constexpr std::chrono::milliseconds clock_margin{1050};

/// How far the `rollback` audit goes back.
inline constexpr Tick rollback_ticks = 8;

struct AuditOptions {
  Tick restores = 40;  ///< spread over the run; at every tick when it has no more than that
  ChildCommand self;   ///< how to start this program
  std::function<void(Tick)> advance;  ///< progress callback; may throw to stop
  std::uint32_t runs = 3;  ///< of a scenario's program, with the reference run; at least 3
};

struct AuditFinding {
  Divergence divergence;  ///< the base is the plain run
  std::optional<Tick> restored_at{};
  std::string failure{};  ///< when the run did not differ but failed

  DesyncKind kind = DesyncKind::unknown;
  std::vector<std::string> functions{};      ///< of libm, each of which is enough to change the run
  std::optional<Provocation> provocation{};  ///< with which `blame` can repeat it
  std::string variant{};                     ///< or the build with which it can
};

/// One run in a fresh process.
struct Trial {
  RunConditions conditions = controlled_conditions();
  std::string variant{};       ///< the program to run in place of the game's own
  bool is_second_run = false;  ///< the process makes the whole run once before
  bool is_scripted = false;    ///< the game's script plays, in place of the inputs that it gave
};

/// A game that links Lockstep, or a program, with one reference run.
class AuditSubject {
 public:
  AuditSubject() = default;
  AuditSubject(const AuditSubject&) = delete;
  AuditSubject& operator=(const AuditSubject&) = delete;
  virtual ~AuditSubject() = default;

  /// Returns the path of its program, beside which its variants lie; empty if it has none.
  [[nodiscard]] virtual std::string program() const = 0;

  /// Returns why an audit does not suit it, or an empty string if it does.
  [[nodiscard]] virtual std::string obstacle_to(AuditKind kind) const = 0;

  /// Compares the run of an audit with the reference. `trial` is that run, if it is in a process of
  /// its own.
  virtual std::optional<AuditFinding> audit(AuditKind kind, const Trial& trial,
                                            const PreloadedLibrary& library) = 0;

  /// Whether a trial differs from the first that it was given, or fails.
  virtual bool differs(const Trial& trial, const PreloadedLibrary& library) = 0;
  virtual void forget_first_trial() = 0;

  /// Returns how a trial differs from the default one, if `audit` could have missed the fields.
  virtual std::optional<Divergence> explain(const Trial& /*trial*/,
                                            const PreloadedLibrary& /*library*/) {
    return std::nullopt;
  }
};

struct AuditOutcome {
  std::optional<AuditFinding> finding{};  ///< with its kind
  std::string skipped{};                  ///< why the audit could not be made
};

/// The subject's reference run was made at least `clock_margin` earlier. Throws `ProgramError` if
/// a program fails.
AuditOutcome audit(AuditKind kind, AuditSubject& subject);

/// Returns the path of the variant that an audit runs, or an empty string if it is missing or
/// stale.
std::string variant_for(AuditKind kind, const AuditSubject& subject);

}  // namespace lockstep
