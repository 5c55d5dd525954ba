#include "tools/app/scenario/read_metrics.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>

#include "core/base/count_limit.h"
#include "core/contract/from_value.h"

namespace lockstep {
namespace {

constexpr std::size_t max_metrics = 1000;

/// The keys of a row. The margin is text here, since it may be a percentage.
struct MetricKeys {
  std::optional<Name> counter;
  std::optional<Name> event;
  std::optional<Name> time_to;
  std::optional<Name> mode;
  std::optional<std::string> speed;
  std::optional<Name> kind;
  std::optional<Name> detail;
  bool sum = false;
  std::optional<MetricDirection> better;
  std::optional<std::string> margin;
  std::optional<std::string> unit;
  LOCKSTEP_FIELDS(counter, event, time_to, mode, speed, kind, detail, sum, better, margin, unit)
};

class MetricsReader {
 public:
  MetricsReader(const Game& game, const Vocabulary& names)
      : game_(game), names_(names), table_(metric_table(game)) {}

  /// A dotted name is a table of tables in TOML.
  void read(const Value& value, const std::string& name) {
    const std::string path = name.empty() ? "metrics" : field_path("metrics", name);
    const auto* fields = value.as<Value::Record>();
    if (fields == nullptr) {
      throw FieldError(path, R"(expected a table, as in: )"
                             R"(lost = { counter = "units_lost", better = "lower" })");
    }
    const auto is_table = [](const Value::Field& field) {
      return field.value.as<Value::Record>() != nullptr;
    };
    if (!name.empty() && std::ranges::none_of(*fields, is_table)) {
      check_count(rows_.size() + 1, max_metrics, "metrics");
      return add(declaration_of(*fields, name, path), path);
    }
    for (const auto& [key, field] : *fields) {
      read(field, field_path(name, key));
    }
  }

  std::vector<MetricDeclaration> rows() {
    // A row that only adjusts others comes after them, wherever the file has it.
    std::stable_partition(rows_.begin(), rows_.end(), std::mem_fn(&MetricDeclaration::has_source));
    for (MetricDeclaration& row : rows_) {
      if (!row.has_source()) {
        row.name = known_name(row.name);
      }
    }
    return std::move(rows_);
  }

 private:
  static void require(bool holds, const std::string& path, const std::string& otherwise) {
    if (!holds) {
      throw FieldError(path, otherwise);
    }
  }

  /// Returns the game's spelling of a name.
  static std::optional<Name> spelled(const std::optional<Name>& name, const std::string& path,
                                     std::string_view what,
                                     const std::vector<std::string_view>& known) {
    require(name != Name{}, path, "expected a name, found empty text");
    if (!name || known.empty() || std::ranges::count(known, name->view()) > 0) {
      return name;
    }
    const auto found = std::ranges::find_if(
        known, [&](std::string_view each) { return same_name(each, name->view()); });
    require(found != known.end(), path, unknown_name(what, name->view(), known));
    return Name(*found);
  }

