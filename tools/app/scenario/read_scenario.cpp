#include "tools/app/scenario/read_scenario.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include "core/contract/from_value.h"
#include "replayer/text/text_file.h"
#include "replayer/traces/trace_lines.h"
#include "tools/app/scenario/read_expectations.h"
#include "tools/app/scenario/read_metrics.h"
#include "tools/app/scenario/read_program.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

/// The keys of every game's scenarios. The others belong to the game.
LOCKSTEP_ENUM(Key, description, seed, seconds, inputs, tuning, expect, metrics, seeds, run)

/// The keys that release 0.2.0 lacked, with their names in a game that has such a key of its own.
constexpr std::array later_keys{std::pair{Key::metrics, "lockstep_metrics"},
                                std::pair{Key::seeds, "lockstep_seeds"},
                                std::pair{Key::run, "lockstep_run"}};

constexpr std::uint32_t max_seeds = 10'000;

class ScenarioReader {
 public:
  ScenarioReader(const Game& game, const fs::path& file)
      : game_(game), file_(file), setup_type_(game.setup_type()) {}

  Scenario read(std::string_view text, TrialStart trial) {
    const Value root = source_.parse(text, file_, {});
    reject_bare_table(root);
    try {
      std::vector<std::string_view> names(names_of<Key>.begin(), names_of<Key>.end());
      for (const auto& [key, longer] : later_keys) {
        if (std::ranges::any_of(setup_type_.names, [own = name_of(key)](const std::string& name) {
              return same_name(name, own);
            })) {
          names[index_of(key)] = longer;
        }
      }
      names.insert(names.end(), setup_type_.names.begin(), setup_type_.names.end());
      given_ = detail::read_record(root, {}, names, {}, false);
      read_keys();
      if (!scenario_.program) {
        find_commands();
      }
      if (trial == TrialStart::yes && !scenario_.program) {
        static_cast<void>(game_.start(scenario_.spec));
      }
    } catch (const FieldError& error) {
      throw source_.locate(error);
    }
    scenario_.files = source_.files();
    return std::move(scenario_);
  }

 private:
  [[nodiscard]] const Value* given(Key key) const { return given_[index_of(key)].value; }

  /// Detects a level passed in place of its scenario, which would otherwise get only an unknown-key
  /// error.
  void reject_bare_table(const Value& root) const {
    const auto& keys = std::get<Value::Record>(root.held);
    for (std::size_t index = 0; index < setup_type_.names.size(); ++index) {
      const std::vector<std::string>& names = setup_type_.children[index].names;
      const auto is_its_key = [&](const Value::Field& key) {
        return std::count(names.begin(), names.end(), key.name) > 0;
      };
      if (keys.size() > 1 && std::all_of(keys.begin(), keys.end(), is_its_key)) {
        throw Error(
            fmt::format("{0}: holds a '{1}', not a scenario; write a scenario with `{1} = \"{2}\"` "
                        "and `seconds = 60`",
                        file_.string(), setup_type_.names[index], file_.filename().string()));
      }
    }
  }

  template <class T>
  [[nodiscard]] std::optional<T> optional(Key key) const {
    return given(key) != nullptr
               ? std::optional(from_value<T>(*given(key), std::string(name_of(key))))
               : std::nullopt;
  }

  /// Resolves a path relative to the scenario. It may have been typed on Windows.
  [[nodiscard]] fs::path beside(std::string path) const {
    std::replace(path.begin(), path.end(), '\\', '/');
    return file_.parent_path() / path;
  }

  /// TOML's integers end at 2^63 - 1, so a larger seed is written as text.
  void read_seed() {
    std::uint64_t& seed = scenario_.spec.seed;
    if (const std::string* text =
            given(Key::seed) ? given(Key::seed)->as<std::string>() : nullptr) {
      const auto [end, error] = std::from_chars(text->data(), text->data() + text->size(), seed);
      if (error == std::errc{} && end == text->data() + text->size()) {
        return;
      }
    }
    seed = optional<std::uint64_t>(Key::seed).value_or(seed);
  }

  void read_keys() {
    scenario_.description = optional<std::string>(Key::description).value_or("");
    read_seed();
    given(Key::run) != nullptr ? read_program_keys() : read_game_keys();
    if (const Value* tuning = given(Key::tuning)) {
      read_tuning(*tuning);
    }
    if (given(Key::metrics) != nullptr || given(Key::expect) != nullptr) {
      read_judging();
    }
    if (const Value* seeds = given(Key::seeds)) {
      read_seeds(*seeds, given_[index_of(Key::seeds)].path);
    }
  }

