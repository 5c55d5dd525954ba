#include "tools/app/cli/browser.h"

#include <fmt/format.h>

#include "replayer/process/child_process.h"
#include "tools/app/cli/console.h"

namespace lockstep {

Option options::port() {
  return {"--port", "N", "Listen on this port of 127.0.0.1 instead of any free one"};
}

Option options::no_open() {
  return {"--no-open", "", "Only print the address; do not open the browser"};
}

std::uint16_t port_of(const Invocation& invocation) {
  return static_cast<std::uint16_t>(invocation.whole("--port", 0, UINT16_MAX).value_or(0));
}

void announce(const Invocation& invocation, std::string_view verb, const std::string& address,
              std::string_view ending) {
  const std::string line = fmt::format("{} at {}  (Ctrl-C {})", verb, address, ending);
  if (invocation.has("--json")) {
    log_info(line);
  } else {
    print(line + "\n");
  }
  if (!invocation.has("--no-open") && !start_detached({"xdg-open", address}) &&
      !start_detached({"sensible-browser", address})) {
    log_warning("found no browser to open; open the address yourself");
  }
}

}  // namespace lockstep
