#include "replayer/compare/first_system.h"

#include <set>

#include "replayer/compare/common_field_diff.h"
#include "replayer/compare/field_bytes.h"

namespace lockstep {
namespace {

/// Replays the changes of a step's marks.
class MarkReader {
 public:
  explicit MarkReader(const MarkedStep& step) : marks_(step.marks.marks) {
    state_.sections.resize(step.header.sections.size());
  }

  /// Moves on to the next mark of `system`. Returns false, and stays, if there is none.
  bool advance_to(const std::string& system) {
    const auto found =
        std::ranges::find(marks_.begin() + read_, marks_.end(), system, &StepMarks::Mark::system);
    for (; found != marks_.end() && marks_.begin() + read_ <= found; ++read_) {
      for (const auto& [section, bytes] : marks_[read_].changes) {
        (section < state_.sections.size() ? state_.sections[section] : state_.observation)
            .assign(bytes.begin(), bytes.end());
      }
    }
    return found != marks_.end();
  }

  [[nodiscard]] std::uint32_t position() const { return read_ - 1; }
  [[nodiscard]] const Keyframe& state() const { return state_; }

 private:
  const std::vector<StepMarks::Mark>& marks_;
  std::uint32_t read_ = 0;
  Keyframe state_;
};

/// Whether a path is of state, and not of transient data.
bool is_in_state(const std::string& path, const MarkedStep& step) {
  const auto& sections = step.header.sections;
  return std::any_of(sections.begin(), sections.end() - step.transients,
                     [&](const SectionLayout& each) { return is_within(path, each.name); });
}

}  // namespace

std::optional<FirstSystem> compare_marks(Tick tick, const MarkedStep& base,
                                         const MarkedStep& head) {
  const CommonFieldDiff common(base.header, head.header);
  MarkReader base_marks(base);
  MarkReader head_marks(head);
  std::set<std::string> left_over;  // transient data that differed in the last tick, to no effect
  FirstSystem found;
  for (const StepMarks::Mark& mark : base.marks.marks) {
    if (!base_marks.advance_to(mark.system) || !head_marks.advance_to(mark.system)) {
      continue;
    }
    found.divergence = common.compare(tick, base_marks.state(), head_marks.state());
    found.divergence.rate = head.header.rate;
    found.marks[0] = {found.marks[0].last, base_marks.position()};
    found.marks[1] = {found.marks[1].last, head_marks.position()};
    std::vector<FieldChange>& changes = found.divergence.fields.changes;
    if (base_marks.position() == 0) {
      for (const FieldChange& change : changes) {
        if (is_in_state(change.path, base)) {
          return found;
        }
        left_over.insert(change_text(change));
      }
    }
    std::erase_if(changes, [&](auto& change) { return left_over.contains(change_text(change)); });
    if (!changes.empty()) {
      found.divergence.system = mark.system;
      found.divergence.system_fields = changes;
      return found;
    }
  }
  if (base.marks.failure.empty() && head.marks.failure.empty()) {
    return std::nullopt;
  }
  // A mark ends its system, so only the side that went on knows the name.
  const std::size_t failed = head.marks.failure.empty() ? 0 : 1;
  const std::vector<StepMarks::Mark>& went_on = (failed == 0 ? head : base).marks.marks;
  const std::size_t next = found.marks[1 - failed].last + 1;
  return FirstSystem{{.tick = tick,
                      .rate = head.header.rate,
                      .system = next < went_on.size() ? went_on[next].system : ""},
                     {},
                     std::pair(failed, (failed == 0 ? base : head).marks.failure)};
}

void add_first_system(Divergence& divergence, const std::optional<MarkedStep>& base,
                      const std::optional<MarkedStep>& head) {
  if (divergence.tick == 0 && !divergence.fields.changes.empty()) {
    divergence.system = system_of_start;
  }
  std::optional<FirstSystem> found =
      base && head ? compare_marks(divergence.tick, *base, *head) : std::nullopt;
  if (!found || found->failure) {
    return;
  }
  divergence.system = found->divergence.system;
  divergence.system_fields = found->divergence.system_fields;
  divergence.entities.merge(found->divergence.entities);
  std::set<std::string> first;
  for (const FieldChange& change : divergence.system_fields) {
    first.insert(change.path);
  }
  std::ranges::stable_sort(divergence.fields.changes, {},
                           [&](const FieldChange& each) { return !first.contains(each.path); });
}

void find_first_system(Divergence& divergence, const ClipSource& base, const ClipSource& head) {
  if (divergence.fields.changes.empty() || divergence.fields_tick != divergence.tick) {
    return;
  }
  if (divergence.tick <= base.first_tick()) {
    add_first_system(divergence, std::nullopt, std::nullopt);
    return;
  }
  const auto marks_of = [&](const ClipSource& run) {
    return run.runner.is_legacy()
               ? std::nullopt
               : run.runner.step_with_marks(RunCursor(run).step_after(divergence.tick - 1), false);
  };
  const std::optional<MarkedStep> base_marks = marks_of(base);
  add_first_system(divergence, base_marks, base_marks ? marks_of(head) : std::nullopt);
}

}  // namespace lockstep