  void read_game_keys() {
    scenario_.rate = game_.tick_rate();
    scenario_.spec.input_type = game_.input_type();
    scenario_.spec.setup = game_.read_setup(setup_keys());
    if (const auto inputs = optional<std::string>(Key::inputs)) {
      read_inputs(beside(*inputs));
    }
    if (const auto seconds = optional<double>(Key::seconds)) {
      check_length(*seconds, scenario_.rate, "seconds");
      scenario_.ticks = scenario_.rate.to_ticks(*seconds);
    }
    if (scenario_.ticks == 0) {
      throw FieldError({}, "the key 'seconds' is missing");
    }
  }

  void read_program_keys() {
    for (std::size_t index = 0; index < given_.size(); ++index) {
      const bool is_for_game = index >= names_of<Key>.size() || index == index_of(Key::inputs) ||
                               index == index_of(Key::tuning);
      if (is_for_game && given_[index].value != nullptr) {
        throw FieldError(given_[index].path,
                         "this needs a game that links Lockstep; the program of [run] is given "
                         "only its `args` and `env`");
      }
    }
    const auto seconds = optional<double>(Key::seconds);
    check_range(seconds.value_or(1.0), 0.001, max_seconds, "seconds");
    scenario_.program =
        read_program(*given(Key::run), given_[index_of(Key::run)].path, file_, seconds);
  }

  void read_seeds(const Value& value, const std::string& path) {
    const SeedShare seeds = value.as<Value::Record>() != nullptr
                                ? from_value<SeedShare>(value, path)
                                : SeedShare{from_value<std::uint32_t>(value, path)};
    check_range(seeds.count, 1, max_seeds, field_path(path, "count"));
    if (seeds.share <= 0.0 || seeds.share > 1.0) {
      throw FieldError(field_path(path, "share"),
                       "expected a share above 0 and up to 1, such as 0.9");
    }
    if (scenario_.expectations.size() == 0) {
      throw FieldError(path, "a scenario with seeds has no golden, so it needs [expect]");
    }
    scenario_.seeds = seeds;
  }

  /// An entry that the recording's own setup has was played into its inputs, or was not meant to
  /// be.
  void find_commands() {
    const std::vector<TimedEntry> entries = game_.timed_entries(scenario_.spec.setup);
    std::set<Bytes> recorded;
    if (!entries.empty() && !scenario_.inputs.empty()) {
      for (TimedEntry& entry : game_.timed_entries(Reader(scenario_.inputs).header().spec.setup)) {
        recorded.insert(std::move(entry.content));
      }
    }
    for (const TimedEntry& entry : entries) {
      if (!recorded.contains(entry.content)) {
        scenario_.commands.push_back({source_.where(entry.path) + ": " + entry.path, entry.tick});
      }
    }
  }

  void read_judging() {
    Vocabulary names;
    std::vector<std::string> own_roles;
    const Game& game = game_of(scenario_, game_);
    if (const auto* named = dynamic_cast<const HasVocabulary*>(&game)) {
      names = named->vocabulary();
      own_roles = named->roles_in(scenario_.spec.setup);
      names.roles.insert(names.roles.end(), own_roles.begin(), own_roles.end());
    }
    const auto table_of = [&](Key key) {
      return scenario_.program ? with_short_names(*given(key)) : *given(key);
    };
    if (given(Key::metrics) != nullptr) {
      scenario_.metrics = read_metric_declarations(table_of(Key::metrics), game, names);
    }
    const TickRate rate = scenario_.rate;
    const Tick ticks = scenario_.program
                           ? rate.to_ticks(scenario_.program->setup.seconds.value_or(max_seconds))
                           : scenario_.ticks;
    if (given(Key::expect) != nullptr) {
      scenario_.expectations = read_expectations(
          table_of(Key::expect), {ticks, rate},
          {metric_table(game, scenario_.metrics), scenario_.metrics}, names, source_);
    }
  }

  /// Where the game wants a table and the scenario gives text, the text names a file that holds it.
  Value setup_keys() {
    Value::Record keys;
    for (std::size_t index = 0; index < setup_type_.names.size(); ++index) {
      const Value* value = given_[names_of<Key>.size() + index].value;
      if (value == nullptr) {
        continue;
      }
      const std::string& name = setup_type_.names[index];
      const Type& type = setup_type_.children[index];
      const TypeKind kind = type.kind == TypeKind::optional ? type.children[0].kind : type.kind;
      const auto* path = value->as<std::string>();
      keys.push_back({name, path != nullptr && kind == TypeKind::record
                                ? read_table(beside(*path), name)
                                : *value});
    }
    return {std::move(keys)};
  }

