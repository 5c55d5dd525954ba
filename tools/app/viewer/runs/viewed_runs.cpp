#include "tools/app/viewer/runs/viewed_runs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <future>
#include <set>

#include "core/contract/field_diff.h"
#include "replayer/playback/playback.h"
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

/// Returns a header's setup with this build's layout and defaults, wherever the file begins.
Document setup_of(const Header& header, const Game& game) {
  return recorded_spec({.game = header.game, .spec = header.spec, .rate = header.rate}, game).setup;
}

}  // namespace

std::optional<std::string> mismatch_note(const Game& game, const std::string& name,
                                         const Header& header, const std::string& other_name,
                                         const Header& other) {
  constexpr std::size_t max_keys = 3;
  std::set<std::string> keys;
  for (const FieldChange& change :
       diff_documents(setup_of(header, game), setup_of(other, game), {}).changes) {
    keys.insert(change.path.substr(0, change.path.find_first_of(".[")));
  }
  std::vector<std::string> parts;
  if (!keys.empty()) {
    parts.push_back(fmt::format("their scenarios ({})", fmt::join(keys, ", ")));
  }
  if (header.spec.seed != other.spec.seed) {
    parts.push_back(fmt::format("their seeds ({} and {})", header.spec.seed, other.spec.seed));
  }
  std::vector<std::string> numbers;
  for (const TuningChange& each :
       tuning_changes(recorded_tuning(header, game), recorded_tuning(other, game))) {
    if (each.base && each.head) {
      numbers.push_back(fmt::format("{} {:g} and {:g}", each.key, *each.base, *each.head));
    }
  }
  if (numbers.size() > max_keys) {
    numbers[max_keys] = fmt::format("{} more", numbers.size() - max_keys);
    numbers.resize(max_keys + 1);
  }
  if (!numbers.empty()) {
    parts.push_back(fmt::format("their tuning ({})", fmt::join(numbers, "; ")));
  }
  if (parts.empty()) {
    return std::nullopt;
  }
  return fmt::format("{} and {} differ in {}.{}", name, other_name, fmt::join(parts, ", and in "),
                     keys.empty() ? "" : " The scenery is that of the first.");
}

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
