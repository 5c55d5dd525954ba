#include "tools/app/viewer/view_session.h"

#include <algorithm>

#include "replayer/frames/frame_source.h"
#include "tools/app/viewer/field_history.h"
#include "tools/app/viewer/json_writer.h"
#include "tools/app/viewer/state/entity_links.h"
#include "tools/app/viewer/state/field_rows.h"

namespace lockstep::viewer {
namespace {

constexpr double chart_seconds = 12.0;
constexpr std::uint64_t min_chart_frames = 30;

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
  return seen != observation.entities.end()
             ? title_of(seen->kind, seen->class_, id_text(observation, entity))
             : "";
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
    case Topic::samples: return json_of(read_samples(*runs_, request), Precision::exact);
    case Topic::history: return json_of(read_history(*runs_, request));
    case Topic::find: return json_of(find(tick, request));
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
  Timeline outline{.first_shown = opening_.tick,
                   .first_entity = opening_.entity,
                   .command = opening_.command,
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
  if (request.entity && run.tick == tick && !add_why(details)) {
    return std::nullopt;
  }
  add_changes(compared, details);
  add_links(run, details.changes);
  if (request.path) {
    details.listing = list_state(compared, *request.path, request.first_part);
    add_links(run, details.listing->rows);
  }
  if (const std::optional<EntityId> entity = request.entity) {
    details.name = entity_name(run, *entity);
    if (details.name.empty() && frames->ghost) {
      details.name = entity_name(*frames->ghost, *entity);
    }
    details.state = fields_of(compared, *entity);
    add_links(run, details.state);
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

std::vector<KnownEntity> ViewSession::find(Tick tick, const ViewRequest& request) {
  std::vector<KnownEntity> found;
  runs_->read_entities(
      [&](const EntityLog& log) { found = log.find(request.path.value_or(""), tick); });
  return found;
}

bool ViewSession::add_why(DetailsResponse& details) {
  const EntityId entity = *details.entity;
  std::optional<std::vector<Explanation>> lines =
      runs_->explain(entity, details.tick, Purpose::picture);
  if (!lines) {
    return false;
  }
  const auto is_of_mode = [](const Explanation& line) {
    return line.topic == explanation_topic::mode;
  };
  std::erase_if(*lines, is_of_mode);
  const auto inside = std::ranges::find(*lines, explanation_topic::inside, &Explanation::topic);
  const EntityId observed = inside != lines->end() ? inside->other : entity;
  runs_->read_entities([&](const EntityLog& log) {
    details.given_name = log.known(entity, details.tick).name;
    details.mode_change = log.last_mode_change(observed, details.tick);
  });
  if (details.mode_change && details.mode_change->from) {
    const std::vector<Explanation>* then = explain_change(entity, details.mode_change->tick);
    if (then == nullptr) {
      return false;
    }
    std::ranges::copy_if(*then, std::back_inserter(*lines), is_of_mode);
  }
  runs_->read_entities([&](const EntityLog& log) {
    for (const Explanation& line : *lines) {
      details.why.push_back(
          {line, line.other != EntityId::none ? log.known(line.other, details.tick).title : ""});
    }
  });
  return true;
}

const std::vector<Explanation>* ViewSession::explain_change(EntityId entity, Tick tick) {
  if (explained_change_ != std::pair(entity, tick)) {
    std::optional<std::vector<Explanation>> lines = runs_->explain(entity, tick, Purpose::chart);
    if (!lines) {
      return nullptr;
    }
    explained_change_ = {entity, tick};
    change_lines_ = std::move(*lines);
  }
  return &change_lines_;
}

}  // namespace lockstep::viewer
