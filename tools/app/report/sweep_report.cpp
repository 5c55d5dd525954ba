#include "tools/app/report/sweep_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {
namespace {

std::string simulated_text(double seconds) {
  return seconds < 3600 ? fmt::format("{:.1f} simulated minutes", seconds / 60)
                        : fmt::format("{:.1f} simulated hours", seconds / 3600);
}

}  // namespace

Value sweep_json(const SweepResult& result) {
  return {Value::Record{entry("runs", result.runs),
                        entry("failed", std::uint64_t{result.failures.size()}),
                        entry("failures", result.failures), entry("ticks", result.ticks)}};
}

std::string sweep_text(const SweepResult& result, const std::string& program) {
  std::string text;
  const SweepFailure* shortest = nullptr;
  for (const SweepFailure& failure : result.failures) {
    text += fmt::format("seed {}  FAILED  {}\n  {}\n", failure.seed, failure.reason,
                        failure.file.value_or("no recording: " +
                                              failure.write_error.value_or(
                                                  "it crashed or hung before it could be saved")));
    if (failure.file && (shortest == nullptr || failure.tick < shortest->tick)) {
      shortest = &failure;
    }
  }
  text += fmt::format("{}, {} failed, {}\n", count_text(result.runs, "run"), result.failures.size(),
                      simulated_text(result.seconds));
  if (shortest != nullptr) {
    const std::string file = shell_word(*shortest->file);
    std::vector<Row> rows{
        {"look:", fmt::format("{} view {} --tick {}", program, file, shortest->tick)}};
    if (result.has_inputs) {
      rows.push_back({"shrink:", fmt::format("{} shrink {} -o small.replay", program, file)});
    }
    text += table_text(rows);
  }
  return text;
}

}  // namespace lockstep
