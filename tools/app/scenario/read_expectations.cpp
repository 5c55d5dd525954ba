#include "tools/app/scenario/read_expectations.h"

#include <algorithm>
#include <array>

#include "core/base/count_limit.h"
#include "core/base/text.h"
#include "core/contract/document.h"
#include "core/contract/entity_alias.h"
#include "core/contract/from_value.h"

namespace lockstep {
namespace {

constexpr std::size_t max_rules = 10'000;  ///< in one table or list

void require(bool holds, const std::string& path, const std::string& otherwise) {
  if (!holds) {
    throw FieldError(path, otherwise);
  }
}

const Value::Record& fields_of(const Value& value, const std::string& path) {
  require(value.as<Value::Record>() != nullptr, path,
          "expected a table, as in: KIND.METRIC = { below = 4.0 }");
  check_count(value.as<Value::Record>()->size(), max_rules, path);
  return *value.as<Value::Record>();
}

template <class Names>
const std::string_view* find_name(const Names& names, std::string_view name) {
  const auto found = std::find_if(names.begin(), names.end(),
                                  [&](std::string_view each) { return same_name(each, name); });
  return found != names.end() ? &*found : nullptr;
}

/// Returns the known spelling of a name, or the name itself if it has none.
std::string_view known_spelling(const std::vector<std::string_view>& known, std::string_view name) {
  const std::string_view* other = find_name(known, name);
  return other == nullptr || std::ranges::count(known, name) > 0 ? name : *other;
}

/// Returns a value as a table of bounds. A plain number means exactly that number.
Value as_bounds(const Value& value, const std::string& path) {
  if (const auto* fields = value.as<Value::Record>()) {
    require(!fields->empty(), path, "give a bound: above, at_least, equals, at_most or below");
    return value;
  }
  return {Value::Record{{"equals", {from_value<double>(value, path)}}}};
}

/// Under a kind, a table that holds no bounds is a class.
bool is_class(const Value& value) {
  const auto* fields = value.as<Value::Record>();
  return fields != nullptr && std::any_of(fields->begin(), fields->end(), [](const auto& field) {
           return find_name(Limits::field_names, field.name) == nullptr;
         });
}

/// Returns the row that measures a metric, or null. A counter needs none.
const MetricSpec* row_for(const MetricTable& table, std::string_view group, std::string_view name) {
  const auto found = std::ranges::find_if(table, [&](const MetricSpec& row) {
    const MetricName parts = split_metric_name(row.name);
    return row.source.index() != 0 && same_name(parts.name, name) &&
           !std::holds_alternative<metric_source::Presence>(row.source) &&
           (same_name(parts.group, group) || (parts.group == "*" && !group.empty()));
  });
  return found != table.end() ? &*found : nullptr;
}

bool may_be_negative(const MetricSpec& row) {
  const auto* events = std::get_if<metric_source::Events>(&row.source);
  return std::holds_alternative<metric_source::LastValue>(row.source) ||
         (events != nullptr && events->sum_values);
}

/// Reads the bounds under one key. `group` has the kind and the class that it lies under, if any.
void read_metric_bounds(const Value::Field& field, const std::string& path,
                        const MetricExpectation& group, const KnownMetrics& known,
                        const TomlSource& source, std::vector<MetricExpectation>& out) {
  const auto& [key, value] = field;
  const bool is_counter = group.kind == counter_group && !is_class(value);
  const MetricSpec* row = is_counter ? nullptr : row_for(known.table, group.kind, key);
  if (is_counter || (row != nullptr && !(group.kind.empty() && is_class(value)))) {
    MetricExpectation& rule = out.emplace_back(group);
    check_count(out.size(), max_rules, "expect");
    rule.metric = is_counter ? key : split_metric_name(row->name).name;
    rule.bounds = from_value<Limits>(as_bounds(value, path), path);
    rule.where = source.where(path);
    rule.may_be_negative = is_counter || may_be_negative(*row);
    for (const MetricDeclaration& declared : known.declared) {
      if (declared.name == (is_counter ? field_path(counter_group, key) : row->name)) {
        rule.declaration = declared;
      }
    }
    return;
  }
  const std::vector<std::string_view> names = metric_names(known.table);
  require(!group.kind.empty() || find_name(names, key) == nullptr || is_class(value), path,
          "name the kind first, as in: KIND." + key);
  require(group.class_.empty() && is_class(value), path,
          find_name(names, key) != nullptr
              ? "'" + key + "' is not measured for '" + group.kind + "'"
              : unknown_name("metric", key, names));
  for (const Value::Field& inner : fields_of(value, path)) {
    read_metric_bounds(
        inner, field_path(path, inner.name),
        group.kind.empty() ? MetricExpectation{key} : MetricExpectation{group.kind, key}, known,
        source, out);
  }
}

void check_time(std::optional<double> seconds, const std::string& path, RunLength length) {
  require(!seconds || (*seconds >= 0 && *seconds <= max_seconds &&
                       length.rate.to_ticks(*seconds) <= length.ticks),
          path,
          "this time is outside the run; use 0 to " +
              to_text(length.rate.to_seconds(length.ticks)) + " seconds");
}

template <class Rule>
void check_when(const Rule& rule, const std::string& path, RunLength length) {
  check_time(rule.at, field_path(path, "at"), length);
  require(!(rule.at && (rule.from || rule.by)), path, "give 'at', or 'from' and 'by', not both");
  require(!(rule.never && rule.always), path, "give 'never' or 'always', not both");
}

void check(const EventExpectation& rule, const std::string& path, RunLength /*length*/) {
  require(!(rule.never && rule.count), path, "give 'never' or 'count', not both");
  require(rule.within > 0, field_path(path, "within"), "expected a distance above 0");
  require(rule.near || rule.within == EventExpectation{}.within, path, "'within' needs 'near'");
}

void check(const EntityExpectation& rule, const std::string& path, RunLength length) {
  check_when(rule, path, length);
  require(rule.within > 0, field_path(path, "within"), "expected a distance above 0");
  const bool anchored = rule.near || rule.of;
  const bool gives_within = rule.within != EntityExpectation{}.within;
  require(!(rule.near && rule.of), path, "give 'near' or 'of', not both");
  require(!(rule.distance && gives_within), path, "give 'distance' or 'within', not both");
  require(anchored || !(rule.distance || gives_within), path, "a distance needs 'near' or 'of'");
  require(!rule.of || rule.of != rule.id, path, "'of' and 'id' must be different entities");
  const bool conditional =
      rule.mode || anchored || rule.speed || rule.health || rule.y || rule.heading || rule.count;
  require(
      conditional || !(rule.never || rule.always), path,
      "'never' and 'always' need a condition: mode, near, of, speed, health, y, heading or count");
  if (const std::optional<Limits>& turn = rule.heading) {
    const std::optional<double> low = turn->above ? turn->above : turn->at_least;
    const std::optional<double> high = turn->below ? turn->below : turn->at_most;
    require(low && high && *low >= -360 && *high <= 360 && *low < *high && *high - *low < 360,
            field_path(path, "heading"),
            "give a lower and a higher end, from -360 to 360 degrees and less than a turn apart; "
            "north is { above = -20, below = 20 }");
  }
}

void check(const CounterExpectation& rule, const std::string& path, RunLength length) {
  check_when(rule, path, length);
}

/// Gives a rule's names the game's spelling.
struct Speller {
  const std::string& path;
  bool strict;  ///< whether a name that the game does not have is an error

