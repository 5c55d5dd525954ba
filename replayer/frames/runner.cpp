#include "replayer/frames/runner.h"

#include <map>

#include "recorder/run.h"
#include "replayer/blame/watcher.h"
#include "replayer/metrics/cost_meter.h"
#include "replayer/playback/scenario.h"
#include "replayer/process/forked_copy.h"

namespace lockstep {
namespace {

class LocalRunner : public Runner {
 public:
  LocalRunner(const Game& game, std::function<void(Simulation&)> before_step)
      : game_(game), before_step_(std::move(before_step)) {}

  [[nodiscard]] std::string name() const override { return "this build"; }

  void start(const RunSpec& spec) override {
    RunSpec own = spec;
    if (own.setup.type != game_.setup_type()) {
      own.setup = game_.read_setup(decode(own.setup));
    }
    script_.reset();
    meter_.reset();
    run_.emplace(game_, own);
    script_ = game_.script(run_->simulation());
    current.header = header_of(game_, own, run_->simulation());
    begin();
  }

  void restore(const Snapshot& snapshot, Tick tick) override {
    run().restore(snapshot, tick);
    begin();
  }

  StepResult step(const StepBatch& batch) override {
    ensure(batch.inputs.empty() || batch.inputs.size() == batch.ticks, "one input for each tick");
    if (batch.inputs.empty()) {
      attach_script(batch.random_players);
    }
    if (batch.timed && tick() == 0) {
      meter_.emplace();
      run().simulation().set_profiler(
          [this](std::string_view system) { meter_->profile_mark(system); });
    }
    if (meter_) {
      meter_->begin_batch();
    }
    kept_.clear();
    StepResult stepped;
    try {
      for (Tick index = 0; index < batch.ticks; ++index) {
        if (before_step_) {
          before_step_(run().simulation());
        }
        run().step(batch.inputs.empty() ? scripted_input() : batch.inputs[index],
                   meter_ ? &*meter_ : nullptr);
        update_current();
        stepped.hashes.push_back(hashes());
        if (batch.watcher) {
          batch.watcher(tick(), run().observation());
        }
        if (batch.keep_states) {
          kept_.emplace(tick(), state_at(tick()));
        }
      }
    } catch (const Error& error) {
      stepped.failure = error.what();
    }
    if (meter_) {
      meter_->end_batch();
    }
    return stepped;
  }

  std::optional<MarkedStep> step_with_marks(const StepBatch& batch, bool rehearse) override {
    const auto make_step = prepared(batch);
    MarkedStep marked{with_transients(header(), run())};
    marked.transients =
        static_cast<std::uint32_t>(marked.header.sections.size() - header().sections.size());
    marked.marks = rehearse && has_one_thread() ? rehearse_marks(run(), make_step)
                                                : record_marks(run(), make_step);
    return marked;
  }

  WatchedWrites step_watched(const StepBatch& batch, const WatchRequest& request) override {
    const auto make_step = prepared(batch);
    return watcher_.watch(run(), make_step, request);
  }

  Keyframe state_at(Tick wanted) override {
    if (const auto kept = kept_.find(wanted); kept != kept_.end()) {
      return kept->second;
    }
    ensure(wanted == tick(), "a state is of the current tick, or was kept");
    return take_keyframe(run().simulation(), run().observation());
  }

  std::vector<MetricValue> cost() override {
    ensure(meter_.has_value(), "only a timed run has a cost");
    return meter_->values();
  }

  Scenery scenery() override { return run().simulation().scenery(); }

  std::vector<Explanation> explain(EntityId entity) override {
    std::vector<Explanation> lines;
    run().simulation().explain(entity, lines);
    return lines;
  }

 private:
  Run& run() {
    ensure(run_.has_value(), "a run has been started");
    return *run_;
  }

  /// Takes inputs from the script, converted from this build's input layout to the run's.
  void attach_script(bool random) {
    if (tick() == 0 && header().spec.input_type != game_.input_type()) {
      RunSpec spec = header().spec;
      spec.input_type = game_.input_type();
      start(spec);
    }
    if (tick() == 0 && random) {
      script_ = random_players_of(game_, run(), header().spec.seed);
    }
  }

  /// Returns a function that makes the step in the present `Run`, and says why it failed.
  std::function<std::string()> prepared(const StepBatch& batch) {
    ensure(batch.ticks == 1, "one step is looked into at a time");
    if (batch.inputs.empty()) {
      attach_script(batch.random_players);
    }
    return [this, &batch] { return step(batch).failure; };
  }

  Bytes scripted_input() { return script_ ? script_->next_input(run().observation()) : Bytes{}; }

  void begin() {
    kept_.clear();
    update_current();
  }

  void update_current() {
    current.tick = run_->tick();
    current.hashes = run_->hashes();
  }

  const Game& game_;
  std::function<void(Simulation&)> before_step_;
  std::optional<Run> run_;
  std::unique_ptr<Script> script_;
  std::optional<CostMeter> meter_;
  std::map<Tick, Keyframe> kept_;
  FieldWatcher watcher_;
};

}  // namespace

std::unique_ptr<Runner> local_runner(const Game& game,
                                     std::function<void(Simulation&)> before_step) {
  return std::make_unique<LocalRunner>(game, std::move(before_step));
}

}  // namespace lockstep
