#include "replayer/sweep/checked_run.h"

#include <fmt/format.h>

#include <cmath>

#include "core/contract/field_diff.h"

namespace lockstep {
namespace {

constexpr double copy_follows_for = 3;  ///< s
constexpr double max_gap = 20;          ///< s

bool is_not_finite(const Value& value) {
  return (value.as<float>() != nullptr && !std::isfinite(*value.as<float>())) ||
         (value.as<double>() != nullptr && !std::isfinite(*value.as<double>()));
}

std::string first_difference(const Run& plain, const Run& restored) {
  const FieldDiff diff =
      diff_snapshots(take_snapshot(plain.simulation()), take_snapshot(restored.simulation()));
  return diff.changes.empty() ? "the observation" : change_text(diff.changes.front());
}

}  // namespace

CheckedRun::CheckedRun(const Game& game, const RunSpec& spec, const Expectations& expectations)
    : game_(game),
      spec_(spec),
      run_(game, spec),
      invariants_(game.invariant_checker(run_.simulation())),
      metrics_(game, expectations.declared_metrics()),
      gaps_(Random::stream(spec.seed, "restores")),
      restore_at_(static_cast<Tick>(gaps_.below(game.tick_rate().period(1)))) {
  run_.simulation().declare_state(sections_);
  for (Expectations& one : expectations.split()) {
    expectation_checks_.emplace_back(std::move(one), game.tick_rate());
  }
  check_tick({});
}

void CheckedRun::step(ByteView input) {
  ensure(!failure_, "a run ends at its failure");
  const Tick tick = run_.tick() + 1;
  try {
    run_.step(input);
  } catch (const std::exception& error) {
    // The hasher refuses a NaN before it can be examined.
    const auto* refused = dynamic_cast<const StepError*>(&error);
    const Violation cause = check_finite().value_or(
        Violation{rule::error, refused != nullptr ? refused->cause : error.what()});
    failure_ = Failure{.rule = cause.rule, .tick = tick, .what = cause.what, .fatal = true};
    return;
  }
  check_tick(input);
}

void CheckedRun::check_tick(ByteView input) {
  std::optional<Violation> found = check_finite();
  if (!found && invariants_) {
    found = invariants_->inspect(run_.observation());
  }
  if (!found) {
    found = check_restore(input);
  }
  if (found) {
    failure_ = Failure{found->rule, run_.tick(), found->what};
  }
  if (!expectation_checks_.empty()) {
    metrics_.observe(run_.tick(), run_.observation());
  }
  for (ExpectationCheck& check : expectation_checks_) {
    check.checker.observe(run_.tick(), run_.observation());
  }
}

std::optional<Violation> CheckedRun::check_finite() const {
  for (const Section& section : sections_.all()) {
    if (!section.is_finite(section.state)) {
      Bytes scratch;
      const Value state = decode(section.type(), section.pack(section.state, scratch).bytes);
      const auto found = find_field(state, std::string(section.name), is_not_finite);
      return Violation{rule::finite, *found + " is not finite"};
    }
  }
  return std::nullopt;
}

std::optional<Violation> CheckedRun::check_restore(ByteView input) {
  const Tick tick = run_.tick();
  if (tick < restore_at_ || !sections_.restore_obstacle().empty()) {
    return std::nullopt;
  }
  const auto broken = [&](const std::string& how) {
    return Violation{rule::restore, fmt::format("restored at tick {}, {}", restore_at_, how)};
  };
  try {
    if (tick > restore_at_) {
      copy_->step(input);
    } else {
      (copy_ ? *copy_ : copy_.emplace(game_, spec_))
          .restore(take_snapshot(run_.simulation()), tick);
    }
  } catch (const std::exception& error) {
    return broken(std::string("the run fails: ") + error.what());
  }
  if (copy_->hashes() != run_.hashes()) {
    return broken("the run differs in " + first_difference(run_, *copy_));
  }
  if (tick == restore_at_ + game_.tick_rate().period(copy_follows_for)) {
    restore_at_ = tick + 1 + static_cast<Tick>(gaps_.below(game_.tick_rate().period(max_gap)));
  }
  return std::nullopt;
}

std::optional<Failure> CheckedRun::final_failure() const {
  if (failure_) {
    return failure_;
  }
  const MetricSummary summary = metrics_.summary();
  for (const auto& [expectation, checker] : expectation_checks_) {
    if (const std::vector<std::string> lines = checker.failures(summary); !lines.empty()) {
      return Failure{.rule = rule::expectation,
                     .tick = run_.tick(),
                     .what = lines.front(),
                     .by_omission = !checker.failed_by_occurrence(summary),
                     .expectation = expectation};
    }
  }
  return std::nullopt;
}

}  // namespace lockstep
