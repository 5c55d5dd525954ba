#include "replayer/programs/program_run.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "replayer/programs/program_process.h"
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
  for (; trace->advance(); ++result_.ticks) {
    each_tick();
    last_tick_ = trace->frame().tick;
    checker.observe(last_tick_, trace->observation());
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
