#include "tools/app/cli/goldens/golden_files.h"

#include <fmt/format.h>

#include <algorithm>

#include "replayer/metrics/stored_summary.h"
#include "replayer/text/text_file.h"
#include "tools/app/cli/console.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {

GoldenCheck check_entry(const Game& game, const SuiteEntry& entry, const GoldenOptions& options) {
  const std::filesystem::path folder = std::filesystem::current_path();
  GoldenCheck check =
      check_golden(game, *entry.scenario, entry.golden, options, throw_if_interrupted);
  std::filesystem::current_path(folder);  // an engine may have entered its assets' folder
  if (!check.replay) {                    // otherwise the scenario has just started
    static_cast<void>(read_scenario(game, entry.file));
  }
  return check;
}

std::optional<MetricSummary> golden_metrics(const std::filesystem::path& golden) {
  try {
    return stored_summary(Reader(golden).read_to_end());
  } catch (const Error& /*its check has reported it*/) {
    return std::nullopt;
  }
}

std::filesystem::path summary_path(std::filesystem::path golden) {
  return golden.replace_extension(".txt");
}

std::optional<std::string> summary_mismatch(const std::filesystem::path& file,
                                            const std::string& summary) {
  std::string text;
  try {
    text = read_text_file(file);
  } catch (const Error& error) {
    return error.what();
  }
  if (text == summary) {
    return std::nullopt;
  }
  const auto line = 1 + std::count(text.begin(), std::ranges::mismatch(text, summary).in1, '\n');
  const bool conflicted = ("\n" + text).find("\n<<<<<<< ") != std::string::npos;
  return fmt::format("{}:{}: {}", file.string(), line,
                     conflicted ? "it has the markers of a merge conflict"
                                : "this is not what `accept` writes from the golden");
}

}  // namespace lockstep
