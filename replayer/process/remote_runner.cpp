#include "replayer/process/remote_runner.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "replayer/compare/schema_projection.h"
#include "replayer/frames/frame_source.h"
#include "replayer/process/rpc_connection.h"

namespace lockstep {
namespace {

constexpr Tick max_kept_states = 32;
constexpr std::size_t max_watched_bytes = 256 << 10U;  ///< in one response, to stay in the cache

class RemoteRunner : public Runner {
 public:
  RemoteRunner(const Game& game, const ChildCommand& child) : game_(game), connection_(child) {
    connection_.ask(remote().describeRequest(), "while describing itself", [&](auto answer) {
      if (const std::string other = read(answer.getGame()); other != game.name()) {
        throw Error(fmt::format("{} runs the game '{}', and this program runs '{}'",
                                connection_.name(), other, game.name()));
      }
      setup_type_ = read(answer.getSetupType());
      input_type_ = read(answer.getInputType());
      defaults_ = read(answer.getDefaults());
    });
    is_legacy_ = !connection_.implements(remote().canMeasureRequest(), "while describing itself");
  }
  // Cap'n Proto's destructors are declared to throw, which would not fit the base's.
  ~RemoteRunner() noexcept override {}  // NOLINT(modernize-use-equals-default)

  [[nodiscard]] std::string name() const override { return connection_.name(); }

  void start(const RunSpec& spec) override {
    const TuningOverrides overrides = known_overrides(spec.overrides);
    watched_ticks_ = 1;
    inputs_.emplace(spec.input_type, input_type_, "input");
    auto request = remote().startRequest();
    request.setSeed(spec.seed);
    fill(request.initSetup(), known_setup(spec.setup));
    fill(request.initInputType(), inputs_->type());
    fill(request.initOverrides(count_of(overrides)), overrides);
    connection_.ask(kj::mv(request), "while starting the run", [&](auto answer) {
      current = {read(answer.getHeader()), 0, read(answer.getHashes())};
    });
  }

  void restore(const Snapshot& snapshot, Tick tick) override {
    auto request = remote().restoreRequest();
    request.setTick(tick);
    auto sections = request.initSnapshot(count_of(snapshot));
    for (unsigned index = 0; index < sections.size(); ++index) {
      sections[index].setName(snapshot[index].name);
      fill(sections[index].initState(), snapshot[index].state);
    }
    current.hashes = connection_.ask(kj::mv(request), fmt::format("while restoring tick {}", tick),
                                     [](auto answer) { return read(answer.getHashes()); });
    current.tick = tick;
  }

  /// Observations are large, so a watched batch takes several requests.
  StepResult step(const StepBatch& batch) override {
    ensure(!batch.watcher || !batch.keep_states, "a watched batch keeps no states");
    StepResult stepped;
    while (stepped.hashes.size() < batch.ticks && stepped.failure.empty()) {
      const auto left = static_cast<Tick>(batch.ticks - stepped.hashes.size());
      if (is_legacy_) {
        step_legacy(batch, batch.watcher ? std::min(left, max_kept_states) : left, stepped);
      } else {
        measure(batch, batch.watcher ? std::min(left, watched_ticks_) : left, stepped);
      }
    }
    return stepped;
  }

  std::optional<MarkedStep> step_with_marks(const StepBatch& step, bool rehearse) override {
    if (is_legacy_) {
      return std::nullopt;
    }
    auto request = remote().marksRequest();
    request.setRehearse(rehearse);
    return look_into_step<MarkedStep>(kj::mv(request), step, [&](auto& answer) {
      MarkedStep marked{read(answer.getHeader()), answer.getTransients(),
                        read_known<StepMarks>(read(answer.getMarks()))};
      require(marked.transients <= marked.header.sections.size());
      return marked;
    });
  }

  WatchedWrites step_watched(const StepBatch& step, const WatchRequest& wanted) override {
    auto request = remote().watchRequest();
    fill(request.initRequest(), to_document(wanted));
    return look_into_step<WatchedWrites>(kj::mv(request), step, [&](auto& answer) {
      auto found = read_known<WatchedWrites>(read(answer.getWrites()));
      require(!found.obstacle.empty() || found.before.hashes.size() == wanted.paths.size());
      for (const WatchedWrite& write : found.writes) {
        require(write.after.hashes.size() == wanted.paths.size());
      }
      return found;
    });
  }

  Keyframe state_at(Tick tick) override {
    auto request = remote().frameRequest();
    request.setTick(tick);
    Keyframe frame = connection_.ask(kj::mv(request), fmt::format("while sending tick {}", tick),
                                     [](auto answer) { return read(answer.getFrame()); });
    require(frame.sections.size() == header().sections.size());
    return frame;
  }

  std::vector<MetricValue> cost() override {
    return connection_.ask(remote().costRequest(), "while sending its cost", [](auto answer) {
      return read_known<std::vector<MetricValue>>(read(answer.getCost()));
    });
  }

  [[nodiscard]] bool is_legacy() const override { return is_legacy_; }

  Scenery scenery() override {
    return connection_.ask(remote().sceneryRequest(), "while sending its scenery", [](auto answer) {
      return read_known<Scenery>(read(answer.getScenery()));
    });
  }

 private:
  wire::Runner::Client& remote() { return connection_.runner(); }

  // Each of these three runs the next `ticks` steps of a batch, and adds them to `stepped`.

