#pragma once

// Serves live play: each browser tab is a seat that controls one player.

#include <cstdint>
#include <memory>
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
  bool has_marked = false;        ///< since the last step
};

/// A run that people play.
class LiveRun {
 public:
  virtual ~LiveRun() = default;

  /// Steps one tick, unless the run waits for a player. A new entry in `seats` has just joined,
  /// and a missing one has left.
  virtual void step(std::span<const Seat> seats) = 0;

  [[nodiscard]] virtual Scenery scenery() const = 0;
  [[nodiscard]] virtual Tick tick() const = 0;
  [[nodiscard]] virtual const Observation& observation() const = 0;

  /// Returns the entity that a seat's player controls, or none while it waits to join.
  [[nodiscard]] virtual EntityId focus(SeatId seat) const = 0;

  /// Returns JSON for that seat's page alone. It is called once for each frame that the page gets.
  virtual std::string take_status(SeatId seat) = 0;
};

class Tabs;

/// Steps a run in real time and shows it in the browser.
class LiveServer {
 public:
  /// From now on SIGINT, SIGTERM and SIGHUP end `play` instead of the process. Throws `Error` if
  /// the port is unavailable. The game's skin provides the page, play.html.
  LiveServer(std::uint16_t port, PageFiles files);
  ~LiveServer();

  [[nodiscard]] std::string address() { return pages_.address(); }

  /// Steps on this machine's clock, whatever the tabs do, until one of those signals comes. Each
  /// tab gets the JSON `session` with the scenery. Throws what the run throws.
  void play(LiveRun& run, std::string_view session);

  /// Sends each tab the JSON `ending` and closes it, once `play` has returned or thrown. A tab that
  /// does not answer is given up after two seconds.
  void end(std::string_view ending);

 private:
  kj::AsyncIoContext io_;
  PageServer pages_;
  std::unique_ptr<Tabs> tabs_;
  kj::Promise<void> serving_ = kj::READY_NOW;  ///< uses `tabs_`
};

}  // namespace lockstep::viewer
