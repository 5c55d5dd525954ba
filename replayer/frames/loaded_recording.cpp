#include "replayer/frames/loaded_recording.h"

#include "replayer/playback/playback.h"

namespace lockstep {
namespace {

void append_tick(LoadedRecording& recording, const Bytes& input, const TickHashes& hashes) {
  recording.ending.last_tick = static_cast<Tick>(recording.hashes.size());
  recording.hashes.push_back(hashes);
  if (!input.empty()) {
    recording.inputs.emplace(recording.ending.last_tick, input);
  }
}

}  // namespace

const Bytes& LoadedRecording::input_at(Tick tick) const {
  static const Bytes none;
  const auto found = inputs.find(tick);
  return found != inputs.end() ? found->second : none;
}

InputSource LoadedRecording::inputs_after(Tick tick) const {
  return [this, tick]() mutable { return input_at(++tick); };
}

LoadedRecording load_recording(const std::filesystem::path& path) {
  Reader reader(path);
  with_path_context(path, [&] { require_whole_run(reader.header()); });
  LoadedRecording recording{path.string(), reader.header()};
  while (const TickRecord* record = reader.next()) {
    append_tick(recording, record->input, record->hashes);
    if (record->chain) {
      recording.chains.emplace(record->tick, *record->chain);
    }
    if (record->keyframe) {
      recording.keyframes.emplace(record->tick, *record->keyframe);
    }
  }
  recording.ending = reader.read_to_end();
  return recording;
}

LoadedRecording record_in_memory(const Game& game, const Scenario& scenario,
                                 const std::function<void()>& each_tick) {
  Run run(game, scenario.spec);
  const std::unique_ptr<Script> script = script_of(game, scenario, run);
  LoadedRecording recording{.header = header_of(game, scenario.spec, run.simulation())};
  append_tick(recording, {}, run.hashes());
  while (run.tick() < scenario.ticks) {
    each_tick();
    const Bytes input = script ? script->next_input(run.observation()) : Bytes{};
    run.step(input);
    append_tick(recording, input, run.hashes());
  }
  return recording;
}

bool LoadedSource::advance() {
  if (next_ == recording_.hashes.size()) {
    return false;
  }
  const auto chain = recording_.chains.find(next_);
  set_frame({next_, recording_.input_at(next_), recording_.hashes[next_],
             recording_.header.is_compact,
             chain != recording_.chains.end() ? std::optional(chain->second) : std::nullopt});
  ++next_;
  return true;
}

}  // namespace lockstep
