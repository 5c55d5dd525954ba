#include "tools/app/cli/command.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "recorder/reader.h"
#include "replayer/traces/trace_lines.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/outputs.h"
#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {
namespace {

constexpr std::uint64_t max_jobs = 1024;

template <class Number>
std::optional<Number> parse(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool whole_text = error == std::errc{} && end == text.data() + text.size();
  return whole_text && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace

Status worse_of(Status a, Status b) {
  for (const Status status : {Status::unusable, Status::differs, Status::incomplete}) {
    if (a == status || b == status) {
      return status;
    }
  }
  return a;
}

std::optional<double> parse_number(std::string_view text) { return parse<double>(text); }

std::optional<std::uint64_t> parse_whole(std::string_view text) {
  return parse<std::uint64_t>(text);
}

bool looks_like_recording(const std::filesystem::path& file) {
  std::error_code ignored;  // a pipe can be read only once, so it is not sniffed
  return file.extension() == ".replay" ||
         (std::filesystem::is_regular_file(file, ignored) && is_recording(file));
}

bool looks_like_stored_run(const std::filesystem::path& file) {
  return looks_like_recording(file) || is_text_trace(file);
}

namespace options {

Option json() { return {"--json", "", "Print one JSON object"}; }
Option set() { return {"--set", "KEY=VALUE", "Override a tuning number", false, true}; }
Option output(std::string help) { return {"-o,--output", "FILE", std::move(help), true}; }
Option force() { return {"--force", "", "Replace the output if it exists"}; }
Option jobs() { return {"-j,--jobs", "N", "Threads to use (default: one per core)"}; }

}  // namespace options

const std::vector<std::string>& Invocation::texts(const std::string& name) const {
  static const std::vector<std::string> none;
  const auto found = given.find(name);
  return found != given.end() ? found->second : none;
}

std::optional<std::string> Invocation::text(const std::string& name) const {
  return has(name) ? std::optional(texts(name).back()) : std::nullopt;
}

std::optional<double> Invocation::number(const std::string& name) const {
  const std::optional<double> value = parse<double>(text(name).value_or(""));
  if (has(name) && !value) {
    throw Error(fmt::format("{}: expected a number such as 1.5, found '{}'", name, *text(name)));
  }
  return value;
}

std::optional<std::uint64_t> Invocation::whole(const std::string& name, std::uint64_t min_value,
                                               std::uint64_t max_value) const {
  const auto value = parse<std::uint64_t>(text(name).value_or(""));
  if (has(name) && (!value || *value < min_value || *value > max_value)) {
    throw Error(fmt::format("{}: expected a whole number from {} to {}, found '{}'", name,
                            min_value, max_value, *text(name)));
  }
  return value;
}

TuningOverrides Invocation::overrides(TuningOverrides base, const std::string& option) const {
  for (const std::string& setting : texts(option)) {
    const std::size_t equals = setting.find('=');
    const std::string written = equals == std::string::npos ? "" : setting.substr(equals + 1);
    const std::optional<double> value = written == "true"    ? 1.0
                                        : written == "false" ? 0.0
                                                             : parse<double>(written);
    if (!value) {
      throw Error(
          fmt::format("{} {}: expected KEY=VALUE, with a number such as 1.5", option, setting));
    }
    base[setting.substr(0, equals)] = *value;
  }
  try {
    static_cast<void>(game.tuning(base));
  } catch (const FieldError& error) {
    throw Error(
        fmt::format("{} {} (`{}` lists the keys)", option, error.what(), suggest({"tuning"})));
  }
  return base;
}

Destination Invocation::destination(std::vector<std::filesystem::path> inputs) const {
  const std::string path = text("--output").value_or("");
  Destination output = destination_for(FileKind::other, path, has("--force"), std::move(inputs));
  output.before_replacing = nullptr;  // what a game's own command writes is not known here
  return output;
}

std::size_t Invocation::jobs() const { return whole("--jobs", 1, max_jobs).value_or(0); }

std::string Invocation::suggest(const std::vector<std::string>& words) const {
  std::string command = shell_word(program);
  for (const std::string& word : words) {
    command.append(" ").append(shell_word(word));
  }
  return command;
}

void Invocation::report(const Value& json, const std::string& plain) const {
  print(has("--json") ? to_json(json, JsonStyle::indented) + "\n" : printable(plain));
}

}  // namespace lockstep
