#include <capnp/rpc-twoparty.h>
#include <fcntl.h>
#include <kj/async-io.h>
#include <kj/io.h>
#include <sys/stat.h>
#include <unistd.h>

#include "replayer/compare/schema_projection.h"
#include "replayer/frames/frame_source.h"
#include "replayer/metrics/metrics.h"
#include "replayer/metrics/stored_summary.h"
#include "replayer/process/remote_runner.h"
#include "replayer/process/rpc.h"

namespace lockstep {
namespace {

class Server final : public wire::Runner::Server {
 public:
  explicit Server(const Game& game) : game_(game), runner_(local_runner(game)) {}

 protected:
  kj::Promise<void> describe(DescribeContext call) override {
    return answer([&] {
      const TuningOverrides defaults = values_of(game_.tuning({}));
      auto out = call.getResults();
      out.setGame(std::string(game_.name()));
      fill(out.initSetupType(), game_.setup_type());
      fill(out.initInputType(), game_.input_type());
      fill(out.initDefaults(count_of(defaults)), defaults);
    });
  }

  kj::Promise<void> start(StartContext call) override {
    return answer([&] {
      const auto in = call.getParams();
      runner_->start(
          {in.getSeed(), read(in.getSetup()), read(in.getInputType()), read(in.getOverrides())});
      restart_metrics();
      fill(call.getResults().initHeader(), runner_->header());
      fill(call.getResults().initHashes(), runner_->hashes());
    });
  }

  kj::Promise<void> restore(RestoreContext call) override {
    return answer([&] {
      Snapshot snapshot;
      for (const auto section : call.getParams().getSnapshot()) {
        snapshot.push_back({read(section.getName()), read(section.getState())});
      }
      runner_->restore(snapshot, call.getParams().getTick());
      restart_metrics();
      fill(call.getResults().initHashes(), runner_->hashes());
    });
  }

  kj::Promise<void> step(StepContext call) override {
    return answer([&] { run_batch(call, {}); });
  }

  kj::Promise<void> canMeasure(CanMeasureContext /*call*/) override { return kj::READY_NOW; }

  kj::Promise<void> measure(MeasureContext call) override {
    return answer([&] {
      const auto in = call.getParams();
      auto observations = call.getResults().initObservations(in.getWatch() ? in.getTicks() : 0);
      unsigned sent = 0;
      const Watcher send = [&](Tick /*tick*/, const Observation& seen) {
        observations.set(sent++, data_of(pack_observation(scratch_, seen).bytes));
      };
      run_batch(call, {.watcher = in.getWatch() ? send : nullptr,
                       .random_players = in.getRandomPlayers(),
                       .timed = in.getTimed()});
    });
  }

  kj::Promise<void> marks(MarksContext call) override {
    return look_into_step(call, [&](const StepBatch& step) {
      const MarkedStep marked = *runner_->step_with_marks(step, call.getParams().getRehearse());
      fill(call.getResults().initHeader(), marked.header);
      call.getResults().setTransients(marked.transients);
      fill(call.getResults().initMarks(), to_document(marked.marks));
    });
  }

  kj::Promise<void> watch(WatchContext call) override {
    return look_into_step(call, [&](const StepBatch& step) {
      const auto request = read_known<WatchRequest>(read(call.getParams().getRequest()));
      fill(call.getResults().initWrites(), to_document(runner_->step_watched(step, request)));
    });
  }

  kj::Promise<void> frame(FrameContext call) override {
    return answer([&] {
      fill(call.getResults().initFrame(), runner_->state_at(call.getParams().getTick()));
    });
  }

  kj::Promise<void> summary(SummaryContext call) override {
    return answer([&] {
      fill(call.getResults().initSummary(),
           summary_document(metrics_ ? metrics_->summary() : MetricSummary{}));
    });
  }

  kj::Promise<void> cost(CostContext call) override {
    return answer([&] { fill(call.getResults().initCost(), to_document(runner_->cost())); });
  }

  kj::Promise<void> scenery(SceneryContext call) override {
    return answer([&] { fill(call.getResults().initScenery(), to_document(runner_->scenery())); });
  }

  kj::Promise<void> lastError(LastErrorContext call) override {
    call.getResults().setMessage(last_error_);
    return kj::READY_NOW;
  }

