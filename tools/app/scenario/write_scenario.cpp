#include "tools/app/scenario/write_scenario.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <cmath>
#include <limits>
#include <sstream>

#include "core/contract/entity_alias.h"

namespace lockstep {
namespace {

constexpr std::size_t max_line = 100;

bool is_absent(const Value::Field& field) { return field.value.as<std::monostate>() != nullptr; }

/// Reals are written with a point or an exponent, which keeps the sign of zero and any size.
template <class Real>
std::string toml_real(Real number) {
  const std::string text = fmt::format("{}", number);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string inline_toml(const Value& value) {
  std::vector<std::string> items;
  if (const auto* list = value.as<Value::List>()) {
    std::ranges::transform(*list, std::back_inserter(items), inline_toml);
    return fmt::format("[{}]", fmt::join(items, ", "));
  }
  if (const auto* record = value.as<Value::Record>()) {
    for (const Value::Field& field : *record) {
      if (!is_absent(field)) {
        items.push_back(field.name + " = " + inline_toml(field.value));
      }
    }
    return items.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(items, ", "));
  }
  if (const auto* text = value.as<std::string>()) {
    return toml_string(*text);
  }
  return value.as<float>() != nullptr    ? toml_real(*value.as<float>())
         : value.as<double>() != nullptr ? toml_real(*value.as<double>())
                                         : to_text(value);
}

/// Writes `key = value`. What is too long for a line becomes dotted keys, or an item per line.
std::string assignment(const std::string& key, const Value& value) {
  std::string text = key + " = " + inline_toml(value) + "\n";
  if (text.size() <= max_line) {
    return text;
  }
  if (const auto* record = value.as<Value::Record>()) {
    text.clear();
    for (const Value::Field& field : *record) {
      text += is_absent(field) ? "" : assignment(field_path(key, field.name), field.value);
    }
  } else if (const auto* list = value.as<Value::List>()) {
    text = key + " = [\n";
    for (const Value& item : *list) {
      text += "  " + inline_toml(item) + ",\n";
    }
    text += "]\n";
  }
  return text;
}

/// Removes each key of `table`, a part of `keys`, without which the game reads the same setup.
/// Lists are left whole, since trying each key of each item would take quadratic time.
void drop_defaults(const Game& game, const Document& setup, const Value& keys, Value& table) {
  const auto reads_the_same = [&] {
    try {
      return game.read_setup(keys) == setup;
    } catch (const Error&) {
      return false;
    }
  };
  auto* fields = std::get_if<Value::Record>(&table.held);
  for (std::size_t index = fields != nullptr ? fields->size() : 0; index-- > 0;) {
    const auto place = static_cast<std::ptrdiff_t>(index);
    Value::Field field = std::move((*fields)[index]);
    fields->erase(fields->begin() + place);
    if (!reads_the_same()) {
      drop_defaults(game, setup, keys, fields->insert(fields->begin() + place, field)->value);
    }
  }
}

}  // namespace

std::string toml_string(std::string_view text) {
  std::ostringstream stream;
  stream << toml::toml_formatter(toml::value<std::string>(text),
                                 toml::format_flags::allow_unicode_strings);
  return stream.str();
}

std::string scenario_toml(const Game& game, const Scenario& scenario, const std::string& inputs) {
  const RunSpec& spec = scenario.spec;
  const std::string seed = std::to_string(spec.seed);
  const double steps = scenario.rate.per_second < 500 ? 1e3 : 1e6;  // finer than half a tick
  std::string text = fmt::format(
      "description = {}\nseed = {}\nseconds = {}\ninputs = {}\n\n",
      toml_string(scenario.description),
      spec.seed > std::numeric_limits<std::int64_t>::max() ? toml_string(seed) : seed,
      std::round(scenario.rate.to_seconds(scenario.ticks) * steps) / steps, toml_string(inputs));
  Value keys = decode(spec.setup);
  drop_defaults(game, spec.setup, keys, keys);
  keys = with_entity_names(std::move(keys));
  for (const Value::Field& field : std::get<Value::Record>(keys.held)) {
    text += is_absent(field) ? "" : assignment(field.name, field.value);
  }
  text += spec.overrides.empty() ? "" : "\n[tuning]\n";
  for (const auto& [key, number] : spec.overrides) {
    text += fmt::format("{} = {}\n", key, number);
  }
  return text;
}

}  // namespace lockstep