  void measure(const StepBatch& batch, Tick ticks, StepResult& stepped) {
    const Tick from = tick();
    auto request = remote().measureRequest();
    request.setKeepFrames(batch.keep_states);
    request.setWatch(batch.watcher != nullptr);
    request.setRandomPlayers(batch.random_players);
    request.setTimed(batch.timed);
    send_steps(kj::mv(request), batch, ticks, stepped, [&](auto answer) {
      require(!batch.watcher || answer.getObservations().size() >= tick() - from);
      for (Tick each = from; batch.watcher && each < tick(); ++each) {
        const capnp::Data::Reader bytes = answer.getObservations()[each - from];
        watch(batch.watcher, each + 1, {bytes.begin(), bytes.size()});
      }
    });
  }

  /// Release 0.2.0 gives an observation only with the whole state.
  void step_legacy(const StepBatch& batch, Tick ticks, StepResult& stepped) {
    const Tick from = tick();
    auto request = remote().stepRequest();
    request.setKeepFrames(batch.keep_states || batch.watcher);
    send_steps(kj::mv(request), batch, ticks, stepped, [](auto /*answer*/) {});
    for (Tick each = from + 1; batch.watcher && each <= tick(); ++each) {
      watch(batch.watcher, each, state_at(each).observation);
    }
  }

  template <class Request, class ReadMore>
  void send_steps(Request request, const StepBatch& batch, Tick ticks, StepResult& stepped,
                  ReadMore read_more) {
    fill_steps(request, batch, stepped.hashes.size(), ticks);
    const std::string doing = fmt::format("between ticks {} and {} of seed {}", tick(),
                                          tick() + ticks, header().spec.seed);
    connection_.ask(kj::mv(request), doing, [&](auto answer) {
      stepped.failure = read(answer.getFailure());
      const unsigned made = answer.getHashes().size();
      require(stepped.failure.empty() ? made == ticks : made < ticks);
      for (const auto hashes : answer.getHashes()) {
        stepped.hashes.push_back(current.hashes = read(hashes));
        ++current.tick;
      }
      read_more(kj::mv(answer));
    });
  }

  template <class Result, class Request, class Read>
  Result look_into_step(Request request, const StepBatch& step, Read read_answer) {
    fill_steps(request, step, 0, step.ticks);
    request.setRandomPlayers(step.random_players);
    return connection_.ask(kj::mv(request), fmt::format("in tick {}", tick() + 1),
                           [&](auto answer) {
                             for (const auto hashes : answer.getHashes()) {
                               current.hashes = read(hashes);
                               ++current.tick;
                             }
                             return read_answer(answer);
                           });
  }

  /// Asks for `ticks` steps of a batch, from the one at `first`.
  template <class Request>
  void fill_steps(Request& request, const StepBatch& batch, std::size_t first, Tick ticks) const {
    request.setTicks(ticks);
    auto inputs = request.initInputs(batch.inputs.empty() ? 0 : ticks);
    for (unsigned index = 0; index < inputs.size(); ++index) {
      if (const Bytes& input = batch.inputs[first + index]; !input.empty()) {
        inputs.set(index, data_of(known_input(input, tick() + index + 1)));
      }
    }
  }

  void watch(const Watcher& watcher, Tick tick, ByteView observation) {
    read_observation(observation, header(), watched_);
    watcher(tick, watched_);
    watched_ticks_ = static_cast<Tick>(max_watched_bytes / (observation.size() + 1) + 1);
  }

  void require(bool holds) const {
    if (!holds) {
      throw Error(name() + " sent a response that does not match the request");
    }
  }

  [[noreturn]] void refuse(const std::string& what, const std::vector<std::string>& keys) const {
    throw Error(fmt::format("{} lacks {}, which {} sets; compare on a scenario that both can run",
                            name(), fmt::join(keys, " or "), what));
  }

  /// Drops the keys that the other build lacks. A key is at its default if this build reads the
  /// same setup without it.
  [[nodiscard]] Document known_setup(const Document& setup) const {
    const SchemaProjection projection(setup.type, setup_type_, {});
    Document known{projection.type(), projection.apply(setup.bytes).bytes};
    if (!projection.dropped().empty() &&
        game_.read_setup(decode(known)) != game_.read_setup(decode(setup))) {
      refuse("the setup", projection.dropped());
    }
    return known;
  }

  [[nodiscard]] TuningOverrides known_overrides(TuningOverrides overrides) const {
    for (const TuningEntry& own : game_.tuning({})) {
      const auto given = overrides.find(own.key);
      if (given != overrides.end() && given->second == own.value && !defaults_.contains(own.key)) {
        overrides.erase(given);
      }
    }
    return overrides;
  }

  /// Drops the input fields that the other build lacks. Their defaults are unknown, so zero is
  /// assumed.
  [[nodiscard]] Bytes known_input(const Bytes& input, Tick tick) const {
    SchemaProjection::Result known = inputs_->apply(input);
    if (!known.dropped_only_zeros) {
      refuse(fmt::format("the input of tick {}", tick), inputs_->dropped());
    }
    return std::move(known.bytes);
  }

  const Game& game_;
  RpcConnection connection_;
  Type setup_type_;  ///< these three are the other build's
  Type input_type_;
  TuningOverrides defaults_;
  bool is_legacy_ = false;
  std::optional<SchemaProjection> inputs_;
  Observation watched_;
  Tick watched_ticks_ = 1;  ///< how many observations like the last fit a response
};

}  // namespace

std::unique_ptr<Runner> remote_runner(const Game& game, const ChildCommand& child) {
  return std::make_unique<RemoteRunner>(game, child);
}

}  // namespace lockstep
