#include "tools/app/cli/commands/moment_options.h"

#include <fmt/format.h>

#include <cmath>

namespace lockstep {
namespace {

/// Parses seconds, `M:SS` or `H:MM:SS`, each with any decimals and a final `s`.
std::optional<double> parse_time(std::string_view text, int colons_left = 2) {
  if (text.ends_with('s')) {
    text.remove_suffix(text.ends_with(" s") ? 2 : 1);
  }
  const std::size_t colon = text.rfind(':');
  const std::optional<double> last = parse_number(text.substr(colon + 1));
  if (!last || *last < 0.0 || colon == std::string_view::npos) {
    return last >= 0.0 ? last : std::nullopt;
  }
  const std::optional<double> larger =
      colons_left > 0 ? parse_time(text.substr(0, colon), colons_left - 1) : std::nullopt;
  return larger && *last < 60.0 ? std::optional(60.0 * *larger + *last) : std::nullopt;
}

}  // namespace

Option options::time() {
  return {"--time", "TIME", "The same by the run's clock: 595.6 or 9:55.6"};
}

std::optional<Tick> tick_of(const Invocation& invocation, TickRate rate, Tick first, Tick last) {
  const std::optional<std::string> time = invocation.text("--time");
  if (!time) {
    const std::optional<std::uint64_t> tick = invocation.whole("--tick", first, last);
    return tick ? std::optional(static_cast<Tick>(*tick)) : std::nullopt;
  }
  if (invocation.has("--tick")) {
    throw Error("--time and --tick both name the moment; give one of them");
  }
  const std::optional<double> seconds = parse_time(*time);
  if (!seconds) {
    throw Error(fmt::format(
        "--time: expected seconds or minutes:seconds, as in 595.6 or 9:55.6, not '{}'", *time));
  }
  const double tick = std::round(*seconds * rate.per_second);
  if (tick < first || tick > last) {
    throw Error(fmt::format("--time: expected a time from {:.2f} to {:.2f} s, not '{}'",
                            rate.to_seconds(first), rate.to_seconds(last), *time));
  }
  return static_cast<Tick>(tick);
}

}  // namespace lockstep