  Value read_table(const fs::path& file, const std::string& key) {
    std::string text;
    try {
      text = read_text_file(file);
    } catch (const Error& error) {
      throw FieldError(key, fmt::format("{} ('{}' takes a table, or the name of a file with one)",
                                        error.what(), key));
    }
    return source_.parse(text, file, key);
  }

  void read_inputs(const fs::path& file) {
    try {
      Reader reader(file);
      const Ending& ending = reader.read_to_end();
      if (!ending.complete()) {
        throw Error(file.string() + " is " + ending.damage +
                    "; `recover` copies its intact part to a valid file");
      }
      if (reader.header().game != game_.name()) {
        throw Error(file.string() + " is a recording of the game '" + reader.header().game + "'");
      }
      with_path_context(file, [&] { require_whole_run(reader.header()); });
      scenario_.inputs = file;
      scenario_.spec.input_type = recorded_input_type(reader.header(), game_);
      scenario_.ticks = ending.last_tick;
    } catch (const Error& error) {
      throw FieldError("inputs", error.what());
    }
  }

  void read_tuning(const Value& table) {
    if (table.as<Value::Record>() == nullptr) {
      throw FieldError("tuning", "expected a table of numbers");
    }
    add_overrides(table, {}, game_.tuning({}));
    check_overrides();
  }

  void check_overrides() const {
    try {
      static_cast<void>(game_.tuning(scenario_.spec.overrides));
    } catch (const FieldError& error) {
      throw FieldError(field_path("tuning", error.path()), error.cause());
    }
  }

  void add_overrides(const Value& value, const std::string& key,
                     const std::vector<TuningEntry>& known) {
    if (const auto* fields = value.as<Value::Record>()) {
      for (const auto& [name, field] : *fields) {
        add_overrides(field, field_path(key, name), known);
      }
      return;
    }
    const std::string path = field_path("tuning", key);
    const auto entry = std::find_if(known.begin(), known.end(), [&](const TuningEntry& each) {
      return same_name(each.key, key);
    });
    const bool is_switch =
        value.as<bool>() != nullptr && (entry == known.end() || entry->kind == TuningKind::flag);
    const double number =
        is_switch ? static_cast<double>(*value.as<bool>()) : from_value<double>(value, path);
    if (!scenario_.spec.overrides.emplace(entry != known.end() ? entry->key : key, number).second) {
      throw FieldError(path, "the key '" + key + "' is given twice, in two spellings");
    }
    if (entry == known.end()) {
      check_overrides();
    }
  }

  const Game& game_;
  const fs::path& file_;
  Type setup_type_;
  TomlSource source_;
  std::vector<detail::GivenField> given_;  ///< each `Key`, then each key of the setup
  Scenario scenario_;
};

}  // namespace

Scenario read_scenario(const Game& game, const fs::path& file, TrialStart trial) {
  if (std::error_code ignored; fs::is_regular_file(file, ignored) && is_recording(file)) {
    throw Error(file.string() + ": is a recording; a scenario is a TOML file");
  }
  if (is_text_trace(file)) {
    throw Error(file.string() + ": is no scenario, and " + trace_cannot_run);
  }
  return parse_scenario(game, read_text_file(file), file, trial);
}

Scenario read_game_scenario(const Game& game, const fs::path& file) {
  Scenario scenario = read_scenario(game, file);
  if (scenario.program) {
    throw Error(file.string() + ": it runs a program, and this needs a game that links Lockstep");
  }
  return scenario;
}

Scenario parse_scenario(const Game& game, std::string_view text, const fs::path& file,
                        TrialStart trial) {
  return ScenarioReader(game, file).read(text, trial);
}

void check_length(double seconds, TickRate rate, const std::string& path) {
  if (!(seconds <= rate.longest_run()) || rate.to_ticks(seconds) == 0) {
    throw FieldError(
        path,
        fmt::format("expected a length from one tick (1/{:g} s) to {}", rate.per_second,
                    rate.longest_run() < max_seconds ? fmt::format("{:g} s", rate.longest_run())
                                                     : "thirty days"));
  }
}

}  // namespace lockstep
