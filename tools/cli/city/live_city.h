#pragma once

#include "core/city/script.h"
#include "recorder/capture.h"
#include "replayer/metrics.h"
#include "tools/viewer/live_server.h"

namespace lockstep {

/// A recorded run of the city in which the viewer's controls drive player 1. The scenario's script
/// plays the other players and the timed commands.
class LiveCity final : public viewer::LiveRun {
 public:
  /// `capture` holds a city at tick 0, and outlives this.
  explicit LiveCity(Capture& capture);

  void step(const viewer::Controls& controls) override;
  [[nodiscard]] Scenery scenery() const override { return city_.scenery(); }
  [[nodiscard]] Tick tick() const override { return capture_.run().tick(); }
  [[nodiscard]] const Observation& observation() const override {
    return capture_.run().observation();
  }
  [[nodiscard]] EntityId focus() const override;

  /// Completes the recording.
  Summary finish();

 private:
  /// Null while it is not in the game.
  [[nodiscard]] const Player* player() const;

  Capture& capture_;
  const City& city_;
  CityScript script_;
  Metrics metrics_;
};

}  // namespace lockstep
