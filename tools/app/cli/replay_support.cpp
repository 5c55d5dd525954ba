#include "tools/app/cli/replay_support.h"

#include <fmt/format.h>

#include "tools/app/cli/console.h"
#include "tools/app/cli/results/report_files.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {

Status status_of(const ReplayResult& result) {
  if (result.verdict != Verdict::identical) {
    return Status::differs;
  }
  return result.ending.complete() ? Status::passed : Status::incomplete;
}

std::string suggest_view_command(const Invocation& invocation,
                                 const std::vector<std::string>& files) {
  std::vector<std::string> words{"view"};
  words.insert(words.end(), files.begin(), files.end());
  if (const std::optional<std::string> base = invocation.text("--base")) {
    words.insert(words.end(), {"--base", *base});
  }
  for (const char* option : {"--set", "--ignore", "--epsilon"}) {
    for (const std::string& value : invocation.texts(option)) {
      words.insert(words.end(), {option, value});
    }
  }
  return invocation.suggest(words);
}

std::string suggest_blame_command(const Invocation& invocation, const std::string& file,
                                  std::optional<std::uint64_t> seed) {
  std::vector<std::string> words{"blame", file};
  if (!invocation.has("--base") && !invocation.has("--head") && !invocation.has("--set")) {
    words.insert(words.end(), {"--base", "OLD_PROGRAM"});
  }
  if (seed) {
    words.insert(words.end(), {"--seed", std::to_string(*seed)});
    words = with_options(std::move(words), invocation, {"--seconds", "--random"});
  }
  return invocation.suggest(
      with_options(std::move(words), invocation, {"--base", "--head", "--set"}));
}

Tick length_for_progress(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!Progress::is_visible() || !std::filesystem::is_regular_file(file, ignored)) {
    return 0;
  }
  try {
    Reader reader(file);
    return reader.read_to_end().last_tick - reader.header().first_tick;
  } catch (const Error&) {
    return 0;  // the replay itself says what is wrong
  }
}

ReplayResult simulate(const Invocation& invocation, const std::filesystem::path& file,
                      const Observer& observer, std::optional<Tick> last_tick) {
  Progress progress("replaying", last_tick ? *last_tick : length_for_progress(file));
  const auto watch = [&](FrameSource& source) {
    throw_if_interrupted();
    progress.advance();
    observer(source);
  };
  ReplayResult result =
      play_file(invocation.game, file, invocation.overrides(), {watch, true, last_tick});
  progress.clear();
  std::ranges::for_each(result.notes, log_info);
  return result;
}

Status warn_if_incomplete(const std::string& what, const Invocation& invocation,
                          const std::filesystem::path& file, const ReplayResult& result) {
  const Status status = warn_if_incomplete(file, result.ending, result.rate);
  if (result.verdict != Verdict::diverged || invocation.has("--set")) {
    return status;
  }
  log_warning(
      fmt::format("this build diverges from {} at {}, so {} are this build's and not the recorded "
                  "run's; see {}",
                  file.string(), tick_text(result.divergence->tick, result.rate), what,
                  invocation.suggest({"replay", file})));
  return Status::differs;
}

Status warn_if_incomplete(const std::filesystem::path& file, const Ending& ending, TickRate rate) {
  if (ending.complete()) {
    return Status::passed;
  }
  log_warning(fmt::format("{} is {}; it is intact up to {}", file.string(), ending.damage,
                          tick_text(ending.last_tick, rate)));
  return Status::incomplete;
}

}  // namespace lockstep