  void spell(Name& name, std::string_view key, std::string_view what,
             const std::vector<std::string_view>& known) const {
    if (strict && name != Name{} && !known.empty() && find_name(known, name.view()) == nullptr) {
      throw FieldError(field_path(path, key), unknown_name(what, name.view(), known));
    }
    name = Name(known_spelling(known, name.view()));
  }

  void spell(std::optional<Name>& name, std::string_view key,
             const std::vector<std::string_view>& known) const {
    if (name) {
      spell(*name, key, key, known);
    }
  }
};

/// Whether a rule can pass when nothing matches it. Other rules fail anyway if they are misspelt.
template <class Rule>
bool holds_for_nothing(const Rule& rule) {
  const std::optional<Limits>& count = rule.count;
  return rule.never || (count && !count->above && count->at_least.value_or(0) <= 0 &&
                        count->equals.value_or(0) == 0);
}

void spell_names(EventExpectation& rule, const std::string& path, const Vocabulary& names) {
  const Speller speller{path, holds_for_nothing(rule)};
  speller.spell(rule.type, "type", "event", names.events);
  speller.spell(rule.kind, "kind", names.kinds);
  speller.spell(rule.detail, "detail", names.details);
}

void spell_names(EntityExpectation& rule, const std::string& path, const Vocabulary& names) {
  const Speller speller{path, holds_for_nothing(rule)};
  speller.spell(rule.kind, "kind", names.kinds);
  speller.spell(rule.class_, "class", names.classes);
  speller.spell(rule.role, "role", names.roles);
  speller.spell(rule.mode, "mode", names.modes);
}

void spell_names(CounterExpectation& rule, const std::string& path, const Vocabulary& names) {
  Speller{path, rule.never}.spell(rule.name, "name", "counter", names.counters);
}

constexpr std::array<std::string_view, 7> keys_with_bounds{"count", "distance", "heading", "health",
                                                           "speed", "value",    "y"};

template <class Rule>
std::vector<Located<Rule>> read_rules(const Value& list, const std::string& path, RunLength length,
                                      const Vocabulary& names, const TomlSource& source,
                                      std::vector<Name>& entity_names) {
  require(list.as<Value::List>() != nullptr, path,
          "expected a list of tables, each under [[" + path + "]]");
  check_count(list.as<Value::List>()->size(), max_rules, path);
  std::vector<Located<Rule>> rules;
  for (Value item : *list.as<Value::List>()) {
    const std::string place = item_path(path, rules.size());
    if (auto* fields = std::get_if<Value::Record>(&item.held)) {
      for (auto& [key, value] : *fields) {
        if (find_name(keys_with_bounds, key) != nullptr) {
          value = as_bounds(value, field_path(place, key));
        }
      }
    }
    for (const NameUse& use : replace_entity_names(item, type_of<Rule>(), place)) {
      entity_names.emplace_back(use.name);
    }
    auto rule = from_value<Rule>(item, place);
    check_time(rule.from, field_path(place, "from"), length);
    check_time(rule.by, field_path(place, "by"), length);
    require(!rule.from || !rule.by || *rule.from <= *rule.by, place, "'from' is after 'by'");
    check(rule, place, length);
    spell_names(rule, place, names);
    rules.push_back({rule, source.where(place)});
  }
  return rules;
}

}  // namespace

Expectations read_expectations(const Value& table, RunLength length, const KnownMetrics& metrics,
                               const Vocabulary& names, const TomlSource& source) {
  Expectations expectations;
  for (const auto& [key, value] : fields_of(table, "expect")) {
    const std::string path = field_path("expect", key);
    if (same_name(key, "events")) {
      expectations.events =
          read_rules<EventExpectation>(value, path, length, names, source, expectations.names);
    } else if (same_name(key, "entities")) {
      expectations.entities =
          read_rules<EntityExpectation>(value, path, length, names, source, expectations.names);
    } else if (same_name(key, "counters")) {
      expectations.counters =
          read_rules<CounterExpectation>(value, path, length, names, source, expectations.names);
    } else {
      require(value.as<Value::List>() == nullptr, path,
              "unknown list '" + key +
                  "'; use [[expect.events]], [[expect.entities]] or [[expect.counters]]");
      read_metric_bounds({key, value}, path, {}, metrics, source, expectations.metrics);
    }
  }
  for (MetricExpectation& rule : expectations.metrics) {
    rule.kind = std::string(known_spelling(names.kinds, rule.kind));
    rule.class_ = std::string(known_spelling(names.classes, rule.class_));
  }
  std::ranges::sort(expectations.names, {}, &Name::view);
  expectations.names.erase(std::unique(expectations.names.begin(), expectations.names.end()),
                           expectations.names.end());
  return expectations;
}

}  // namespace lockstep
