#include "tools/app/traces/trace_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "core/base/error.h"
#include "core/base/text.h"

namespace lockstep {
namespace {

/// Splits a heading into words: "cycMps" gives "_cyc_mps_", and "Speed (km/h)" "_speed_km_h_".
std::string words_of(std::string_view heading) {
  constexpr std::size_t max_heading_bytes = 200;  // std::regex recurses for each letter
  static const std::regex boundary("([a-z])(?=[A-Z])|[[:punct:][:space:]]+", std::regex::optimize);
  return folded_name(std::regex_replace(
      fmt::format(" {} ", plain_cell(heading.substr(0, max_heading_bytes))), boundary, "$1 "));
}

/// Matches any of some phrases as whole words, in what `words_of` returns.
struct Phrases {
  explicit Phrases(std::string_view choices) : pattern(fmt::format("_(?:{})_", choices)) {}

  [[nodiscard]] bool are(const std::string& words) const { return regex_match(words, pattern); }
  [[nodiscard]] bool in(const std::string& words) const { return regex_search(words, pattern); }

  std::regex pattern;
};

/// A unit with no name is refused if its scale is 0, and otherwise states nothing.
using UnitTable = std::vector<std::pair<Unit, Phrases>>;

const UnitTable& speed_units() {
  static const UnitTable units{
      {{"km/h", 1 / 3.6}, Phrases("(km|kilomet(er|re)s)_(per_)?(h|hr|hour)|kmh|kph|kmph")},
      {{"mph", 0.44704}, Phrases("(mi|miles)_(per_)?(h|hr|hour)|mph")},
      {{"ft/s", 0.3048}, Phrases("(ft|feet)_(per_)?(s|sec|second)|fps|ftps")},
      {{"", 0.0}, Phrases("knots|kn|kts?|ft|km|m_(per_)?min|cm|mm|cmps|mmps|kmps|rpm|rad|deg")},
      {{"m/s", 1.0}, Phrases("(m|met(er|re)s)_(per_)?(s|sec|second)|mps|ms")}};
  return units;
}

const UnitTable& time_units() {
  static const UnitTable units{{{"mm:ss", 1.0}, Phrases("mm_ss")},
                               {{"ms", 1e-3L}, Phrases("ms|msecs?|millis|milli_?sec(ond)?s?")},
                               {{"us", 1e-6L}, Phrases("us|μs|usecs?|micros|micro_?sec(ond)?s?")},
                               {{"ns", 1e-9L}, Phrases("ns|nsecs?|nanos|nano_?sec(ond)?s?")},
                               {{"min", 60.0}, Phrases("mins?|minutes")},
                               {{"h", 3600.0}, Phrases("h|hr|hours")},
                               {{"", 0.0}, Phrases("days|frames|ticks|steps")},
                               {{"s", 1.0}, Phrases("s|secs?|seconds?")},
                               {{"", 1.0}, Phrases("utc|gmt|local|unix|epoch")}};
  return units;
}

std::optional<Unit> unit_in(std::string_view heading, const UnitTable& units,
                            std::string_view advice) {
  const std::string words = words_of(heading);
  const auto found = std::ranges::find_if(units, [&](auto& each) { return each.second.in(words); });
  if (found == units.end() ? heading.find_first_of("([") != std::string::npos
                           : found->first.scale == 0.0) {
    throw Error(fmt::format("the unit of '{}' is not known; {}", heading, advice));
  }
  return found == units.end() || found->first.name.empty() ? std::nullopt
                                                           : std::optional(found->first);
}

std::string without_units(std::string words, const UnitTable& units) {
  for (const auto& [unit, phrases] : units) {
    words = std::regex_replace(words, phrases.pattern, "_");
  }
  return words;
}

/// Scores a heading's words: 2 if they are one of `names` apart from a unit, 1 if they contain one.
int name_score(const std::string& words, const Phrases& names, const UnitTable& units) {
  const std::string bare = names.in(words) ? without_units(words, units) : "";
  return bare.empty() ? 0 : bare == "_" || names.are(bare) ? 2 : 1;
}

class ColumnFinder {
 public:
  explicit ColumnFinder(const Cells& row) : row_(row) {
    std::ranges::transform(row, std::back_inserter(words_), words_of);
  }

  /// Returns the columns that fit best: by the name that the user gave, or else by `score`.
  template <class Score>
  std::vector<std::size_t> best(const std::optional<std::string>& name, Score score) const {
    std::vector<std::size_t> columns;
    int highest = 1;
    const std::string wanted = plain_cell(name.value_or(""));
    const std::string wanted_words = words_of(wanted);
    for (std::size_t index = 0; index < row_.size(); ++index) {
      const std::string& heading = row_[index];
      const auto bare = [&] { return words_of(heading.substr(0, heading.find_first_of("([,"))); };
      const int fit = !name                        ? score(words_[index])
                      : same_name(wanted, heading) ? 2
                                                   : int{wanted_words == bare()};
      if (fit > highest) {
        columns.clear();
        highest = fit;
      }
      if (fit == highest) {
        columns.push_back(index);
      }
    }
    return columns;
  }

