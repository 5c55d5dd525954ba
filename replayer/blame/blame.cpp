#include "replayer/blame/blame.h"

#include "replayer/blame/write_search.h"
#include "replayer/compare/divergence_tracker.h"
#include "replayer/compare/first_system.h"
#include "replayer/frames/runner_source.h"

namespace lockstep {
namespace {

/// How far from its first place a divergence is looked for, if it moves from run to run.
constexpr Tick max_drift = 600;

/// Data that is derived from the level is not state, so a system is blamed for only reading it.
void note_scenery(const Scenery& base, const Scenery& head, Blame& found) {
  if (pack(base) == pack(head)) {
    return;
  }
  if (const FieldDiff diff = diff_values(to_value(base), to_value(head), "scenery");
      !diff.changes.empty()) {
    found.notes.push_back(
        "the level differs from the start, so the code that builds it may be the "
        "cause: " +
        change_text(diff.changes.front()));
  }
}

/// A run that only one build can start is a difference. One that neither can is an `Error`.
bool start_both(const ClipSource& base, const ClipSource& head, Blame& found) {
  for (const ClipSource* run : {&base, &head}) {
    try {
      run->start();
    } catch (const Error& error) {
      if (found.divergence) {
        throw;
      }
      found.divergence = {.tick = found.last_tick = run->first_tick(), .system = system_of_start};
      found.failure = error.what();
    }
  }
  return !found.divergence;
}

/// Runs both side by side until a field differs, or a build fails.
void find_tick(const ClipSource& base, const ClipSource& head, Blame& found) {
  if (!start_both(base, head, found)) {
    return;
  }
  note_scenery(base.runner.scenery(), head.runner.scenery(), found);
  RunnerSource base_frames = frames_with_states(base);
  RunnerSource head_frames = frames_with_states(head);
  DivergenceTracker tracker(base_frames, head_frames, LayoutChanges::declared);
  try {
    while (tracker.advance() &&
           !(tracker.divergence() && !tracker.divergence()->fields.changes.empty())) {
    }
  } catch (const Error& error) {
    found.failure = error.what();
  }
  found.divergence = tracker.divergence();
  found.last_tick = head_frames.frame().tick;
}

/// Rehearses each step from the one that leads to `from`, until one differs at a mark.
std::optional<FirstSystem> search_marks(Cursors& cursors, Tick from, Tick to) {
  for (Tick tick = from; tick <= to; ++tick) {
    const auto marks_of = [&](RunCursor& cursor) {
      return *cursor.run().runner.step_with_marks(cursor.step_after(tick - 1), true);
    };
    const MarkedStep base = marks_of(cursors[0]);
    if (std::optional<FirstSystem> found = compare_marks(tick, base, marks_of(cursors[1]))) {
      return found;
    }
  }
  return std::nullopt;
}

std::optional<FirstSystem> find_system(Cursors& cursors, Tick expected) {
  const ClipSource& run = cursors[0].run();
  const Tick last = std::min(run.last_tick, expected + max_drift);
  std::optional<FirstSystem> found = search_marks(cursors, expected, last);
  const auto is_too_late = [&] {
    return found && !found->failure && found->divergence.system.empty();
  };
  if (is_too_late()) {
    const Tick first = expected - std::min(expected - run.first_tick() - 1, max_drift);
    found = search_marks(cursors, first, last);
  }
  return is_too_late() ? std::nullopt : found;
}

/// Until a write is found, the first field stands for it.
void blame_field(const FieldChange& change, Blame& found) {
  const auto text = [](const std::optional<Value>& value) {
    return value ? std::optional(to_text(*value)) : std::nullopt;
  };
  found.field = change;
  found.writes = {BlamedWrite{text(change.base)}, BlamedWrite{text(change.head)}};
}

void blame_failure(RunCursor& cursor, const std::pair<std::size_t, std::string>& failure,
                   Blame& found) {
  Runner& runner = cursor.run().runner;
  found.failure = runner.name() + " fails there: " + failure.second;
  found.field.reset();
  const WatchedWrites seen = runner.step_watched(cursor.step_after(found.divergence->tick - 1), {});
  found.writes = {};
  found.writes[failure.first].stack = seen.failure;
  note_missing_lines(seen.failure, runner, found);
  if (!seen.obstacle.empty()) {
    found.notes.push_back(seen.obstacle);
  }
}

void look_into_tick(const ClipSource& base, const ClipSource& head, Blame& found) {
  for (const ClipSource* run : {&base, &head}) {
    if (run->runner.is_legacy()) {
      found.notes.push_back(
          run->runner.name() +
          " is of release 0.2.0, which cannot be watched; rebuild it with this one");
      return;
    }
  }
  Cursors cursors{RunCursor(base), RunCursor(head)};
  const std::optional<FirstSystem> system =
      find_system(cursors, found.field ? found.divergence->tick : found.last_tick + 1);
  if (!system) {
    if (found.field) {
      found.notes.emplace_back(
          "the runs did not part there when they were made again, so a build is not "
          "deterministic; `check` names the kind of fault");
    }
    return;
  }
  found.divergence = system->divergence;
  if (const auto& failure = system->failure) {
    blame_failure(cursors[failure->first], *failure, found);
    return;
  }
  found.failure.clear();
  blame_field(found.divergence->system_fields.front(), found);
  find_write(cursors, *system, found);
}

}  // namespace

Blame blame(const WithRuns& with_runs) {
  Blame found;
  bool is_at_start = false;
  with_runs([&](const ClipSource& base, const ClipSource& head) {
    find_tick(base, head, found);
    is_at_start = found.last_tick == base.first_tick();
  });
  if (found.divergence && !found.divergence->fields.changes.empty()) {
    blame_field(found.divergence->fields.changes.front(), found);
  }
  if (found.divergence && found.divergence->system == system_of_start) {
    return found;
  }
  if (found.field && is_at_start) {
    found.divergence->system = system_of_start;
    found.notes.emplace_back(
        "the state differs before the first step, so look at the code that creates this field");
  } else if (found.field || !found.failure.empty()) {
    try {
      // A build that dies takes the ticks of its last batch with it, so those are searched too.
      with_runs([&](const ClipSource& base, const ClipSource& head) {
        look_into_tick(base, head, found);
      });
    } catch (const Error& error) {
      if (found.field) {
        found.notes.emplace_back(error.what());
      } else {
        found.failure = error.what();
      }
    }
  } else if (found.divergence) {
    found.notes.emplace_back("only the layout of the state differs, so no write does");
  }
  return found;
}

}  // namespace lockstep
