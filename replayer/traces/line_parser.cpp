#include "replayer/traces/line_parser.h"

#include <charconv>

#include "replayer/traces/bad_json.h"
#include "replayer/traces/canonical_json.h"
#include "replayer/traces/entity_finder.h"

namespace lockstep {
namespace {

constexpr std::int64_t trace_version = 1;
constexpr std::int64_t max_trace_tick = 4'000'000'000;
constexpr std::size_t max_json_depth = 100;
constexpr std::size_t max_kept_names = 10'000;

void require_of_line(bool holds, const char* otherwise) {
  if (!holds) {
    throw Error(otherwise);
  }
}

simdjson::padded_string_view padded(std::string& line) {
  line.reserve(line.size() + simdjson::SIMDJSON_PADDING);
  return simdjson::padded_string_view(line);
}

/// Lua and PHP write an empty list and an empty object alike.
bool is_nothing(json::element value) {
  const auto list = json::as<json::array>(value);
  const auto record = json::as<json::object>(value);
  return value.is_null() || (list && list->size() == 0) || (record && record->size() == 0);
}

/// Reads a flag, a number, or what the emitters write for a number that is not finite.
std::optional<double> counter_in(json::element value) {
  constexpr double cap = 1e100;  // that of every metric
  if (const auto text = json::as<std::string_view>(value)) {
    return text == "inf"    ? std::optional(cap)
           : text == "-inf" ? std::optional(-cap)
           : text == "nan"  ? std::optional(std::nan(""))
                            : std::nullopt;
  }
  const auto flag = json::as<bool>(value);
  return flag ? std::optional<double>(*flag) : json::as<double>(value);
}

Tick tick_in(std::optional<json::element> value) {
  require_of_line(value.has_value(),
                  "it has no \"tick\"; a line that is not part of the trace must not begin with {");
  const auto tick = json::integer_in(*value);
  if (!tick || *tick < 0 || *tick > max_trace_tick) {
    throw Error(fmt::format("expected a \"tick\" from 0 to {}, found {:.40}", max_trace_tick,
                            simdjson::minify(*value)));
  }
  return static_cast<Tick>(*tick);
}

DroppedTicks dropped_in(json::element value) {
  constexpr const char* expected =
      R"(expected "dropped" to be like {"ticks": 2, "first": 80, "last": 81})";
  const auto record = json::as<json::object>(value);
  const auto number = [&](std::string_view key) {
    const auto member = record ? json::member(*record, key) : std::nullopt;
    const std::int64_t found = member ? json::integer_in(*member).value_or(-1) : -1;
    require_of_line(found >= 0 && found <= std::numeric_limits<Tick>::max(), expected);
    return static_cast<Tick>(found);
  };
  const DroppedTicks dropped{number("ticks"), number("first"), number("last")};
  require_of_line(dropped.is_valid(), expected);
  return dropped;
}

}  // namespace

struct LineParser::Parts {
  explicit Parts(std::vector<std::string> paths) : ignored(std::move(paths)) {
    ensure(parser.allocate(0, max_json_depth) == simdjson::SUCCESS, "an empty parser fits");
  }

  json::object read(std::string& line) {
    json::object record;
    const simdjson::padded_string_view text = padded(line);
    if (const auto error = parser.parse(text.data(), text.size(), false).get(record)) {
      throw Error(error == simdjson::DEPTH_ERROR
                      ? "it is nested more than 100 deep, which is the limit"
                      : describe_bad_json(line));
    }
    return record;
  }

  bool is_ignored(std::string_view key) {
    const bool matches = ignored.enter_key(key);
    ignored.leave();
    return matches;
  }

  Name name_of(std::string_view text) {
    const Name name = short_name(text);
    if (text.size() > Name::capacity && long_names.size() < max_kept_names) {
      long_names.try_emplace(std::string(name.view()), text);
    }
    return name;
  }

  void add_counter(Name name, double value) {
    if (std::isnan(value)) {
      if (nan_counters.size() < max_kept_names) {
        nan_counters.emplace(name.view());
      }
      return;
    }
    result.seen.counters.push_back({name, {}, value});
    if (!nan_counters.empty()) {
      nan_counters.erase(std::string(name.view()));
    }
  }

  EntityId event_id(const json::Id& written) {
    const EntityId id = json::entity_id(written);
    if (index_of(id) >= first_hashed_id) {
      result.event_ids.emplace(id, written.to_text());
    }
    return id;
  }

  /// Nested objects give dotted names. What is not a number has no value now.
  void read_counters(json::element counters, std::string_view key, const std::string& prefix) {
    require_of_line(counters.is_object(), "expected \"counters\" to be an object of numbers");
    const bool is_whole_ignored = ignored.enter_key(key);
    for (const auto [name, value] : json::known<json::object>(counters)) {
      if (is_whole_ignored) {
        break;
      }
      const auto number = counter_in(value);
      if (value.is_object()) {
        read_counters(value, name, prefix + std::string(name) + ".");
      } else if (number && !(ignored.is_active() && is_ignored(name))) {
        add_counter(prefix.empty() ? name_of(name) : name_of(prefix + std::string(name)), *number);
      }
    }
    ignored.leave();
  }

  void read_events(json::element events) {
    constexpr const char* expected = R"(expected "events" to be a list of objects with a "type")";
    require_of_line(events.is_array(), expected);
    for (const json::element item : json::known<json::array>(events)) {
      require_of_line(item.is_object(), expected);
      Event& event = result.seen.events.emplace_back();
      for (const auto [key, value] : json::known<json::object>(item)) {
        if (key == "type" || key == "kind" || key == "detail") {
          (key == "type"   ? event.type
           : key == "kind" ? event.kind
                           : event.detail) = name_of(json::id_in(value).to_text());
        } else if (key == "subject" || key == "other") {
          (key == "other" ? event.other : event.subject) = event_id(json::id_in(value));
        } else if (key == "value") {
          event.value = json::as_float(json::as<double>(value).value_or(0.0));
        }
      }
      require_of_line(event.type != Name{}, expected);
      if (const auto position = entities.position_of(json::known<json::object>(item))) {
        event.position = position->first;
      }
    }
  }

