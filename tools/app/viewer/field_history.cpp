#include "tools/app/viewer/field_history.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "tools/app/viewer/state/field_rows.h"
#include "tools/app/viewer/state/number_at.h"
#include "tools/app/viewer/state/state_tree.h"

namespace lockstep::viewer {
namespace {

constexpr std::chrono::milliseconds sampling_time(30);

/// Calls `read(tick)` from the request's first tick until its last, or until time is up. It returns
/// the tick to read next, or nothing if this one is not ready. Returns where to go on.
template <class Read>
std::uint64_t read_for_a_while(const TimeSpan& span, const ViewRequest& request, Read&& read) {
  const auto give_up = std::chrono::steady_clock::now() + sampling_time;
  std::uint64_t next = std::max(request.tick, span.first);
  while (next <= std::min(request.until, span.last) && std::chrono::steady_clock::now() < give_up) {
    const std::optional<std::uint64_t> after = read(static_cast<Tick>(next));
    if (!after) {
      break;
    }
    next = *after;
  }
  return next;
}

bool is_known(const FrameState& state, std::string_view path) {
  return !state.frame.sections.empty() || is_within(path, observation_root);
}

HeldValue held_value(const FrameState& run, const FrameState* ghost, std::string_view path) {
  const std::optional<Value> own = value_at(run, path);
  const std::optional<Value> other = ghost != nullptr ? value_at(*ghost, path) : std::nullopt;
  const FieldRow row = row_of_values(own ? &*own : nullptr, other ? &*other : nullptr);
  const std::string both =
      fmt::format("{}\n{}", own ? to_text(*own) : "", other ? to_text(*other) : "");
  const std::string text = row.run.value_or("absent");
  return {
      std::max(run.tick, ghost != nullptr ? ghost->tick : 0),
      ghost != nullptr ? fmt::format("{} (ghost {})", text, row.ghost.value_or("absent")) : text,
      static_cast<std::uint32_t>(std::hash<std::string>{}(both))};
}

}  // namespace

SamplesResponse read_samples(ViewedRuns& runs, const ViewRequest& request) {
  SamplesResponse response;
  const auto read_number = [&](Tick tick) -> std::optional<std::uint64_t> {
    const std::optional<FramePair> frames = runs.frames_at(tick, Purpose::chart);
    if (!frames) {
      return std::nullopt;
    }
    const bool has_run = frames->run.tick == tick;
    const bool has_ghost = frames->ghost && frames->ghost->tick == tick;
    // A tick that a trace skips is no gap in its line.
    if (!has_run && !has_ghost && frames->next) {
      return frames->next;
    }
    const std::string path = request.path.value_or("");
    response.samples.push_back({tick, has_run ? number_at(frames->run, path) : std::nullopt,
                                has_ghost ? number_at(*frames->ghost, path) : std::nullopt});
    return std::uint64_t{tick} + request.period;
  };
  const auto read_cause = [&](Tick tick) -> std::optional<std::uint64_t> {
    const auto lines = runs.explain(*request.entity, tick, Purpose::chart);
    if (!lines) {
      return std::nullopt;
    }
    const auto line =
        std::ranges::find_if(*lines, [](const Explanation& each) { return each.cause != Name{}; });
    response.samples.push_back(
        {.tick = tick, .cause = line != lines->end() ? line->cause : Name{}});
    return std::uint64_t{tick} + request.period;
  };
  response.next = request.entity && !request.path
                      ? read_for_a_while(runs.span(), request, read_cause)
                      : read_for_a_while(runs.span(), request, read_number);
  return response;
}

HistoryResponse read_history(ViewedRuns& runs, const ViewRequest& request) {
  const std::string path = request.path.value_or("");
  HistoryResponse response;
  const auto read_value = [&](Tick tick) -> std::optional<std::uint64_t> {
    const std::optional<FramePair> frames = runs.frames_at(tick, Purpose::chart);
    if (!frames) {
      return std::nullopt;
    }
    // Where a run has no such tick, the frame is an earlier one, whose value still holds.
    const FrameState* ghost = request.with_ghost && frames->ghost ? &*frames->ghost : nullptr;
    if (is_known(frames->run, path) &&
        (!request.with_ghost || (ghost != nullptr && is_known(*ghost, path)))) {
      HeldValue held = held_value(frames->run, ghost, path);
      if (response.values.empty() || response.values.back().digest != held.digest) {
        response.values.push_back(std::move(held));
      }
    }
    return std::max<std::uint64_t>(frames->next.value_or(0), std::uint64_t{tick} + 1);
  };
  response.next = read_for_a_while(runs.span(), request, read_value);
  return response;
}

}  // namespace lockstep::viewer
