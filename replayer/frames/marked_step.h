#pragma once

// The state of a run at each profile mark of one step.

#include <functional>

#include "recorder/recording.h"
#include "recorder/run.h"

namespace lockstep {

/// The marks of a step. The first is before the game's own work, and the last after the
/// observation.
struct StepMarks {
  /// A section that changed since the previous mark: by its position among the declared sections,
  /// the transient ones and last the observation. An empty section has no bytes.
  struct Change {
    std::uint32_t section = 0;
    std::string bytes;
    LOCKSTEP_FIELDS(section, bytes)
  };

  struct Mark {
    std::string system;
    std::vector<Change> changes;
    LOCKSTEP_FIELDS(system, changes)
  };

  std::vector<Mark> marks;
  std::string failure;  ///< why the step ended early
  LOCKSTEP_FIELDS(marks, failure)
};

struct MarkedStep {
  Header header;                 ///< the run's, with its transient sections after the others
  std::uint32_t transients = 0;  ///< how many those are
  StepMarks marks;
};

/// Returns a run's sections in that order.
std::vector<Section> sections_within_step(const Run& run);

/// Calls `step`, which steps `run` once and returns why that failed, with `at_mark` listening.
std::string step_listening(const Run& run, const std::function<std::string()>& step,
                           const ProfileCallback& at_mark);

/// Calls `step` likewise, and keeps the state at each mark.
StepMarks record_marks(const Run& run, const std::function<std::string()>& step);

/// Does the same in a forked copy. If that dies, it returns the marks before, and how it died.
StepMarks rehearse_marks(const Run& run, const std::function<std::string()>& step);

/// Returns `header` with the transient sections of `run`.
Header with_transients(Header header, const Run& run);

}  // namespace lockstep
