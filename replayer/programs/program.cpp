#include "replayer/programs/program.h"

#include <wordexp.h>

#include <algorithm>
#include <mutex>

#include "core/base/error.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

/// Returns the absolute path of a program in `folder`, or else a bare name, for the PATH.
std::string located(std::string program, const fs::path& folder) {
  std::ranges::replace(program, '\\', '/');  // it may have been typed on Windows
  std::error_code ignored;
  return program.find('/') != std::string::npos || fs::is_regular_file(folder / program, ignored)
             ? (folder / fs::path(program).lexically_normal()).string()
             : program;
}

std::vector<std::string> split_words(const std::string& command) {
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  wordexp_t split{};
  // NOLINTNEXTLINE(concurrency-mt-unsafe): it is locked
  if (wordexp(command.c_str(), &split, WRDE_NOCMD) != 0) {
    throw Error("`" + command + "` needs a shell, and a scenario's program runs without one");
  }
  std::vector<std::string> words(split.we_wordv, split.we_wordv + split.we_wordc);
  wordfree(&split);
  return words;
}

}  // namespace

bool ProgramSetup::uses(std::string_view placeholder) const {
  const auto has_it = [&](const std::string& text) {
    return text.find(placeholder) != std::string::npos;
  };
  return std::ranges::any_of(args, has_it) || std::ranges::any_of(env, has_it);
}

std::vector<std::string> ScenarioProgram::words() const {
  std::vector<std::string> all = replacement;
  if (all.empty()) {
    all = {located(setup.program, folder)};
  }
  all.insert(all.end(), setup.args.begin(), setup.args.end());
  return all;
}

void ScenarioProgram::replace_with(const std::string& command) {
  std::error_code ignored;
  replacement = fs::exists(command, ignored) ? std::vector{command} : split_words(command);
  if (replacement.empty()) {
    throw Error("expected the command that starts a program, found nothing");
  }
  // It will run in the scenario's folder, so `python3 old/game.py` needs its second word too.
  for (std::string& word : replacement) {
    if (&word == replacement.data() || fs::is_regular_file(word, ignored)) {
      word = located(word, fs::current_path());
    }
  }
}

}  // namespace lockstep
