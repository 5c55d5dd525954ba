#include "tools/app/cli/session_scenario.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/app/cli/goldens/golden_files.h"
#include "tools/app/cli/isolation.h"
#include "tools/app/report/crash_report.h"
#include "tools/app/report/replay_report.h"
#include "tools/app/scenario/read_scenario.h"
#include "tools/app/scenario/write_scenario.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

/// Returns the one name, which must be one that `gate` will find and that selects nothing else.
std::string new_name(const Invocation& invocation) {
  const std::vector<std::string>& names = invocation.texts("NAME");
  if (names.size() != 1) {
    throw Error("--from needs one NAME for the new scenario, as in: " +
                invocation.suggest({"accept", "my-drive", "--from", *invocation.text("--from")}));
  }
  const fs::path name = names[0];
  const bool hidden = std::any_of(name.begin(), name.end(), [](const fs::path& part) {
    return part.empty() || part.string().starts_with('.') || part == "levels";
  });
  if (name.empty() || name.is_absolute() || hidden || name.extension() == ".toml" ||
      name.extension() == ".replay" || names[0].find_first_of("*?[\\") != std::string::npos) {
    throw Error(
        fmt::format("'{}' cannot name a scenario; give a name such as my-drive or "
                    "police/my-drive, without an extension",
                    names[0]));
  }
  return names[0];
}

Scenario session_of(const Game& game, const fs::path& recording) {
  if (std::error_code ignored; fs::is_other(recording, ignored)) {
    throw Error(recording.string() + ": it is read more than once, so it must be a regular file");
  }
  if (const Ending ending = Reader(recording).read_to_end(); !ending.complete()) {
    throw Error(fmt::format("{} is {}; `recover` copies its intact part to a valid file",
                            recording.string(), ending.damage));
  }
  Scenario scenario = scenario_from_recording(recording, game);
  if (scenario.ticks == 0) {
    throw Error(recording.string() + ": it has no ticks to check");
  }
  scenario.description = "A played session, from " + recording.filename().string();
  return scenario;
}

void check_round_trip(const Game& game, const Scenario& session, const fs::path& file) {
  const std::string text = scenario_toml(game, session, fs::absolute(session.inputs));
  const std::vector<std::string> edits =
      edits_since(game, parse_scenario(game, text, file, TrialStart::no), session.inputs);
  if (!edits.empty()) {
    throw Error(fmt::format("{}: a scenario cannot express its setup: {}", session.inputs.string(),
                            fmt::join(edits, "; ")));
  }
}

/// Throws if this build cannot finish the session, and warns if it plays it differently.
void check_replay(const Invocation& invocation, const fs::path& recording) {
  const auto replay = [&] {
    const ReplayResult result = Playback(invocation.game, recording, {}).play();
    return result.verdict == Verdict::diverged ? replay_headline(result) : "";
  };
  Isolation isolation(invocation);
  isolation.start(replay, [&](const Outcome<std::string>& outcome) {
    if (!outcome.answer) {
      throw Error(outcome.error ? *outcome.error
                                : recording.string() + ": " +
                                      crash_headline(*outcome.crash, invocation.game.tick_rate()));
    }
    if (!outcome.answer->empty()) {
      log_warning(fmt::format("{}: {}; the golden will hold this build's run of its inputs",
                              recording.string(), *outcome.answer));
    }
  });
  isolation.finish();
}

bool is_taken(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

[[noreturn]] void refuse_taken(const fs::path& path) {
  throw Error(path.string() +
              ": already exists and differs, so nothing was written; choose another name, or "
              "delete it");
}

void write_new(const fs::path& path, std::string_view content) {
  if (!is_taken(path)) {
    fs::create_directories(path.parent_path());
    OutputFile file({path});
    file.write(content);
    file.commit();
  }
}

}  // namespace

std::vector<std::string> write_session_scenario(const Invocation& invocation,
                                                const fs::path& root) {
  const std::string name = new_name(invocation);
  const fs::path recording = *invocation.text("--from");
  const fs::path file = root / "scenarios" / (name + ".toml");
  const fs::path relative = fs::path("inputs") / (fs::path(name).filename().string() + ".replay");
  const fs::path inputs = file.parent_path() / relative;
  const fs::path golden = root / "goldens" / (name + ".replay");

  const Scenario session = session_of(invocation.game, recording);
  check_round_trip(invocation.game, session, file);
  const std::string text = scenario_toml(invocation.game, session, relative);
  const auto holds_another = [&](const fs::path& path) {
    return is_taken(path) && !same_bytes(path, recording);
  };
  if (is_taken(file) && summary_mismatch(file, text)) {
    refuse_taken(file);
  }
  if (holds_another(inputs)) {
    refuse_taken(inputs);
  }
  if (!is_taken(file) && holds_another(golden)) {
    refuse_taken(golden);
  }
  check_replay(invocation, recording);
  write_new(inputs, InputFile(recording).read(fs::file_size(recording)));
  write_new(file, text);
  return {file.lexically_normal(), inputs.lexically_normal()};
}

}  // namespace lockstep
