#include "tools/city/commands/init_command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <list>

#include "tools/app/report/json.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

std::string next_steps(const Invocation& invocation, const fs::path& folder) {
  const auto within = [&](std::vector<std::string> words) {
    if (!folder.empty()) {
      words.insert(words.end(), {"--root", folder.string()});
    }
    return invocation.suggest(words);
  };
  const std::string scenario = (folder / "scenarios/first.toml").string();
  return fmt::format(
      "\n  record its golden: {}\n  check it:          {}\n  drive in it:       {}\n",
      within({"accept"}), within({"gate"}),
      invocation.suggest({"play", scenario, "-o", "drive.replay"}));
}

Status run_init(const Invocation& invocation) {
  const fs::path folder = invocation.text("DIR").value_or("");
  const bool force = invocation.has("--force");
  for (const EmbeddedFile& file : starter_files()) {
    if (!force && fs::exists(fs::symlink_status(folder / file.name))) {
      throw Error(fmt::format("{}: already exists, so nothing was written; --force replaces it",
                              (folder / file.name).string()));
    }
  }
  std::list<OutputFile> outputs;
  std::vector<std::string> names;
  for (const EmbeddedFile& file : starter_files()) {
    const fs::path path = folder / file.name;
    std::error_code failure;
    if (fs::create_directories(path.parent_path(), failure); failure) {
      throw Error(fmt::format("{}: cannot make this folder: {}", path.parent_path().string(),
                              failure.message()));
    }
    outputs.emplace_back(Destination{path, force}).write(file.text);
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
          "Start a folder with a scenario, its level and a CI workflow",
          "my-city",
          {{"DIR", "", "The folder, which may exist already (default: this one)"},
           {"--force", "", "Replace files of the same names"},
           options::json()},
          run_init};
}

}  // namespace lockstep
