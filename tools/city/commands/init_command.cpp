#include "tools/city/commands/init_command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <list>
#include <map>

#include "replayer/text/text_file.h"
#include "tools/app/cli/outputs.h"
#include "tools/app/report/json.h"
#include "tools/app/scenario/write_scenario.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view attributes = ".gitattributes";

constexpr std::string_view first_scenario = "scenarios/first.toml";

/// The files to write, by their names within the folder.
using ProjectFiles = std::map<std::string, std::string>;

/// Returns a program as its scenario must name it: from there, or bare if it is on the PATH.
std::string as_seen_from_scenario(const fs::path& program, const fs::path& folder) {
  if (program.is_absolute() || (!program.has_parent_path() && !fs::exists(program))) {
    return program;
  }
  return fs::absolute(program).lexically_normal().lexically_relative(
      fs::absolute(folder / "scenarios").lexically_normal());
}

std::string program_scenario(const std::string& program) {
  return fmt::format(R"(description = "The game plays by itself"

[run]
program = {}
# It runs in this folder. Without {{trace}}, its stdout is the trace.
args = ["--seed", "{{seed}}", "--trace", "{{trace}}"]
# ignore = ["frame_ms"]   # paths that differ from run to run
# epsilon = 1e-6          # reals that differ by no more are equal

# What "better" means to `diff`, from the trace's counters and events:
# [metrics]
# units_lost = {{ counter = "units_lost", better = "lower", margin = "5%" }}

# What must hold in every run:
# [expect]
# counters = [{{ name = "score", value = {{ at_least = 1 }} }}]
)",
                     toml_string(program));
}

ProjectFiles project_files(const std::optional<std::string>& program, const fs::path& folder) {
  ProjectFiles files;
  for (const EmbeddedFile& file : starter_files()) {
    if (!program || !file.name.starts_with("scenarios/")) {
      files.emplace(file.name, file.text);
    }
  }
  if (program) {
    files.emplace(first_scenario, program_scenario(as_seen_from_scenario(*program, folder)));
    std::string& workflow = files.at(".github/workflows/lockstep.yml");
    workflow.insert(workflow.find("      - name: Is it the same"),
                    "      # Add the steps that build your game here.\n");
  }
  return files;
}

std::string next_steps(const Invocation& invocation, const fs::path& folder) {
  const auto within = [&](std::vector<std::string> words) {
    if (!folder.empty()) {
      words.insert(words.end(), {"--root", folder.string()});
    }
    return invocation.suggest(words);
  };
  const std::string scenario = (folder / first_scenario).string();
  const std::string usual = fmt::format("  record its golden: {}\n  check it:          {}\n",
                                        within({"accept"}), within({"gate"}));
  return invocation.has("--run")
             ? fmt::format("\n  edit its args in:  {}\n  audit it:          {}\n{}", scenario,
                           invocation.suggest({"check", scenario}), usual)
             : fmt::format("\n{}  drive in it:       {}\n", usual,
                           invocation.suggest({"play", scenario, "-o", "drive.replay"}));
}

FileKind kind_of_starter(const fs::path& path) {
  if (path.extension() != ".toml") {
    return FileKind::other;
  }
  return path.parent_path().filename() == "levels" ? FileKind::level : FileKind::scenario;
}

/// A project's own `.gitattributes` keeps its lines, and gains ours.
std::string with_existing_attributes(const fs::path& path, std::string_view ours) {
  const std::string theirs = fs::exists(path) ? read_text_file(path) : "";
  return theirs.find("*.replay") == std::string::npos ? theirs + std::string(ours) : theirs;
}

Status run_init(const Invocation& invocation) {
  const fs::path folder = invocation.text("DIR").value_or("");
  const bool force = invocation.has("--force");
  if (invocation.text("--run") == "") {
    throw Error("--run: expected a program, found nothing");
  }
  const ProjectFiles files = project_files(invocation.text("--run"), folder);
  for (const auto& [name, text] : files) {
    if (!force && name != attributes && fs::exists(fs::symlink_status(folder / name))) {
      throw Error(fmt::format("{}: already exists, so nothing was written; --force replaces it",
                              (folder / name).string()));
    }
  }
  std::list<OutputFile> outputs;
  std::vector<std::string> names;
  for (const auto& [name, text] : files) {
    const fs::path path = folder / name;
    std::error_code failure;
    if (fs::create_directories(fs::absolute(path).parent_path(), failure); failure) {
      throw Error(fmt::format("{}: cannot make this folder: {}", path.parent_path().string(),
                              failure.message()));
    }
    const bool merged = name == attributes;
    outputs.emplace_back(destination_for(kind_of_starter(path), path, force || merged, {}))
        .write(merged ? with_existing_attributes(path, text) : text);
    outputs.back().close();
    names.push_back(path.string());
  }
  for (OutputFile& output : outputs) {
    output.publish();
  }
  invocation.report({Value::Record{entry("files", names)}},
                    fmt::format("{}\n{}", fmt::join(names, "\n"), next_steps(invocation, folder)));
  return Status::passed;
}

}  // namespace

Command init_command() {
  return {"init",
          "Start a folder with a scenario, of the city or of your own program, and a CI workflow",
          "my-city",
          {{"DIR", "", "The folder, which may exist already (default: this one)"},
           {"--run", "PROGRAM", "The scenario runs this program of yours, and not the city"},
           {"--force", "", "Replace files of the same names"},
           options::json()},
          run_init};
}

}  // namespace lockstep
