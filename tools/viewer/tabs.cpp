#include "tools/viewer/tabs.h"

namespace lockstep::viewer {
namespace {

constexpr std::size_t most_tabs = 16;
constexpr std::size_t longest_message = 1024;  ///< bytes
/// More would only queue up, and show a slow tab the past.
constexpr int most_unanswered = 4;
constexpr std::uint16_t policy_violation = 1008;

}  // namespace

kj::Promise<void> Tabs::talk_to(kj::WebSocket& socket) {
  if (tabs_.size() == most_tabs) {
    return socket.close(policy_violation, "too many tabs");
  }
  const auto tab = tabs_.insert(tabs_.end(), Tab{socket});
  send(*tab, greeting_);
  return listen_to(*tab).attach(kj::defer([this, tab] { tabs_.erase(tab); }));
}

Controls Tabs::controls() const {
  for (const Tab& tab : tabs_) {
    if (tab.controls != Controls()) {
      return tab.controls;
    }
  }
  return {};
}

void Tabs::show(const std::function<std::string()>& make_frame) {
  std::string frame;
  for (Tab& tab : tabs_) {
    if (tab.sending.empty() && tab.unanswered < most_unanswered) {
      if (frame.empty()) {
        frame = make_frame();
      }
      ++tab.unanswered;
      send(tab, frame);
    }
  }
}

void Tabs::send(Tab& tab, const std::string& message) {
  tab.sending = message;
  // After a failure the tab stays busy, until `listen_to` hears that it has gone.
  tab.sent =
      kj::evalNow([&tab] {
        return tab.socket.send(kj::ArrayPtr<const char>(tab.sending.data(), tab.sending.size()));
      }).then([&tab] {
          tab.sending.clear();
        }).eagerlyEvaluate([](kj::Exception&& /*failure*/) {});
}

kj::Promise<void> Tabs::listen_to(Tab& tab) {
  return tab.socket.receive(longest_message)
      .then([this, &tab](kj::WebSocket::Message&& message) -> kj::Promise<void> {
        const std::optional<Controls> controls =
            message.is<kj::String>() ? read_controls(message.get<kj::String>().cStr())
                                     : std::nullopt;
        if (!controls) {
          return kj::READY_NOW;
        }
        tab.controls = *controls;
        tab.unanswered = std::max(tab.unanswered - 1, 0);
        // The pause bounds the rate, so that a flood of messages cannot hold up the clock.
        return timer_.afterDelay(100 * kj::MICROSECONDS).then([this, &tab] {
          return listen_to(tab);
        });
      });
}

}  // namespace lockstep::viewer
