#include "tools/app/viewer/view_session.h"

#include <algorithm>
#include <chrono>

#include "replayer/frames/frame_source.h"
#include "tools/app/viewer/json_writer.h"
#include "tools/app/viewer/state/field_rows.h"
#include "tools/app/viewer/state/number_at.h"

namespace lockstep::viewer {
namespace {

constexpr double chart_seconds = 12.0;
constexpr std::uint64_t min_chart_frames = 30;
constexpr std::chrono::milliseconds sampling_time(30);

ObservedFrame frame_of(const FrameState& state) {
  ObservedFrame frame{state.tick, observation_in(state.frame, *state.header)};
  for (const ObservedDetails& details : frame.observation.details) {
    if (details.rotation || details.height != 0.0F) {
      frame.poses.push_back({details.id, details.rotation, details.height});
    }
  }
  return frame;
}

std::string entity_name(const FrameState& state, EntityId entity) {
  const Observation observation = observation_in(state.frame, *state.header);
  const auto seen = std::ranges::find(observation.entities, entity, &ObservedEntity::id);
  if (seen == observation.entities.end()) {
    return {};
  }
  const std::string id = id_text(observation, entity);
  std::string name;
  for (const Name& word : {seen->kind, seen->class_}) {
    name += word == Name{} || word.view() == id ? "" : std::string(word.view()) + " ";
  }
  return name + id;
}

}  // namespace

ViewSession::ViewSession(const Game& game, const ViewOptions& options)
    : runs_(open_viewed_runs(game, options)), epsilon_(options.epsilon.value_or(0.0)) {}

std::string ViewSession::answer(const ViewRequest& request) {
  try {
    return fmt::format(R"({{"answer":{}}})", json_for(request));
  } catch (const Error& error) {
    return fmt::format(R"({{"error":{}}})", json_of(std::string(error.what())));
  }
}

std::string ViewSession::json_for(const ViewRequest& request) {
  const Tick tick = std::clamp(request.tick, span().first, span().last);
  // A trace's lengths may be in any unit.
  const Precision lengths = is_trace() ? Precision::exact : Precision::thousandths;
  switch (request.ask) {
    case Topic::frame: return json_of(picture(tick), lengths);
    case Topic::details: return json_of(details(tick, request), lengths);
    case Topic::samples: return json_of(samples(request), Precision::exact);
    case Topic::outline: break;
  }
  return json_of(outline(request.marks), Precision::exact);
}

Tick ViewSession::chart_reach() const {
  const TimeSpan all = span();
  const std::uint64_t reach =
      std::max<std::uint64_t>(all.rate.to_ticks(chart_seconds), min_chart_frames * all.spacing);
  return static_cast<Tick>(std::min<std::uint64_t>(reach, std::max(all.last - all.first, 1U)));
}

Timeline ViewSession::outline(std::size_t marks_had) {
  Timeline outline{.first_shown = first_shown_,
                   .first_tick = span().first,
                   .last_tick = span().last,
                   .rate = span().rate.per_second,
                   .chart_reach = chart_reach(),
                   .is_trace = is_trace()};
  runs_->describe(marks_had, outline);
  return outline;
}

std::optional<FrameResponse> ViewSession::picture(Tick tick) {
  const std::optional<FramePair> frames = runs_->frames_at(tick, Purpose::picture);
  if (!frames) {
    return std::nullopt;
  }
  const auto ghost_of = [](const std::optional<FrameState>& state) {
    return state ? std::optional(frame_of(*state)) : std::nullopt;
  };
  FrameResponse response{tick, frame_of(frames->run), ghost_of(frames->ghost), frames->previous,
                         frames->next};
  std::ranges::transform(frames->more_ghosts, std::back_inserter(response.more_ghosts), ghost_of);
  return response;
}

std::optional<DetailsResponse> ViewSession::details(Tick tick, const ViewRequest& request) {
  const std::optional<FramePair> frames = runs_->frames_at(tick, Purpose::picture);
  if (!frames) {
    return std::nullopt;
  }
  const FrameState& run = frames->run;
  const FrameState* ghost =
      frames->ghost && frames->ghost->tick == run.tick ? &*frames->ghost : nullptr;
  const ComparedFrames compared{run, ghost, epsilon_};
  DetailsResponse details{tick, request.entity};
  add_changes(compared, details);
  if (request.path) {
    details.listing = list_state(compared, *request.path, request.first_part);
  }
  if (const std::optional<EntityId> entity = request.entity) {
    details.name = entity_name(run, *entity);
    if (details.name.empty() && frames->ghost) {
      details.name = entity_name(*frames->ghost, *entity);
    }
    details.state = fields_of(compared, *entity);
    // A little more than is drawn, so that the chart stays full while the run plays.
    const std::uint64_t reach = std::uint64_t{chart_reach()} * 5 / 4;
    SpeedPair speeds =
        runs_->speeds(*entity, static_cast<Tick>(tick - std::min<std::uint64_t>(tick, reach)),
                      static_cast<Tick>(std::min<std::uint64_t>(tick + reach, span().last)));
    details.speeds = std::move(speeds.run);
    details.ghost_speeds = std::move(speeds.ghost);
  }
  return details;
}

SamplesResponse ViewSession::samples(const ViewRequest& request) {
  const auto give_up = std::chrono::steady_clock::now() + sampling_time;
  const std::string path = request.path.value_or("");
  SamplesResponse response{.next = std::max(request.tick, span().first)};
  while (response.next <= std::min(request.until, span().last) &&
         std::chrono::steady_clock::now() < give_up) {
    const auto tick = static_cast<Tick>(response.next);
    const std::optional<FramePair> frames = runs_->frames_at(tick, Purpose::chart);
    if (!frames) {
      break;
    }
    const bool has_run = frames->run.tick == tick;
    const bool has_ghost = frames->ghost && frames->ghost->tick == tick;
    // A tick that a trace skips is no gap in its line.
    if (has_run || has_ghost || !frames->next) {
      response.samples.push_back({tick, has_run ? number_at(frames->run, path) : std::nullopt,
                                  has_ghost ? number_at(*frames->ghost, path) : std::nullopt});
      response.next += request.period;
    } else {
      response.next = *frames->next;
    }
  }
  return response;
}

}  // namespace lockstep::viewer
