#include "replayer/programs/program_process.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>
#include <deque>
#include <sstream>

#include "recorder/heartbeat.h"
#include "replayer/process/child_process.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;
using Seconds = std::chrono::duration<double>;

constexpr std::chrono::milliseconds poll_period{20};
constexpr double patiences_in_a_run = 20;
constexpr std::uint64_t max_output_bytes = std::uint64_t{4} << 30U;
constexpr std::size_t max_tail_lines = 12;
constexpr std::size_t max_tail_bytes = 2000;

std::string tail_of(const TemporaryFile& file) {
  const std::uint64_t size = file.size();
  const Bytes bytes =
      file.read(size - std::min<std::uint64_t>(size, max_tail_bytes), max_tail_bytes);
  std::istringstream text(std::string(bytes.begin(), bytes.end()));
  std::deque<std::string> lines;
  for (std::string line; std::getline(text, line);) {
    line.erase(line.find_last_not_of(" \t\r") + 1);
    if (!line.empty()) {
      lines.push_back(std::string(stderr_mark) + line);
    }
    if (lines.size() > max_tail_lines) {
      lines.pop_front();
    }
  }
  return fmt::format("{}", fmt::join(lines, ""));
}

ProgramLaunch launch_of(const ScenarioProgram& program, std::uint64_t seed, const fs::path& trace) {
  const auto filled = [&](std::string text) {
    boost::replace_all(text, "{seed}", std::to_string(seed));
    boost::replace_all(text, "{seconds}", fmt::format("{}", program.setup.seconds.value_or(0)));
    boost::replace_all(text, "{rollback}", std::to_string(program.rollback));
    boost::replace_all(text, "{trace}", trace.string());
    return text;
  };
  ProgramLaunch launch{program.words(), program.folder};
  std::transform(launch.words.begin() + 1, launch.words.end(), launch.words.begin() + 1, filled);
  for (const std::string& variable : program.setup.env) {
    const std::size_t equals = variable.find('=');
    launch.environment[variable.substr(0, equals)] = filled(variable.substr(equals + 1));
  }
  launch.addresses = program.addresses;
  launch.scratch = trace.parent_path();
  return launch;
}

[[noreturn]] void refuse_to_start(const std::string& program, std::error_code cause) {
  std::error_code ignored;
  const bool is_path = program.find('/') != std::string::npos;
  const bool is_there = is_path && fs::is_regular_file(program, ignored);
  const char* advice = "";
  if (cause == std::errc::no_such_file_or_directory) {
    advice = is_there  ? "; its #! line names no interpreter here, or it has Windows line endings"
             : is_path ? "; build it first"
                       : "; it is neither beside the scenario nor on the PATH";
  } else if (is_there) {
    advice = cause == std::errc::permission_denied
                 ? "; make it executable, or name its interpreter as the program"
                 : "; give it a #! line, or name its interpreter as the program";
  }
  throw Error(fmt::format("cannot start `{}`: {}{}", fs::path(program).lexically_normal().string(),
                          cause.message(), advice));
}

/// Waits for the child to end. Returns how it failed, if it did.
std::optional<Failure> watch(ChildProcess& child, const ScenarioProgram& program,
                             const std::function<std::uint64_t()>& trace_size,
                             const TemporaryFile& errors, const std::function<void()>& on_wait) {
  const double patience = Seconds(program.patience).count();
  const double limit = program.timeout.value_or(patiences_in_a_run * patience);
  const auto hang = [](std::string what) { return Failure{rule::hang, 0, std::move(what), true}; };
  std::uint64_t size = 0;
  // Polls are counted, so that time for which this process was suspended is not.
  for (double total = 0.0, silent = 0.0;; total += Seconds(poll_period).count()) {
    if (const std::optional<int> status = child.wait(poll_period)) {
      return *status == 0
                 ? std::nullopt
                 : std::optional(Failure{rule::crash, 0, describe_exit_status(*status), true});
    }
    on_wait();
    process_heartbeat().fetch_xor(1, std::memory_order_relaxed);  // it is not we who hang
    const std::uint64_t before = std::exchange(size, trace_size());
    silent = size == before ? silent + Seconds(poll_period).count() : 0;
    if (!program.timeout && silent > patience) {
      return hang(fmt::format("added nothing to its trace for {:g} s", patience));
    }
    if (total > limit) {
      return hang(fmt::format("did not end within {:g} s", limit));
    }
    if (size + errors.size() > max_output_bytes) {
      return hang("wrote more than 4 GB, which is the limit");
    }
  }
}

}  // namespace

ProgramOutcome run_program(const ScenarioProgram& program, std::uint64_t seed, TemporaryFile& trace,
                           const std::function<void()>& on_wait) {
  const TemporaryFile errors;
  std::optional<TemporaryFolder> scratch;
  const fs::path named =
      program.setup.uses("{trace}") ? scratch.emplace().path() / "trace.jsonl" : fs::path();
  ProgramLaunch launch = launch_of(program, seed, named);
  launch.output = scratch ? std::nullopt : std::optional(trace.descriptor());
  launch.errors = errors.descriptor();
  std::error_code ignored;
  const auto trace_size = [&] {
    return fs::is_regular_file(named, ignored) ? fs::file_size(named, ignored) : trace.size();
  };
  ProgramOutcome outcome;
  try {
    ChildProcess child(launch);
    outcome.failure = watch(child, program, trace_size, errors, on_wait);
  } catch (const std::system_error& error) {
    refuse_to_start(launch.words.front(), error.code());
  }
  if (fs::is_regular_file(named, ignored)) {
    trace.take_over(named);
  }
  outcome.stderr_tail = tail_of(errors);
  return outcome;
}

}  // namespace lockstep