  std::vector<std::size_t> exactly(const Phrases& names,
                                   const std::optional<std::string>& name = {}) const {
    return best(name, [&](const std::string& words) { return int{names.are(words)}; });
  }

  [[nodiscard]] std::optional<std::size_t> named(const std::string& name) const {
    const auto columns = best(name, [](const std::string& /*words*/) { return 0; });
    return columns.size() == 1 ? std::optional(columns[0]) : std::nullopt;
  }

  /// Returns the column for a role, and notes a problem if there are two or it was named in vain.
  std::optional<std::size_t> only(const std::vector<std::size_t>& columns, std::string_view role,
                                  const std::optional<std::string>& name) {
    if (problem.empty() && columns.size() > 1) {
      problem =
          fmt::format("both '{0}' and '{1}' could be the {2} column; choose with --{2}-column",
                      row_[columns[0]], row_[columns[1]], role);
    } else if (problem.empty() && columns.empty() && name) {
      problem =
          unknown_name("column", *name, std::vector<std::string_view>(row_.begin(), row_.end()));
    }
    return columns.empty() ? std::nullopt : std::optional(columns[0]);
  }

  /// Returns the columns of a velocity's components, if there are two or three.
  std::vector<std::size_t> velocity(const std::optional<std::string>& names) const {
    static const Phrases component("(v|vel|velocity|speed)_?[xyz]|[xyz]_?(v|vel|velocity|speed)");
    const auto score = [](const std::string& words) {
      return int{name_score(words, component, speed_units()) == 2};
    };
    std::vector<std::size_t> columns = names ? std::vector<std::size_t>{} : best({}, score);
    for (const std::string& name : split_cells(names.value_or(""), ',').value_or(Cells{})) {
      const std::optional<std::size_t> column = named(name);
      if (!column) {
        return {};
      }
      columns.push_back(*column);
    }
    return columns.size() == 2 || columns.size() == 3 ? columns : std::vector<std::size_t>{};
  }

  std::string problem;

 private:
  const Cells& row_;
  std::vector<std::string> words_;
};

}  // namespace

std::optional<TraceColumns> find_columns(const Cells& row, const TraceOptions& options) {
  static const Phrases time_names("time|t|timestamp|datetime|elapsed|secs?|seconds");
  static const Phrases speed_names("speed|velocity|v|vel|spd|mps|mph|kmh|kph|km_h");
  static const Phrases id_names("id|vehicle|car|(vehicle|veh|car|track|trip)_id");
  static const Phrases kind_names("kind");
  static const Phrases axes("((vehicle|pos|position)_)?[xyz](_m)?");
  const auto speed_score = [](const std::string& words) {
    return name_score(words, speed_names, speed_units());
  };
  ColumnFinder finder(row);
  const auto times = finder.best(options.time, [](const std::string& words) {
    return speed_names.in(words) ? 0 : name_score(words, time_names, time_units());
  });
  if (times.empty()) {
    return std::nullopt;
  }
  const bool is_sumo = finder.named("timestep_time") && finder.named("vehicle_speed");
  const auto speed = options.speed || !is_sumo ? options.speed : "vehicle_speed";
  const auto speeds = finder.best(speed, speed_score);
  const bool has_speed = !speeds.empty() && (speed || speed_score(words_of(row[speeds[0]])) == 2);
  const auto velocity = has_speed ? std::vector<std::size_t>{} : finder.velocity(speed);
  if ((speeds.empty() && velocity.empty()) || times == speeds) {
    return std::nullopt;
  }
  const auto label = [&](const Phrases& names, const char* role, const auto& name) {
    return name == "none" ? std::nullopt : finder.only(finder.exactly(names, name), role, name);
  };
  TraceColumns columns{*finder.only(times, "time", {}),
                       velocity.empty() ? std::vector{*finder.only(speeds, "speed", {})} : velocity,
                       label(id_names, "id", options.id), label(kind_names, "kind", options.kind)};
  columns.is_sumo = is_sumo;
  columns.class_ = finder.named(is_sumo ? "vehicle_type" : "class");
  columns.lane = is_sumo ? finder.named("vehicle_lane") : std::nullopt;
  columns.position = finder.exactly(axes);
  columns.problem = finder.problem;
  return columns;
}

std::optional<Unit> speed_unit_in(std::string_view heading) {
  return unit_in(heading, speed_units(), "speeds may be in m/s, km/h, mph or ft/s, as --unit says");
}

std::optional<Unit> time_unit_in(std::string_view heading) {
  return unit_in(heading, time_units(),
                 "times may be in s, ms, us, ns, min or h, as --time-unit says, or clock times");
}

bool is_speed_unit(std::string_view cell) {
  const std::string words = words_of(cell);
  return words != "_" && without_units(words, speed_units()) == "_";
}

}  // namespace lockstep
