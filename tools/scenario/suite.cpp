#include "tools/scenario/suite.h"

#include <fnmatch.h>

#include <map>
#include <set>

#include "replayer/parallel.h"
#include "tools/scenario/read_scenario.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

using Files = std::map<std::string, fs::path>;

/// By name. Hidden files, and the `levels` folder, are left out.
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

bool picks(const std::string& word, const std::string& name, const fs::path& file) {
  std::error_code ignored;
  return word == name || name.starts_with(word.ends_with('/') ? word : word + "/") ||
         word == name + file.extension().string() || fnmatch(word.c_str(), name.c_str(), 0) == 0 ||
         fs::equivalent(word, file, ignored);
}

std::set<std::string> picked_by(const std::vector<std::string>& words, const Files& scenarios,
                                const Files& goldens) {
  std::set<std::string> picked;
  for (const std::string& word : words) {
    bool found = false;
    std::vector<std::string_view> known;
    for (const Files* files : {&scenarios, &goldens}) {
      for (const auto& [name, file] : *files) {
        if (files == &scenarios) {
          known.emplace_back(name);
        }
        if (picks(word, name, file)) {
          found = true;
          picked.insert(name);
        }
      }
    }
    if (!found) {
      throw Error(unknown_name("scenario", word, known));
    }
  }
  return picked;
}

}  // namespace

std::vector<SuiteEntry> read_suite(const Game& game, const fs::path& root,
                                   const std::vector<std::string>& names, std::size_t jobs) {
  const Files scenarios = files_in(root / "scenarios", ".toml");
  if (scenarios.empty()) {
    throw Error(
        (root / "scenarios").string() +
        ": there are no scenarios here, so nothing would be checked; run this in the folder "
        "that holds scenarios/ and goldens/, or name it with --root");
  }
  std::vector<SuiteEntry> suite;
  for (const std::string& name : picked_by(names.empty() ? std::vector<std::string>{"*"} : names,
                                           scenarios, files_in(root / "goldens", ".replay"))) {
    suite.push_back({name, root / "goldens" / (name + ".replay")});
  }
  for_each_index(suite.size(), jobs, [&](std::size_t index) {
    SuiteEntry& entry = suite[index];
    try {
      if (scenarios.contains(entry.name)) {
        entry.scenario = read_scenario(game, scenarios.at(entry.name));
      }
    } catch (const Error& error) {
      entry.error = error.what();
    }
  });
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
    ticks += entry.scenario ? entry.scenario->ticks : 0;
  }
  return ticks;
}

}  // namespace lockstep