 private:
  /// Runs a batch with the parameters that `step` and `measure` share.
  template <class Call>
  void run_batch(Call& call, StepBatch batch) {
    const auto in = call.getParams();
    batch.ticks = in.getTicks();
    batch.keep_states = in.getKeepFrames();
    for (const auto input : in.getInputs()) {
      batch.inputs.push_back(read(input));
    }
    if (!batch.watcher) {
      batch.watcher = [this](Tick tick, const Observation& seen) { metrics_->observe(tick, seen); };
    }
    const StepResult stepped = runner_->step(batch);
    call.getResults().setFailure(stepped.failure);
    auto hashes = call.getResults().initHashes(count_of(stepped.hashes));
    for (unsigned index = 0; index < hashes.size(); ++index) {
      fill(hashes[index], stepped.hashes[index]);
    }
  }

  template <class Call, class Look>
  kj::Promise<void> look_into_step(Call& call, Look look) {
    return answer([&] {
      const auto in = call.getParams();
      StepBatch step{.ticks = in.getTicks(), .random_players = in.getRandomPlayers()};
      for (const auto input : in.getInputs()) {
        step.inputs.push_back(read(input));
      }
      const Tick before = runner_->tick();
      look(step);
      if (runner_->tick() != before) {
        fill(call.getResults().initHashes(1)[0], runner_->hashes());
      }
    });
  }

  /// A client of release 0.2.0 asks for a summary rather than watching, and judges by the default
  /// table.
  void restart_metrics() {
    const Tick tick = runner_->tick();
    metrics_.emplace().observe(tick, observation_in(runner_->state_at(tick), runner_->header()));
  }

  /// Turns what `work` throws into a failed call.
  template <class Work>
  kj::Promise<void> answer(Work&& work) {
    try {
      work();
      return kj::READY_NOW;
    } catch (const std::exception& error) {
      last_error_ = error.what();
      return kj::Exception(kj::Exception::Type::FAILED, __FILE__, __LINE__, kj::str(error.what()));
    }
  }

  const Game& game_;
  std::unique_ptr<Runner> runner_;
  std::optional<Metrics> metrics_;
  Bytes scratch_;
  std::string last_error_;
};

/// Two descriptors as one stream: under ssh they are separate pipes.
class Duplex final : public kj::AsyncIoStream {
 public:
  Duplex(kj::LowLevelAsyncIoProvider& provider, int input, int output)
      : in_(provider.wrapInputFd(input)), out_(provider.wrapOutputFd(output)) {}

  kj::Promise<std::size_t> tryRead(void* buffer, std::size_t min_bytes,
                                   std::size_t max_bytes) override {
    return in_->tryRead(buffer, min_bytes, max_bytes);
  }
  kj::Promise<void> write(const void* buffer, std::size_t size) override {
    return out_->write(buffer, size);
  }
  kj::Promise<void> write(kj::ArrayPtr<const kj::ArrayPtr<const kj::byte>> pieces) override {
    return out_->write(pieces);
  }
  kj::Promise<void> whenWriteDisconnected() override { return out_->whenWriteDisconnected(); }
  void shutdownWrite() override {}

 private:
  kj::Own<kj::AsyncInputStream> in_;
  kj::Own<kj::AsyncOutputStream> out_;
};

/// Moves a standard stream to a descriptor that the game does not know, and puts `replacement` in
/// its place.
int redirect_stream(int stream, int replacement) {
  struct stat status {};
  if (fstat(stream, &status) != 0 || !(S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode))) {
    throw Error("`serve` talks to another build through pipes; `diff --base` starts it for you");
  }
  const int taken = fcntl(stream, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  dup2(replacement, stream);
  return taken;
}

}  // namespace

void serve_rpc(const Game& game) {
  const kj::AutoCloseFd nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
  const kj::AutoCloseFd input(redirect_stream(STDIN_FILENO, nothing));
  const kj::AutoCloseFd output(redirect_stream(STDOUT_FILENO, STDERR_FILENO));
  setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // we are killed, not asked to exit
  kj::AsyncIoContext io = kj::setupAsyncIo();
  Duplex stream(*io.lowLevelProvider, input, output);
  const std::string handshake = std::string(rpc_handshake).append(rpc_version) + "\n";
  stream.write(handshake.data(), handshake.size()).wait(io.waitScope);
  capnp::TwoPartyVatNetwork network(stream, capnp::rpc::twoparty::Side::SERVER, rpc_limits);
  const auto rpc = capnp::makeRpcServer(network, kj::heap<Server>(game));
  network.onDisconnect().wait(io.waitScope);
}

}  // namespace lockstep