  simdjson::dom::parser parser;
  simdjson::ondemand::parser skimmer;
  IgnoredPaths ignored;
  json::CanonicalWriter writer{ignored};
  json::EntityFinder entities;
  LongNames long_names;
  std::set<std::string> nan_counters;
  ParsedLine result;
  std::optional<json::object> unsearched;  ///< the line, until its entities are found
};

LineParser::LineParser(std::vector<std::string> ignored)
    : parts_(std::make_unique<Parts>(std::move(ignored))) {}

LineParser::~LineParser() = default;

std::optional<Tick> LineParser::tick_of(std::string& line) {
  if (constexpr std::string_view start = R"({"tick":)"; line.starts_with(start)) {
    const char* digits = &line[start.size()] + (line[start.size()] == ' ' ? 1 : 0);
    Tick tick = 0;
    if (const auto [end, error] = std::from_chars(digits, line.data() + line.size(), tick);
        error == std::errc{} && *end == ',' && tick <= max_trace_tick) {
      return tick;  // the usual line needs no parser
    }
  }
  simdjson::ondemand::document skimmed;
  if (std::uint64_t tick = 0;
      parts_->skimmer.iterate(padded(line)).get(skimmed) == simdjson::SUCCESS &&
      skimmed["tick"].get(tick) == simdjson::SUCCESS && tick <= max_trace_tick) {
    return static_cast<Tick>(tick);
  }
  const json::object record = parts_->read(line);
  if (const auto error = json::member(record, "error"); error && record.size() == 1) {
    throw Error(fmt::format("the game gave up its trace: {:.300}", simdjson::minify(*error)));
  }
  const bool is_heading = json::member(record, "lockstep") && !json::member(record, "tick");
  return is_heading ? std::nullopt : std::optional(tick_in(json::member(record, "tick")));
}

bool LineParser::is_json(std::string& line) {
  const simdjson::padded_string_view text = padded(line);
  return parts_->parser.parse(text.data(), text.size(), false).error() == simdjson::SUCCESS;
}

TraceHeading LineParser::read_heading(std::string& line) {
  TraceHeading heading;
  for (const auto [key, value] : parts_->read(line)) {
    if (key == "lockstep" && json::integer_in(value) != trace_version) {
      throw Error(fmt::format("it is a trace of version {:.20}, and this build reads version {}",
                              simdjson::minify(value), trace_version));
    }
    if (key == "rate") {
      heading.rate = {json::as<double>(value).value_or(0.0)};
      require_of_line(heading.rate.is_valid(),
                      "expected a \"rate\" from 0.001 to 100000 ticks a second");
    } else if (key == "game") {
      heading.game = json::id_in(value).to_text();
      require_of_line(heading.game.size() <= 200, "the \"game\" is longer than 200 bytes");
    } else if (key == "up") {
      const auto axis = json::as<std::string_view>(value);
      require_of_line(axis == "y" || axis == "z", R"(expected "up" to be "y" or "z")");
      parts_->entities.z_is_up = axis == "z";
    } else if (key == "dropped") {
      heading.dropped = dropped_in(value);
    }
  }
  return heading;
}

const ParsedLine& LineParser::parse(std::string& line) {
  Parts& parts = *parts_;
  ParsedLine& result = parts.result;
  const json::object record = parts.read(line);
  std::optional<json::element> tick;
  std::optional<json::element> input;
  std::optional<json::element> events;
  std::optional<json::element> counters;
  const auto is_state = [&](std::string_view key, json::element value) {
    if (key == "tick") {
      require_of_line(!std::exchange(tick, value), "the key 'tick' is given twice");
      return false;
    }
    if (key == "input") {
      input = value.is_null() ? std::nullopt : std::optional(value);
      return false;
    }
    if (key == "events" || key == "counters") {
      auto& part = key == "events" ? events : counters;
      part = is_nothing(value) ? std::nullopt : std::optional(value);
      return part.has_value();
    }
    return true;
  };
  parts.writer.begin(line.size());
  result.state = parts.writer.write_record(record, is_state);
  result.tick = tick_in(tick);
  result.input = {};
  if (input) {
    result.input = parts.ignored.enter_key("input") ? ByteView{} : parts.writer.write(*input);
    parts.ignored.leave();
  }
  result.hash = parts.writer.finish(result.state);
  result.seen.clear();
  result.event_ids.clear();
  if (counters) {
    parts.read_counters(*counters, "counters", {});
  }
  if (events && !parts.is_ignored("events")) {
    parts.read_events(*events);
  }
  parts.unsearched = record;
  return result;
}

void LineParser::find_entities() {
  Parts& parts = *parts_;
  if (const std::optional<json::object> line = std::exchange(parts.unsearched, std::nullopt)) {
    for (const auto [key, value] : *line) {
      if (key != "input" && key != "events" && key != "counters") {
        parts.entities.search(key, value, parts.result.seen);
      }
    }
    parts.entities.finish(parts.result.seen);
  }
}

std::vector<std::string> LineParser::unused_ignored_paths() const {
  return parts_->ignored.unused();
}

const LongNames& LineParser::long_names() const { return parts_->long_names; }

const std::set<std::string>& LineParser::nan_counters() const { return parts_->nan_counters; }

}  // namespace lockstep
