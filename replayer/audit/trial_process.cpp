#include "replayer/audit/trial_process.h"

#include <fmt/format.h>

#include "recorder/writer.h"
#include "replayer/compare/run_pair.h"
#include "replayer/playback/playback.h"

namespace lockstep {
namespace {

constexpr std::string_view digest_mark = "lockstep-digest ";

}  // namespace

TrialProcesses::TrialProcesses(const LoadedRecording& run) {
  OutputFile file({.path = "a temporary file", .descriptor = recording_.descriptor()});
  Writer writer(file, run.header);
  for (Tick tick = 0; tick <= run.ending.last_tick; ++tick) {
    writer.append({tick, run.input_at(tick), run.hashes[tick]});
  }
  writer.finish(std::nullopt);
  file.close();
}

std::string TrialProcesses::digest_of(const ChildCommand& child, const Trial& trial,
                                      const std::function<void()>& on_wait) {
  constexpr int patience = 10;  // times the first trial
  const TemporaryFile output;
  const auto began = std::chrono::steady_clock::now();
  const auto took = [&] { return std::chrono::steady_clock::now() - began; };
  ChildProcess process(
      child,
      fmt::format("serve --once {}{}{} >>{} 2>/dev/null",
                  path_for_children(recording_.descriptor()), trial.is_second_run ? " --twice" : "",
                  trial.is_scripted ? " --scripted" : "", path_for_children(output.descriptor())));
  while (!process.wait(std::chrono::milliseconds(20))) {
    on_wait();
    if (first_took_ && took() > child.timeout + patience * *first_took_) {
      return {};
    }
  }
  first_took_ = first_took_.value_or(took());
  const Bytes bytes = output.read(0, output.size());
  const std::string text(bytes.begin(), bytes.end());
  const std::size_t mark = text.rfind(digest_mark);
  return mark == std::string::npos ? "" : text.substr(mark, text.find('\n', mark) - mark);
}

std::string run_trial(const Game& game, const std::filesystem::path& recording,
                      const Trial& trial) {
  const LoadedRecording loaded = load_recording(recording);
  RunDigest digest;
  for (int left = trial.is_second_run ? 2 : 1; left > 0; --left) {
    Run run(game, recorded_spec(loaded.header, game));
    const std::unique_ptr<Script> script =
        trial.is_scripted ? game.script(run.simulation()) : nullptr;
    digest = {};
    for (digest.add(run.hashes()); run.tick() < loaded.ending.last_tick; digest.add(run.hashes())) {
      run.step(script ? script->next_input(run.observation()) : loaded.input_at(run.tick() + 1));
    }
  }
  return fmt::format("\n{}{:x} {:x}\n", digest_mark, digest.state, digest.observations);
}

}  // namespace lockstep