  [[nodiscard]] MetricDeclaration declaration_of(Value::Record fields, const std::string& name,
                                                 const std::string& path) const {
    for (auto& [key, value] : fields) {
      if (same_name(key, "margin") && value.as<std::string>() == nullptr) {
        value = {to_text(from_value<double>(value, field_path(path, key)))};
      }
    }
    const auto keys = from_value<MetricKeys>({std::move(fields)}, path);
    const auto at = [&](std::string_view key) { return field_path(path, key); };
    MetricDeclaration row{
        name,
        spelled(keys.counter, at("counter"), "counter", names_.counters),
        spelled(keys.event, at("event"), "event", names_.events),
        spelled(keys.time_to, at("time_to"), "event", names_.events),
        spelled(keys.mode, at("mode"), "mode", names_.modes),
        keys.speed,
        spelled(keys.kind, at("kind"), "kind", names_.kinds).value_or(Name{}),
        spelled(keys.detail, at("detail"), "detail", names_.details).value_or(Name{}),
        keys.sum,
        keys.better,
        keys.margin ? parse_margin(*keys.margin) : std::nullopt,
        keys.unit};
    const std::array sources{row.counter.has_value(), row.event.has_value(),
                             row.time_to.has_value(), row.mode.has_value(), row.speed.has_value()};
    require(std::ranges::count(sources, true) <= 1, path,
            "give only one of counter, event, time_to, mode and speed");
    require(row.has_source() || row.better || keys.margin, path,
            "give a source (counter, event, time_to, mode or speed), or 'better' or 'margin'");
    require(!keys.margin || row.margin, at("margin"),
            R"(expected an amount such as 0.5, or a share such as "5%")");
    require(!keys.kind || (row.has_source() && !row.counter), at("kind"),
            "'kind' needs event, time_to, mode or speed");
    require(!keys.detail || row.event || row.time_to, at("detail"),
            "'detail' needs event or time_to");
    require(!row.sum || row.event, at("sum"), "'sum' needs 'event'");
    require(!row.unit || row.has_source(), at("unit"), "'unit' needs a source");
    require(!row.unit || row.unit->find_first_of("\r\n\t") == std::string::npos, at("unit"),
            "expected a short text on one line, such as \"kg\"");
    return row;
  }

  void add(MetricDeclaration row, const std::string& path) {
    try {
      static_cast<void>(metric_table(game_, std::span(&row, 1)));
    } catch (const Error& error) {
      throw FieldError(path, error.what());
    }
    if (row.has_source()) {
      table_.push_back({row.name});
    }
    rows_.push_back(std::move(row));
  }

  /// Returns the pattern that a row without a source means: `NAME` may stand for `*.NAME`.
  [[nodiscard]] std::string known_name(const std::string& name) const {
    const std::string path = field_path("metrics", name);
    const MetricName parts = split_metric_name(name);
    if (parts.group == counter_group && parts.name != "*") {
      const auto counter = from_value<Name>({std::string(parts.name)}, path);
      return field_path(counter_group, spelled(counter, path, "counter", names_.counters)->view());
    }
    const auto is_of_group = [&](const MetricSpec& row) {
      return split_metric_name(row.name).group == parts.group;
    };
    if (parts.name == "*" && !parts.group.empty() && parts.group != counter_group &&
        parts.group != cost_group && std::ranges::none_of(table_, is_of_group)) {
      return of_known_kind(parts, path);
    }
    if (parts.name == "*" || parts.group == cost_group || name == expectations_held ||
        std::ranges::count(table_, name, &MetricSpec::name) > 0) {
      return name;
    }
    std::string for_each_kind = field_path("*", parts.name);
    if (std::ranges::count(table_, for_each_kind, &MetricSpec::name) == 0) {
      throw FieldError(path, unknown_name("metric", parts.name, metric_names(table_)) +
                                 " (a new one needs counter, event, time_to, mode or speed)");
    }
    if (parts.group.empty() || parts.group == "*") {
      return for_each_kind;
    }
    return of_known_kind(parts, path);
  }

  [[nodiscard]] std::string of_known_kind(const MetricName& parts, const std::string& path) const {
    const auto kind = from_value<Name>({std::string(parts.group)}, path);
    return field_path(spelled(kind, path, "kind", names_.kinds)->view(), parts.name);
  }

  const Game& game_;
  const Vocabulary& names_;
  MetricTable table_;  ///< the game's, and the names of the rows so far
  std::vector<MetricDeclaration> rows_;
};

}  // namespace

std::vector<MetricDeclaration> read_metric_declarations(const Value& table, const Game& game,
                                                        const Vocabulary& names) {
  MetricsReader reader(game, names);
  reader.read(table, "");
  return reader.rows();
}

std::optional<MetricMargin> parse_margin(std::string_view text) {
  double number = 0.0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  std::string_view rest = text.substr(static_cast<std::size_t>(end - text.data()));
  rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
  if (error != std::errc{} || !std::isfinite(number) || number < 0 ||
      (!rest.empty() && rest != "%")) {
    return std::nullopt;
  }
  return rest.empty() ? MetricMargin{.amount = number} : MetricMargin{.share = number / 100};
}

}  // namespace lockstep
