#include "recorder/golden_tuning.h"

#include <charconv>
#include <cmath>
#include <map>
#include <sstream>

#include "core/base/error.h"
#include "core/base/text.h"
#include "recorder/input_file.h"

namespace lockstep {
namespace {

constexpr std::string_view first_line = "# Written by `accept`: the tuning of the goldens.";
constexpr std::string_view equals = " = ";
constexpr std::size_t max_tuning_bytes = std::size_t{16} << 20U;

TuningOverrides parse_tuning(const std::string& text) {
  TuningOverrides numbers;
  std::istringstream lines(text);
  std::string group;
  for (std::string line; std::getline(lines, line);) {
    line.erase(line.find_last_not_of('\r') + 1);
    const std::size_t split = line.find(equals);
    double value = 0.0;
    if (line.starts_with('[') && line.ends_with(']')) {
      group = line.substr(1, line.size() - 2);
    } else if (split != std::string::npos &&
               std::from_chars(&line[split + equals.size()], line.data() + line.size(), value).ec ==
                   std::errc{} &&
               std::isfinite(value)) {
      numbers[field_path(group, line.substr(0, split))] = value;
    }
  }
  return numbers;
}

}  // namespace

std::string golden_tuning_text(const TuningOverrides& defaults) {
  std::map<std::string, std::string> groups;
  for (const auto& [key, value] : defaults) {
    const std::size_t dot = key.rfind('.');
    groups[dot == std::string::npos ? "" : key.substr(0, dot)]
        .append(key, dot + 1)
        .append(equals)
        .append(to_text(value) + "\n");
  }
  std::string text = std::string(first_line) + "\n";
  for (const auto& [group, lines] : groups) {
    text.append(group.empty() ? "" : "[" + group + "]\n").append(lines);
  }
  return text;
}

TuningOverrides read_golden_tuning(const std::filesystem::path& golden) {
  std::error_code ignored;
  for (auto folder = std::filesystem::absolute(golden, ignored).lexically_normal();
       folder.has_relative_path();) {
    folder = folder.parent_path();
    if (const auto file = folder / golden_tuning_file; is_regular_file(file, ignored)) {
      try {
        const std::string text = InputFile(file).read(max_tuning_bytes);
        if (text.find(first_line) != std::string::npos) {
          return parse_tuning(text);
        }
      } catch (const Error& /*unreadable*/) {
        break;
      }
    }
  }
  return {};
}

}  // namespace lockstep
