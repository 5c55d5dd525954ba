#include <fmt/format.h>

#include <algorithm>

#include "replayer/compare/comparison.h"
#include "replayer/compare/divergence_tracker.h"
#include "replayer/compare/source_pair.h"
#include "replayer/metrics/stored_summary.h"

namespace lockstep {
namespace {

class StoredRunComparison {
 public:
  StoredRunComparison(StoredSource& base, StoredSource& head, double epsilon)
      : base_(base), head_(head), epsilon_(epsilon) {}

  Comparison compare(const Game& game) {
    compare_headers(base_.header(), head_.header());
    compare_frames();
    compare_endings(game, base_.read_to_end(), head_.read_to_end());
    for (const StoredSource* side : {&base_, &head_}) {
      std::ranges::move(side->notes(), std::back_inserter(result_.notes));
    }
    result_.conclude(std::move(found_));
    return std::move(result_);
  }

 private:
  void compare_headers(const Header& base, const Header& head) {
    check_comparable(base_, head_, epsilon_);
    result_.describe(base, head);
    result_.seed = base.spec.seed;
    result_.setup = setup_changes(base, head);
    if (base.rate != head.rate) {
      result_.setup.push_back(
          {"rate", {}, Value{base.rate.per_second}, Value{head.rate.per_second}});
    }
  }

  /// Stops at the first tick that only one side has, unless the other's ring dropped it.
  void compare_frames() {
    DivergenceTracker tracker(base_, head_, LayoutChanges::declared, epsilon_);
    const bool is_trace = base_.header().is_trace;
    const Tick first_shared = std::max(base_.header().first_tick, head_.header().first_tick);
    while (true) {
      unpaired_ = {next_tick(base_), next_tick(head_)};
      skip_dropped_ticks();
      if (!unpaired_.first || unpaired_.first != unpaired_.second) {
        break;
      }
      tracker.compare();
      result_.ticks = is_trace ? result_.ticks + 1 : *unpaired_.first - first_shared;
      compare_inputs();
    }
    found_ = tracker.divergence();
  }

  static std::optional<Tick> next_tick(FrameSource& source) {
    return source.advance() ? std::optional(source.frame().tick) : std::nullopt;
  }

  void skip_dropped_ticks() {
    const auto lacks = [](StoredSource& side, std::optional<Tick> own, std::optional<Tick> tick) {
      const std::optional<DroppedTicks>& dropped = side.header().dropped;
      return dropped && tick && dropped->spans(*tick) && (!own || *own > *tick);
    };
    auto& [base_next, head_next] = unpaired_;
    while (true) {
      if (lacks(head_, head_next, base_next)) {
        base_next = next_tick(base_);
      } else if (lacks(base_, base_next, head_next)) {
        head_next = next_tick(head_);
      } else {
        return;
      }
    }
  }

  void compare_inputs() {
    if (result_.inputs) {
      return;
    }
    if (auto changes = input_changes(base_, head_, epsilon_); !changes.empty()) {
      result_.inputs = {base_.frame().tick, std::move(changes)};
    }
  }

  void compare_endings(const Game& game, const Ending& base, const Ending& head) {
    result_.note_damage(base_.name(), base);
    result_.note_damage(head_.name(), head);
    for (StoredSource* side : {&base_, &head_}) {
      if (const std::optional<DroppedTicks>& dropped = side->header().dropped) {
        result_.damage.push_back(side->name() + " is " + dropped->text());
      }
    }
    std::vector<std::string>& notes = result_.notes;
    if (found_ && found_->fields_tick != found_->tick && !found_->is_by_short_hashes) {
      notes.emplace_back(
          "this build does not reproduce both files; for the fields at the exact "
          "tick, give the other build with --base");
    }
    const auto [base_next, head_next] = unpaired_;
    if (base_next && head_next) {
      const Tick tick = std::min(*base_next, *head_next);
      notes.push_back(fmt::format("only {} has tick {}, so no later one is compared",
                                  (tick == base_next ? base_ : head_).name(), tick));
      part_at(tick, "tick", {"tick", {}, to_value(*base_next), to_value(*head_next)});
    } else if ((base_next || head_next) && (base_next ? head : base).complete()) {
      // Damage may have truncated a file, but a shorter file that is complete is a different run.
      result_.setup.push_back({"ticks", {}, to_value(base.last_tick), to_value(head.last_tick)});
      part_at(base_next ? *base_next : *head_next, "length", result_.setup.back());
    }
    const std::optional<MetricSummary> base_summary = stored_summary(base);
    const std::optional<MetricSummary> head_summary = stored_summary(head);
    if (base_summary && head_summary) {
      // The files may be of another game, whose table this program lacks.
      const MetricTable table = base_.header().game == game.name() && !base_.header().is_trace
                                    ? metric_table(game, head_summary->declared)
                                    : default_metrics();
      result_.judgement.metrics = compare_metrics(*base_summary, *head_summary, rules_of(table));
    } else {
      notes.emplace_back("a file holds no metrics; `recover` writes one that does");
    }
  }

  void part_at(Tick tick, const char* section, const FieldChange& change) {
    if (!found_) {
      found_ = {.tick = tick,
                .sections = {section},
                .fields_tick = tick,
                .fields = {{change}},
                .rate = result_.rate};
    }
    found_->visible_tick = found_->visible_tick.value_or(tick);
  }

  StoredSource& base_;
  StoredSource& head_;
  double epsilon_;
  Comparison result_;
  std::optional<Divergence> found_;
  /// The tick that each side has after the last that they share.
  std::pair<std::optional<Tick>, std::optional<Tick>> unpaired_;
};

}  // namespace

Comparison compare_stored_runs(const Game& game, StoredSource& base, StoredSource& head,
                               double epsilon) {
  return StoredRunComparison(base, head, epsilon).compare(game);
}

}  // namespace lockstep
