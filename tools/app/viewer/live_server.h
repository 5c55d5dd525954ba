#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "tools/app/viewer/messages.h"
#include "tools/app/viewer/page_server.h"

namespace lockstep::viewer {

/// Names one tab for a whole run. Ids rise and are never reused.
enum class SeatId : std::uint32_t {};

struct Seat {
  SeatId id{};
  Controls controls{};
  std::vector<Value> commands{};  ///< since the last step
};

/// A run that people play.
class LiveRun {
 public:
  virtual ~LiveRun() = default;

  /// A seat that is new has joined, and one that is missing has left.
  virtual void step(std::span<const Seat> seats) = 0;

  [[nodiscard]] virtual Scenery scenery() const = 0;
  [[nodiscard]] virtual Tick tick() const = 0;
  [[nodiscard]] virtual const Observation& observation() const = 0;

  /// What a seat's player moves; none while it waits to join.
  [[nodiscard]] virtual EntityId focus(SeatId seat) const = 0;
};

/// Steps a run in real time and shows it in the browser.
class LiveServer {
 public:
  /// From here on SIGINT, SIGTERM and SIGHUP end `play` instead of the process. Throws `Error` when
  /// the port is not to be had.
  /// The game's skin provides the page, play.html.
  LiveServer(std::uint16_t port, PageFiles files);

  [[nodiscard]] std::string address() { return pages_.address(); }

  /// Steps on this machine's clock, whatever the tabs do, until one of those signals comes. Throws
  /// what the run throws.
  void play(LiveRun& run);

 private:
  kj::AsyncIoContext io_;
  PageServer pages_;
};

}  // namespace lockstep::viewer
