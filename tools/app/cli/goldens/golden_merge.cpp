#include "tools/app/cli/goldens/golden_merge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <sstream>

#include "recorder/golden_tuning.h"
#include "replayer/process/child_process.h"
#include "tools/app/cli/goldens/golden_files.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

/// `words` is shell text of our own. The folder goes by the environment, so it needs no quoting.
std::string run_git(const fs::path& root, const std::string& words) {
  ChildProcess git({R"(git -C "$LOCKSTEP_ROOT")", {{"LOCKSTEP_ROOT", root.string()}}}, words);
  std::string output = git.read_to_end();
  if (const int status = git.wait().value_or(0); status != 0) {
    throw Error(fmt::format("--merge needs a git repository that it can write to; git {}",
                            describe_exit_status(status)));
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

/// Whether `accept` writes this file, here or in another project of the repository.
bool is_written_by_accept(const fs::path& file) {
  const fs::path whole = fs::absolute(file).lexically_normal();
  if (std::count(whole.begin(), whole.end(), "goldens") == 0) {
    return false;
  }
  if (file.extension() == ".txt") {
    return !fs::exists(file) ||
           InputFile(file).read(4096).find("Written by `accept`") != std::string::npos;
  }
  return file.extension() == ".replay" || file.filename() == golden_tuning_file;
}

}  // namespace

void check_only_goldens_conflict(const fs::path& root) {
  std::set<std::string> others = unmerged(root, ":/");
  std::erase_if(others, [&](const std::string& file) { return is_written_by_accept(root / file); });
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
    if (!needed.contains(file) && fs::remove(file)) {
      deleted.push_back(file);
    }
  }
  run_git(root, "add --all -- goldens");
  return deleted;
}

}  // namespace lockstep
