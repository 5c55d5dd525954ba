#include "replayer/gate/golden.h"

#include <fmt/format.h>

#include <set>

#include "core/contract/entity_alias.h"
#include "recorder/pruned_type.h"
#include "replayer/compare/schema_projection.h"
#include "replayer/metrics/metrics.h"
#include "replayer/metrics/stored_summary.h"
#include "replayer/programs/program_pair.h"

namespace lockstep {
namespace {

constexpr std::size_t max_edits_listed = 10;

void add_tuning_edits(const TuningOverrides& before, const TuningOverrides& after,
                      std::vector<std::string>& edits) {
  const auto text_in = [](const TuningOverrides& overrides, const std::string& key) {
    return overrides.contains(key) ? to_text(overrides.at(key)) : "(default)";
  };
  TuningOverrides both = before;
  both.insert(after.begin(), after.end());
  for (const auto& [key, value] : both) {
    if (text_in(before, key) != text_in(after, key)) {
      edits.push_back(
          fmt::format("tuning.{} {} -> {}", key, text_in(before, key), text_in(after, key)));
    }
  }
}

/// Whether a layout that a recording stores is `layout`, or in a golden the part of it in use.
bool stores_layout(const Header& header, const Type& stored, const Type& layout) {
  return header.is_compact ? is_pruning_of(stored, layout) : stored == layout;
}

bool stores_inputs_as(const Header& header, const Type& layout) {
  return stores_layout(header, header.spec.input_type, layout);
}

/// Runs the script alongside the golden's recorded inputs. While the observations match, the inputs
/// must match too, or `record` would no longer produce this golden.
class ScriptCheck {
 public:
  ScriptCheck(const Game& game, const Scenario& scenario, const Playback& playback)
      : game_(game),
        recorded_layout_(recorded_input_type(playback.header(), game)),
        layout_(scenario.spec.input_type),
        same_layout_(stores_inputs_as(playback.header(), layout_)),
        script_(script_of(game, scenario, playback.run())) {}

  void observe(FrameSource& source) {
    if (differs_at_) {
      return;
    }
    if (!is_next(source.frame().input)) {
      differs_at_ = source.frame().tick;
    }
    next_ = script_ ? script_->next_input(source.observation()) : Bytes{};
  }

  [[nodiscard]] std::optional<Tick> differs_at() const { return differs_at_; }

 private:
  [[nodiscard]] bool is_next(ByteView recorded) const {
    if (recorded.empty() || same_layout_) {
      return std::ranges::equal(recorded, next_);
    }
    if (const std::optional<Bytes> upgraded = game_.upgrade_input(recorded_layout_, recorded)) {
      return *upgraded == next_;
    }
    return !next_.empty() && diff_values(common_fields(recorded_layout_, layout_, recorded),
                                         common_fields(layout_, recorded_layout_, next_), {})
                                 .changes.empty();
  }

  static Value common_fields(const Type& own, const Type& other, ByteView input) {
    const SchemaProjection projection(own, other, {});
    return decode(projection.type(), projection.apply(input).bytes);
  }

