#include "tools/app/traces/trace_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"

namespace lockstep {
namespace {

// Words and phrases are kept between spaces, so that searching finds only whole ones.

struct Spelling {
  Unit unit;
  std::string_view phrases;  ///< between bars
};

constexpr std::array speed_units{
    Spelling{
        {"km/h", 1 / 3.6},
        "km h|km hr|kmh|kph|kmph|km per h|km per hour|kilometers per hour|kilometres per hour"},
    Spelling{{"mph", 0.44704}, "mph|mi h|mi hr|miles per hour"},
    Spelling{{"", 0.0}, "knots|kn|kt|kts|ft|fps|cm|mm|rpm|rad|deg"},
    Spelling{{"m/s", 1.0}, "m s|m sec|mps|ms|m per s|meters per second|metres per second"},
};

constexpr std::array time_units{
    Spelling{{"mm:ss", 1.0}, "mm ss"},
    Spelling{{"ms", 1e-3}, "ms|msec|millis|milliseconds"},
    Spelling{{"µs", 1e-6}, "us|µs|μs|usec|micros|microseconds"},
    Spelling{{"ns", 1e-9}, "ns|nanos|nanoseconds"},
    Spelling{{"min", 60.0}, "min|mins|minutes"},
    Spelling{{"h", 3600.0}, "h|hr|hours"},
    Spelling{{"", 0.0}, "days|frames|ticks|steps"},
    Spelling{{"s", 1.0}, "s|sec|secs|second|seconds|utc|gmt|local"},
};

constexpr std::string_view time_names = "time|t|timestamp|datetime|elapsed|secs|sec|seconds";
constexpr std::string_view speed_names = "speed|velocity|v|vel|spd|mps|mph|kmh|kph|km h";
constexpr std::string_view id_names = "id|vehicle|vehicle id|veh id|car|car id|track id|trip id";

/// Replaces non-ASCII brackets and spaces with plain ones.
std::string with_plain_marks(std::string_view heading) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> marks{{{"（", "("},
                                                                                {"）", ")"},
                                                                                {"［", "["},
                                                                                {"］", "]"},
                                                                                {"／", "/"},
                                                                                {"\u00A0", " "},
                                                                                {"\u202F", " "},
                                                                                {"\u3000", " "}}};
  std::string plain;
  while (!heading.empty()) {
    const auto* mark = std::ranges::find_if(
        marks, [&](const auto& each) { return heading.starts_with(each.first); });
    plain += mark != marks.end() ? mark->second : heading.substr(0, 1);
    heading.remove_prefix(mark != marks.end() ? mark->first.size() : 1);
  }
  return plain;
}

/// Splits a heading into words: "cycMps" gives " cyc mps ", and "Speed (km/h)" " speed km h ".
std::string words_of(std::string_view heading) {
  std::string words(1, ' ');
  bool after_lower = false;
  for (const char letter : with_plain_marks(heading)) {
    const bool upper = letter >= 'A' && letter <= 'Z';
    const bool lower = letter >= 'a' && letter <= 'z';
    const bool other =
        (letter >= '0' && letter <= '9') || static_cast<unsigned char>(letter) > 0x7F;
    const bool in_word = upper || lower || other;
    if ((!in_word || (upper && after_lower)) && words.back() != ' ') {
      words += ' ';
    }
    if (in_word) {
      words += upper ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    after_lower = lower;
  }
  return words.back() == ' ' ? words : words + ' ';
}

/// Returns the first of `phrases` that occurs in `words` as whole words, or an empty string.
std::string phrase_in(const std::string& words, std::string_view phrases) {
  while (!phrases.empty()) {
    const std::size_t length = std::min(phrases.find('|'), phrases.size());
    std::string phrase = fmt::format(" {} ", phrases.substr(0, length));
    if (words.find(phrase) != std::string::npos) {
      return phrase;
    }
    phrases.remove_prefix(std::min(length + 1, phrases.size()));
  }
  return {};
}

bool is_one_of(const std::string& words, std::string_view phrases) {
  return words.size() > 2 &&
         fmt::format("|{}|", phrases)
                 .find(fmt::format("|{}|", words.substr(1, words.size() - 2))) != std::string::npos;
}

std::optional<Unit> unit_in(std::string_view heading, std::span<const Spelling> units,
                            std::string_view advice) {
  const std::string words = words_of(heading);
  const auto found = std::find_if(units.begin(), units.end(), [&](const Spelling& each) {
    return !phrase_in(words, each.phrases).empty();
  });
  if (found != units.end() && !found->unit.name.empty()) {
    return found->unit;
  }
  if (found != units.end() || with_plain_marks(heading).find_first_of("([") != std::string::npos) {
    throw Error(fmt::format("the unit of '{}' is not known; {}", heading, advice));
  }
  return std::nullopt;
}

/// Scores a heading: 2 if it is one of `names` apart from its unit, 1 if it contains one.
int match_score(std::string_view heading, std::string_view names, std::span<const Spelling> units) {
  std::string words = words_of(heading);
  if (phrase_in(words, names).empty()) {
    return 0;
  }
  for (const Spelling& spelling : units) {
    if (const std::string unit = phrase_in(words, spelling.phrases); !unit.empty()) {
      words.erase(words.find(unit), unit.size() - 1);
    }
  }
  return words.size() == 1 || is_one_of(words, names) ? 2 : 1;
}

/// Returns the best matching columns: by the name that the user gave, or else by `fit`.
template <class Fit>
std::vector<std::size_t> best_of(const Cells& row, const std::optional<std::string>& requested_name,
                                 Fit fit) {
  std::vector<std::size_t> best;
  int best_fit = 1;
  for (std::size_t index = 0; index < row.size(); ++index) {
    const std::string_view bare =
        std::string_view(row[index]).substr(0, row[index].find_first_of("(["));
    const int score = !requested_name                               ? fit(row[index])
                      : same_name(*requested_name, row[index])      ? 2
                      : words_of(*requested_name) == words_of(bare) ? 1
                                                                    : 0;
    if (score > best_fit) {
      best.clear();
      best_fit = score;
    }
    if (score == best_fit) {
      best.push_back(index);
    }
  }
  return best;
}

std::optional<std::size_t> only(const std::vector<std::size_t>& columns, const Cells& row,
                                std::string_view role) {
  if (columns.size() > 1) {
    throw Error(fmt::format("both '{}' and '{}' could be the {} column; choose with --{}-column",
                            row[columns[0]], row[columns[1]], role, role));
  }
  return columns.empty() ? std::nullopt : std::optional(columns[0]);
}

std::optional<std::size_t> label_column(const Cells& row,
                                        const std::optional<std::string>& requested_name,
                                        std::string_view names, std::string_view role) {
  if (requested_name == "none") {
    return std::nullopt;
  }
  const auto fit = [&](const std::string& heading) {
    return is_one_of(words_of(heading), names) ? 1 : 0;
  };
  const std::optional<std::size_t> column = only(best_of(row, requested_name, fit), row, role);
  if (requested_name && !column) {
    throw Error(unknown_name("column", *requested_name,
                             std::vector<std::string_view>(row.begin(), row.end())));
  }
  return column;
}

}  // namespace

std::optional<TraceColumns> find_columns(const Cells& row, const TraceOptions& options) {
  const auto speed_fit = [](const std::string& heading) {
    return match_score(heading, speed_names, speed_units);
  };
  const auto time_fit = [&](const std::string& heading) {
    return speed_fit(heading) > 0 ? 0 : match_score(heading, time_names, time_units);
  };
  const std::vector<std::size_t> times = best_of(row, options.time, time_fit);
  const std::vector<std::size_t> speeds = best_of(row, options.speed, speed_fit);
  if (times.empty() || speeds.empty() || times == speeds) {
    return std::nullopt;
  }
  const std::vector<std::size_t> classes = best_of(row, "class", speed_fit);
  return TraceColumns{*only(times, row, "time"), *only(speeds, row, "speed"),
                      label_column(row, options.id, id_names, "id"),
                      label_column(row, options.kind, "kind", "kind"),
                      classes.size() == 1 ? std::optional(classes[0]) : std::nullopt};
}

std::optional<Unit> speed_unit_in(std::string_view heading) {
  return unit_in(heading, speed_units, "speeds may be in m/s, km/h or mph, as --unit says");
}

std::optional<Unit> time_unit_in(std::string_view heading) {
  return unit_in(heading, time_units, "times may be in s, ms, us, ns, min or h, or clock times");
}

}  // namespace lockstep
