#include "tools/app/cli/golden_merge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <sstream>

#include "recorder/golden_tuning.h"
#include "replayer/process/child_process.h"
#include "tools/app/cli/golden_files.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

/// `words` is shell text of our own. The folder goes by the environment, so it needs no quoting.
std::string run_git(const fs::path& root, const std::string& words) {
  ChildProcess git({R"(git -C "$LOCKSTEP_ROOT")", {{"LOCKSTEP_ROOT", root.string()}}}, words);
  std::string output = git.read_to_end();
  if (const int status = git.wait().value_or(0); status != 0) {
    throw Error(fmt::format("--merge: `git {}` {}", words, describe_exit_status(status)));
  }
  return output;
}

/// Lists the files in conflict that `pathspec` picks, relative to `root`.
std::set<std::string> unmerged(const fs::path& root, const std::string& pathspec) {
  std::set<std::string> files;
  std::istringstream entries(run_git(root, "ls-files -z --unmerged -- " + pathspec));
  for (std::string entry; std::getline(entries, entry, '\0');) {
    files.insert(entry.substr(entry.find('\t') + 1));
  }
  return files;
}

}  // namespace

void check_only_goldens_conflict(const fs::path& root) {
  std::set<std::string> others = unmerged(root, ":/");
  std::erase_if(others, [](const std::string& file) {
    return ("/" + file).find("/goldens/") != std::string::npos;
  });
  if (!others.empty()) {
    throw Error(
        fmt::format("--merge: first resolve and `git add` {}, and build; goldens are "
                    "recorded from the merged code",
                    fmt::join(others, ", ")));
  }
}

std::vector<std::string> resolve_goldens(const fs::path& root,
                                         const std::vector<SuiteEntry>& suite) {
  std::set<fs::path> needed{(root / "goldens" / golden_tuning_file).lexically_normal()};
  for (const SuiteEntry& entry : suite) {
    if (entry.scenario) {
      needed.insert(entry.scenario->inputs.lexically_normal());
    }
    if (entry.scenario && !entry.scenario->seeds) {
      needed.insert(
          {entry.golden.lexically_normal(), summary_path(entry.golden).lexically_normal()});
    }
  }
  std::vector<std::string> deleted;
  for (const std::string& name : unmerged(root, "goldens")) {
    const fs::path file = (root / name).lexically_normal();
    if (file.extension() != ".replay" && file.extension() != ".txt" && !needed.contains(file)) {
      throw Error(
          fmt::format("--merge: the goldens are renewed, but {} is none of them; resolve "
                      "it, `git add` it, and run this again",
                      file.string()));
    }
    if (!needed.contains(file) && fs::remove(file)) {
      deleted.push_back(file);
    }
  }
  run_git(root, "add --all -- goldens");
  return deleted;
}

}  // namespace lockstep
