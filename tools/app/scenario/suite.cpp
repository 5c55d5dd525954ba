#include "tools/app/scenario/suite.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <map>
#include <set>

#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

using Files = std::map<std::string, fs::path>;

/// Lists the files by name, skipping hidden files and the `levels` folder.
Files files_in(const fs::path& folder, std::string_view extension) {
  Files files;
  if (!fs::is_directory(folder)) {
    return files;
  }
  const auto options = fs::directory_options::follow_directory_symlink;
  for (fs::recursive_directory_iterator each(folder, options), end; each != end; ++each) {
    const fs::path& path = each->path();
    if (path.filename().string().starts_with('.') || path.filename() == "levels") {
      each.disable_recursion_pending();
    } else if (same_name(path.extension().string(), extension) && !each->is_directory()) {
      files[path.lexically_relative(folder).replace_extension().generic_string()] = path;
    }
  }
  return files;
}

bool is_in(const fs::path& file, const fs::path& folder) {
  std::error_code ignored;
  for (fs::path above = file.parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    if (fs::equivalent(above, folder, ignored)) {
      return true;
    }
  }
  return false;
}

bool picks(const std::string& word, const std::string& name, const fs::path& file) {
  std::error_code ignored;
  return word == name || name.starts_with(word.ends_with('/') ? word : word + "/") ||
         word == name + file.extension().string() || fnmatch(word.c_str(), name.c_str(), 0) == 0 ||
         fs::equivalent(word, file, ignored) || is_in(file, word);
}

/// Returns "junction-16" for "traffic/junction-16".
std::string_view bare_name(std::string_view name) { return name.substr(name.rfind('/') + 1); }

/// Returns the names that `word` selects. It is matched against whole names first, and against
/// names without their folders only when that selects nothing.
std::set<std::string> selected_by(const std::string& word, const Files& scenarios,
                                  const Files& goldens) {
  std::set<std::string> whole;
  std::set<std::string> bare;
  for (const Files* files : {&scenarios, &goldens}) {
    for (const auto& [name, file] : *files) {
      if (picks(word, name, file)) {
        whole.insert(name);
      } else if (picks(word, std::string(bare_name(name)), file)) {
        bare.insert(name);
      }
    }
  }
  if (!whole.empty()) {
    return whole;
  }
  if (bare.empty()) {
    std::map<std::string_view, int> uses;
    for (const auto& [name, file] : scenarios) {
      ++uses[bare_name(name)];
    }
    std::vector<std::string_view> known;
    for (const auto& [name, file] : scenarios) {
      const bool selects_it = word.find('/') == std::string::npos && uses[bare_name(name)] == 1;
      known.push_back(selects_it ? bare_name(name) : name);
    }
    throw Error(unknown_name("scenario", word, known));
  }
  if (bare.size() > 1 && word.find_first_of("*?[") == std::string::npos) {
    throw Error(fmt::format("the scenario name '{}' is ambiguous; add its folder: {}", word,
                            fmt::join(bare, " or ")));
  }
  return bare;
}

}  // namespace

std::vector<SuiteEntry> read_suite(const Game& game, const fs::path& root,
                                   const std::vector<std::string>& names) {
  const Files scenarios = files_in(root / "scenarios", ".toml");
  if (scenarios.empty()) {
    throw Error(
        (root / "scenarios").string() +
        ": there are no scenarios here, so nothing would be checked; run this in the folder "
        "that holds scenarios/ and goldens/, or name it with --root");
  }
  const Files goldens = files_in(root / "goldens", ".replay");
  std::set<std::string> selected;
  for (const std::string& word : names.empty() ? std::vector<std::string>{"*"} : names) {
    selected.merge(selected_by(word, scenarios, goldens));
  }
  std::vector<SuiteEntry> suite;
  suite.reserve(selected.size());
  for (const std::string& name : selected) {
    suite.push_back({name, root / "goldens" / (name + ".replay")});
  }
  for (SuiteEntry& entry : suite) {
    try {
      if (scenarios.contains(entry.name)) {
        entry.file = scenarios.at(entry.name);
        entry.scenario = read_scenario(game, entry.file, TrialStart::no);
      }
    } catch (const Error& error) {
      entry.error = error.what();
    }
  }
  return suite;
}

std::vector<fs::path> files_of(const std::vector<SuiteEntry>& suite) {
  std::vector<fs::path> files;
  for (const SuiteEntry& entry : suite) {
    files.push_back(entry.golden);
    if (entry.scenario) {
      files.insert(files.end(), entry.scenario->files.begin(), entry.scenario->files.end());
      files.push_back(entry.scenario->inputs);
    }
  }
  return files;
}

std::uint64_t ticks_in(const std::vector<SuiteEntry>& suite) {
  std::uint64_t ticks = 0;
  for (const SuiteEntry& entry : suite) {
    if (entry.scenario) {
      ticks +=
          std::uint64_t{entry.scenario->ticks} * entry.scenario->seeds.value_or(SeedShare{1}).count;
    }
  }
  return ticks;
}

}  // namespace lockstep
