#include "replayer/programs/program_run.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/contract/dynamic_value.h"
#include "core/contract/field_diff.h"
#include "replayer/programs/program_process.h"
#include "replayer/programs/rule_view.h"
#include "replayer/traces/record_trace.h"
#include "replayer/traces/traced_game.h"

namespace lockstep {
namespace {

constexpr const char* trace_name = "trace";

std::string name_of_program(const ScenarioProgram& program) {
  return fmt::format("`{}`", program.replacement.empty()
                                 ? program.setup.program
                                 : fmt::format("{}", fmt::join(program.replacement, " ")));
}

// The emitters write a NaN or an infinity as a text.
bool is_nan_text(const Value& value) { return value == Value{std::string("nan")}; }
bool is_infinity_text(const Value& value) {
  return value == Value{std::string("inf")} || value == Value{std::string("-inf")};
}

/// Returns the first such field of the current tick. `mark` is in any line that has one.
std::optional<Failure> find_not_finite(const TraceSource& trace, std::string_view mark,
                                       bool (*matches)(const Value&)) {
  if (trace.line().find(mark) == std::string::npos) {
    return std::nullopt;
  }
  ByteCursor bytes(trace.dynamic_state());
  const std::optional<std::string> path = find_field(read_dynamic(bytes), "", matches);
  return path ? std::optional(Failure{rule::finite, trace.frame().tick, *path + " is not finite"})
              : std::nullopt;
}

}  // namespace

ProgramRun::ProgramRun(Scenario scenario, const std::function<void()>& each_tick)
    : scenario_(std::move(scenario)) {
  const ScenarioProgram& program = *scenario_.program;
  static_cast<void>(TracedGame().tuning(scenario_.spec.overrides));
  const ProgramOutcome outcome = run_program(program, scenario_.spec.seed, trace_, each_tick);
  failure_ = outcome.failure;
  if (trace_.size() == 0) {
    const char* where = program.setup.uses("{trace}") ? "{trace}" : "its stdout";
    add_failure(fmt::format("wrote nothing to {}", where));
  } else {
    try {
      judge(each_tick);
    } catch (const Error& error) {
      add_failure(std::string("wrote a bad trace; ") + error.what());
    }
  }
  if (failure_) {
    failure_->tick = last_tick_;
    failure_->what = name_of_program(program) + " " + failure_->what + outcome.stderr_tail;
  }
}

void ProgramRun::add_failure(const std::string& what) {
  if (failure_) {
    failure_->what += ", and " + what;
  } else {
    failure_ = {.rule = rule::trace, .what = what, .fatal = true};
  }
}

void ProgramRun::judge(const std::function<void()>& each_tick) {
  const std::unique_ptr<TraceSource> trace = frames();
  result_.rate = trace->header().rate;
  ExpectationChecker checker(scenario_.expectations, result_.rate);
  RuleView for_rules(scenario_.expectations);
  std::optional<Failure> first_nan;
  for (; trace->advance(); ++result_.ticks) {
    each_tick();
    last_tick_ = trace->frame().tick;
    checker.observe(last_tick_, for_rules.complete(trace->observation()));
    if (!first_nan) {
      first_nan = find_not_finite(*trace, "nan\"", is_nan_text);
    }
    if (!not_finite_) {
      not_finite_ = first_nan ? first_nan : find_not_finite(*trace, "inf\"", is_infinity_text);
    }
    const TickHashes& hashes = trace->frame().hashes;
    digest_.add({hashes.sim, 0, hashes.observation ^ last_tick_});
  }
  has_trace_ = true;
  result_.summary = trace->summary();
  result_.failures = checker.failures(result_.summary);
  digest_.conclude(result_.summary, checker.verdicts(result_.summary));
  if (const Ending& ending = trace->read_to_end(); !ending.complete() && !failure_) {
    add_failure("wrote a trace that is " + ending.damage);
  }
  for (const MetricDeclaration& row : result_.summary.declared) {
    if (row.counter && trace->nan_counters().contains(std::string(row.counter->view()))) {
      add_failure(
          fmt::format("left the counter '{}' at nan, which a metric reads", row.counter->view()));
    }
  }
  std::vector<std::string> warnings = trace->warnings();
  if (first_nan) {
    warnings.push_back(fmt::format("at tick {}, {}", first_nan->tick, first_nan->what));
  }
  for (const std::string& warning : warnings) {
    result_.warnings.push_back(
        fmt::format("the trace of {}: {}", name_of_program(*scenario_.program), warning));
  }
}

const ProgramRun& ProgramRun::succeeded() const {
  if (failure_) {
    throw ProgramError(*failure_);
  }
  return *this;
}

TraceReadOptions ProgramRun::read_options() const {
  return {scenario_.program->ignore, true, scenario_.program->setup.seconds, scenario_.metrics};
}

std::unique_ptr<TraceSource> ProgramRun::frames() const {
  return std::make_unique<TraceSource>(trace_.path(), trace_name, read_options());
}

void ProgramRun::record(OutputFile& file, const std::optional<Failure>& failure) const {
  const std::unique_ptr<TraceSource> trace = frames();
  Header header = trace->header();
  header.spec.seed = scenario_.spec.seed;
  header.spec.setup = to_document(scenario_.program->setup);
  record_trace(*trace, header, file, failure ? std::optional(to_document(*failure)) : std::nullopt);
}

}  // namespace lockstep
