#include "tools/app/viewer/runs/viewed_runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "replayer/traces/trace_lines.h"

namespace lockstep::viewer {
namespace {

void check_kinds(const ViewOptions& options) {
  const std::filesystem::path& first = options.files[0];
  const bool traced = is_trace(first);
  for (const std::filesystem::path& other : options.files) {
    if (is_trace(other) != traced) {
      const std::filesystem::path& own = traced ? other : first;
      static_cast<void>(Reader(own));  // which says why, if it is no recording either
      throw Error(fmt::format(
          "{} is a trace, and {} a recording of a game that links Lockstep; give two of one kind",
          (traced ? first : other).string(), own.string()));
    }
  }
  if (traced && (options.base || !options.overrides.empty())) {
    throw Error(fmt::format(
        "{}: {} needs a game to run, and a trace is only read; write a second trace and give both",
        first.string(), options.base ? "--base" : "--set"));
  }
  if (!traced && (options.epsilon || !options.ignored.empty())) {
    throw Error(
        fmt::format("--ignore and --epsilon are for traces, and {} is not one", first.string()));
  }
}

/// Each is opened on a thread, since a trace is scanned to its end first.
StoredSources open_sources(const Game& game, const ViewOptions& options) {
  std::vector<std::future<std::unique_ptr<StoredSource>>> opening;
  for (const std::filesystem::path& file : options.files) {
    opening.push_back(std::async(std::launch::async,
                                 [&] { return open_stored_run(game, file, {options.ignored}); }));
  }
  StoredSources sources;
  for (auto& source : opening) {
    sources.push_back(source.get());
  }
  return sources;
}

}  // namespace

std::unique_ptr<ViewedRuns> open_viewed_runs(const Game& game, const ViewOptions& options) {
  check_kinds(options);
  StoredSources sources = open_sources(game, options);
  const auto holds_state = std::ranges::find_if(sources, [](const auto& source) {
    return source->state_access() == StateAccess::every_tick;
  });
  if (holds_state == sources.end()) {
    return open_simulated_runs(game, options);
  }
  if (options.base || !options.overrides.empty()) {
    throw Error(fmt::format("{} holds the state of every tick and is only read, so it takes no {}",
                            (*holds_state)->name(), options.base ? "--base" : "--set"));
  }
  return open_spooled_runs(game, std::move(sources), options);
}

}  // namespace lockstep::viewer
