#pragma once

// Helpers for the commands that open a page in the browser.

#include <string_view>

#include "tools/app/cli/command.h"

namespace lockstep {

namespace options {
Option port();
Option no_open();
}  // namespace options

/// Returns `--port`, or 0 (any free port) if it is not given.
std::uint16_t port_of(const Invocation& invocation);

/// Prints "`verb` at ADDRESS  (Ctrl-C `ending`)", and opens the browser unless `--no-open`.
void announce(const Invocation& invocation, std::string_view verb, const std::string& address,
              std::string_view ending);

}  // namespace lockstep
