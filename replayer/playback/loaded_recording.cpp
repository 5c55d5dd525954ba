#include "replayer/playback/loaded_recording.h"

#include "replayer/playback/playback.h"

namespace lockstep {

Take load_take(const Game& game, const std::filesystem::path& recording) {
  Reader reader(recording);
  Take take{recorded_spec(reader.header(), game)};
  while (const TickRecord* record = reader.next()) {
    take.inputs.push_back(record->input);
    take.hashes.push_back(record->hashes);
  }
  return take;
}

Take make_take(const Game& game, const Scenario& scenario, const std::function<void()>& each_tick) {
  Run run(game, scenario.spec);
  const std::unique_ptr<Script> script = script_of(game, scenario, run);
  Take take{scenario.spec, {Bytes{}}, {run.hashes()}};
  while (run.tick() < scenario.ticks) {
    each_tick();
    take.inputs.push_back(script ? script->next_input(run.observation()) : Bytes{});
    run.step(take.inputs.back());
    take.hashes.push_back(run.hashes());
  }
  return take;
}

}  // namespace lockstep
