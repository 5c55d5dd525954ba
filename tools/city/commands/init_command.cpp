#include "tools/city/commands/init_command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <list>

#include "replayer/text/text_file.h"
#include "tools/app/cli/outputs.h"
#include "tools/app/report/json.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view attributes = ".gitattributes";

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
  for (const EmbeddedFile& file : starter_files()) {
    if (!force && file.name != attributes && fs::exists(fs::symlink_status(folder / file.name))) {
      throw Error(fmt::format("{}: already exists, so nothing was written; --force replaces it",
                              (folder / file.name).string()));
    }
  }
  std::list<OutputFile> outputs;
  std::vector<std::string> names;
  for (const EmbeddedFile& file : starter_files()) {
    const fs::path path = folder / file.name;
    std::error_code failure;
    if (fs::create_directories(fs::absolute(path).parent_path(), failure); failure) {
      throw Error(fmt::format("{}: cannot make this folder: {}", path.parent_path().string(),
                              failure.message()));
    }
    const bool merged = file.name == attributes;
    outputs.emplace_back(destination_for(kind_of_starter(path), path, force || merged, {}))
        .write(merged ? with_existing_attributes(path, file.text) : std::string(file.text));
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
