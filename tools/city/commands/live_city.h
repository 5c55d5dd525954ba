#pragma once

#include <map>

#include "core/city/players/script.h"
#include "recorder/capture.h"
#include "replayer/metrics/metrics.h"
#include "tools/app/cli/run_warnings.h"
#include "tools/app/viewer/live_server.h"

namespace lockstep {

/// A live, recorded run of the city. Each seat is a player, who joins and leaves by a command. The
/// scenario's script still runs the timed commands and all its players except the first. A game
/// of tag stands still while no seat is taken.
class LiveCity final : public viewer::LiveRun {
 public:
  /// `capture` holds a city at tick 0, and outlives this.
  LiveCity(const Game& game, Capture& capture, std::vector<MetricDeclaration> metrics = {});

  void step(std::span<const viewer::Seat> seats) override;
  [[nodiscard]] Scenery scenery() const override { return city_.scenery(); }
  [[nodiscard]] Tick tick() const override { return capture_.run().tick(); }
  [[nodiscard]] const Observation& observation() const override {
    return capture_.run().observation();
  }
  [[nodiscard]] EntityId focus(viewer::SeatId seat) const override;
  std::string take_status(viewer::SeatId seat) override;

  [[nodiscard]] const City& city() const { return city_; }
  [[nodiscard]] const std::vector<Tick>& marks() const { return marks_; }

  /// Completes the recording.
  MetricSummary finish();

 private:
  /// The answer to something that a seat asked for.
  struct Reply {
    Name type;  ///< `marked`, `refused`, `invalid` or `door_refused`
    Tick tick = 0;
    std::string reason{};
    LOCKSTEP_FIELDS(type, tick, reason)
  };

  struct SeatedPlayer {
    std::uint8_t number = 0;
    Name door_obstacle{};          ///< set in the step in which it asks to get in or out
    std::vector<Reply> replies{};  ///< that its page has not had yet
  };

  void dismiss_absent(std::span<const viewer::Seat> seats, TickInput& input);
  void play(const viewer::Seat& seat, TickInput& input);
  /// Adds the replies to what a seat asked of the step that was just made.
  void answer(const viewer::Seat& seat);
  static void reply(SeatedPlayer& seated, Reply added);

  /// Returns the lowest player number that no seat or script uses, or nothing if all are taken.
  [[nodiscard]] std::optional<std::uint8_t> free_number() const;

  /// Returns the player with that number, or null if it is not in the game.
  [[nodiscard]] const roster::Player* player(std::uint8_t number) const;

  Capture& capture_;
  const City& city_;
  CityScript script_;
  Metrics metrics_;
  RunWarnings warnings_;
  std::map<viewer::SeatId, SeatedPlayer> seated_;
  std::vector<Tick> marks_;
};

}  // namespace lockstep