  const Game& game_;
  Type recorded_layout_;
  Type layout_;
  bool same_layout_;
  std::unique_ptr<Script> script_;
  Bytes next_;
  std::optional<Tick> differs_at_;
};

bool is_of_same_table(const std::optional<MetricSummary>& stored, const MetricSummary& now) {
  const auto names = [](const MetricSummary& summary) {
    std::set<std::string> found;
    for (const MetricValue& value : summary.values) {
      found.insert(value.full_name());
    }
    return found;
  };
  return stored && pack(stored->declared) == pack(now.declared) && names(*stored) == names(now);
}

bool has_older_layout(const Header& stored, const Header& now) {
  return !stores_inputs_as(stored, now.spec.input_type) ||
         !stores_layout(stored, stored.spec.setup.type, now.spec.setup.type) ||
         (!stored.is_compact &&
          (stored.sections != now.sections || stored.observation_type != now.observation_type));
}

/// Replays the golden's inputs in the scenario's setup.
GoldenCheck replay_golden(const Game& game, const Scenario& scenario,
                          const std::filesystem::path& golden, const GoldenOptions& options,
                          const std::function<void()>& each_tick) {
  Playback playback(game, golden, options.overrides, {scenario.spec.setup, options.renamings});
  ScriptCheck script(game, scenario, playback);
  Metrics metrics(game, scenario.metrics);
  ScenarioChecker checker(scenario);
  GoldenCheck check;
  check.older_layout = has_older_layout(
      playback.header(), header_of(game, scenario.spec, playback.run().simulation()));
  const auto watch = [&](FrameSource& source) {
    each_tick();
    script.observe(source);
    metrics.observe(source.frame().tick, source.observation());
    checker.observe(source.frame().tick, source.observation());
  };
  const ReplayResult& result = check.replay.emplace(playback.play({watch}));
  if (result.verdict == Verdict::diverged) {
    check.standing = GoldenStatus::diverged;
  } else if (!result.ending.complete()) {
    check.standing = GoldenStatus::damaged;
  } else if (const std::optional<Tick> tick = script.differs_at()) {
    check.standing = GoldenStatus::stale;
    check.reasons.push_back(fmt::format("the players' inputs differ from tick {}", *tick));
  } else {
    const MetricSummary summary = metrics.summary();
    check.older_metrics = !is_of_same_table(stored_summary(result.ending), summary);
    check.failures = checker.failures(summary);
    check.warnings = checker.refusals();
    check.standing = !check.failures.empty()                 ? GoldenStatus::expectation_failed
                     : result.verdict == Verdict::state_only ? GoldenStatus::state_only
                                                             : GoldenStatus::identical;
  }
  return check;
}

bool has_only_setup_edits(const Game& game, Scenario scenario,
                          const std::filesystem::path& golden) {
  scenario.spec.setup = recorded_spec(Reader(golden).header(), game).setup;
  return edits_since(game, scenario, golden).empty();
}

/// Runs the program, and compares its trace with the golden's. Edited arguments may be the very
/// change to be judged, so only another seed is stale without a run.
GoldenCheck check_program(Scenario scenario, const std::filesystem::path& golden,
                          const GoldenOptions& options, const std::function<void()>& each_tick) {
  const Header header = Reader(golden).header();
  if (header.spec.seed != scenario.spec.seed) {
    return {GoldenStatus::stale,
            {fmt::format("seed {} -> {}", header.spec.seed, scenario.spec.seed)}};
  }
  if (!options.renamings.empty()) {
    throw Error("--renamed is for a game that links Lockstep; [run] can `ignore` a path");
  }
  GoldenCheck check;
  std::ranges::transform(
      diff_documents(header.spec.setup, to_document(scenario.program->setup), "run").changes,
      std::back_inserter(check.reasons), change_text);
  scenario.spec = overridden(scenario.spec, options.overrides);
  const ProgramRun run(scenario, each_tick);
  TraceReadOptions whole = run.succeeded().read_options();
  whole.seconds.reset();
  TraceSource stored(golden, golden, whole);
  const Comparison found = compare_with(stored, run);
  if (found.rate != header.rate) {
    check.reasons.push_back(
        fmt::format("rate {} -> {}", header.rate.per_second, found.rate.per_second));
  }
  if (found.inputs) {
    check.reasons.push_back(fmt::format("the inputs differ from tick {}", found.inputs->tick));
  }
  check.replay = {.verdict = verdict_of(found.divergence),
                  .ticks = found.ticks,
                  .ending = stored.read_to_end(),
                  .divergence = found.divergence,
                  .rate = found.rate};
  check.failures = run.result().failures;
  check.warnings = run.result().warnings;
  check.older_metrics =
      !is_of_same_table(stored_summary(Reader(golden).read_to_end()), run.result().summary);
  check.standing = found.divergence             ? GoldenStatus::diverged
                   : !found.damage.empty()      ? GoldenStatus::damaged
                   : !check.failures.empty()    ? GoldenStatus::expectation_failed
                   : check.reasons.empty()      ? GoldenStatus::identical
                   : options.tries_edited_setup ? GoldenStatus::state_only
                                                : GoldenStatus::stale;
  return check;
}

}  // namespace

std::vector<std::string> edits_since(const Game& game, const Scenario& scenario,
                                     const std::filesystem::path& recording) {
  Reader reader(recording);
  const RunSpec recorded =
      with_path_context(recording, [&] { return recorded_spec(reader.header(), game); });
  const RunSpec& wanted = scenario.spec;
  std::vector<std::string> edits;
  if (recorded.seed != wanted.seed) {
    edits.push_back(fmt::format("seed {} -> {}", recorded.seed, wanted.seed));
  }
  if (const Ending& ending = reader.read_to_end();
      ending.complete() && ending.last_tick != scenario.ticks) {
    edits.push_back(fmt::format("ticks {} -> {}", ending.last_tick, scenario.ticks));
  }
  if (!scenario.inputs.empty() && !stores_inputs_as(reader.header(), wanted.input_type)) {
    edits.emplace_back("inputs come from another recording");
  }
  add_tuning_edits(recorded.overrides, wanted.overrides, edits);
  if (recorded.setup != wanted.setup) {
    const FieldDiff diff = diff_values(with_entity_names(decode(recorded.setup)),
                                       with_entity_names(decode(wanted.setup)), {});
    for (const FieldChange& change : diff.changes) {
      edits.push_back(change_text(change));
    }
    if (diff.changes.empty()) {
      edits.emplace_back("the setup differs");
    }
  }
  if (const std::size_t count = edits.size(); count > max_edits_listed) {
    edits.resize(max_edits_listed);
    edits.push_back(fmt::format("and {} more", count - max_edits_listed));
  }
  return edits;
}

GoldenCheck check_golden(const Game& game, const Scenario& scenario,
                         const std::filesystem::path& golden, const GoldenOptions& options,
                         const std::function<void()>& each_tick) {
  if (std::error_code ignored; !std::filesystem::exists(golden, ignored)) {
    return {GoldenStatus::no_golden};
  }
  try {
    if (Reader(golden).header().is_trace != scenario.program.has_value()) {
      return {GoldenStatus::stale, {scenario.program ? "[run] is new" : "[run] is gone"}};
    }
    if (scenario.program) {
      return check_program(scenario, golden, options, each_tick);
    }
    std::vector<std::string> edits = edits_since(game, scenario, golden);
    if (edits.empty()) {
      return replay_golden(game, scenario, golden, options, each_tick);
    }
    if (!options.tries_edited_setup || !has_only_setup_edits(game, scenario, golden)) {
      return {GoldenStatus::stale, std::move(edits)};
    }
    GoldenCheck check = replay_golden(game, scenario, golden, options, each_tick);
    if (check.standing == GoldenStatus::diverged) {
      edits.push_back(fmt::format("an observation differs from tick {}",
                                  *check.replay->divergence->visible_tick));
      return {GoldenStatus::stale, std::move(edits)};
    }
    check.reasons.insert(check.reasons.begin(), edits.begin(), edits.end());
    if (check.standing == GoldenStatus::identical) {
      check.standing = GoldenStatus::state_only;
    }
    return check;
  } catch (const ProgramError&) {
    throw;
  } catch (const Error& error) {
    return {GoldenStatus::error, {error.what()}};
  }
}

}  // namespace lockstep
