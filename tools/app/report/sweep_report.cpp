#include "tools/app/report/sweep_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {
namespace {

std::string simulated_text(std::uint64_t ticks) {
  const double seconds = static_cast<double>(ticks) / ticks_per_second;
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
                      simulated_text(result.ticks));
  if (shortest != nullptr) {
    const std::string file = shell_word(*shortest->file);
    text +=
        table_text({{"look:", fmt::format("{} view {} --tick {}", program, file, shortest->tick)},
                    {"shrink:", fmt::format("{} shrink {} -o small.replay", program, file)}});
  }
  return text;
}

}  // namespace lockstep
