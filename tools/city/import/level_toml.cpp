#include "tools/city/import/level_toml.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "core/contract/type.h"

namespace lockstep {
namespace {

std::string quoted(std::string_view text) {
  std::ostringstream stream;
  stream << toml::toml_formatter(toml::value<std::string>(text),
                                 toml::format_flags::allow_unicode_strings);
  return stream.str();
}

template <class T>
std::string on_one_line(const T& value);

/// Calls `visit(name, member)` for the fields that a file must give or that are not the default.
template <class T, class Visit>
void for_each_written_field(const T& record, Visit&& visit) {
  std::vector<std::string> defaults;
  for_each_field(T{}, [&](std::string_view /*name*/, const auto& member) {
    defaults.push_back(on_one_line(member));
  });
  auto usual = defaults.begin();
  for_each_field(record, [&](std::string_view name, const auto& member) {
    bool written = on_one_line(member) != *usual++;
    if constexpr (requires { T::required_names; }) {
      written = written || std::ranges::count(T::required_names, name) > 0;
    }
    if (written) {
      visit(name, member);
    }
  });
}

template <class T>
std::string on_one_line(const T& value) {
  std::vector<std::string> parts;
  if constexpr (std::is_arithmetic_v<T>) {
    return fmt::format("{}", value);
  } else if constexpr (NamedEnum<T>) {
    return quoted(name_of(value));
  } else if constexpr (std::same_as<T, std::string>) {
    return quoted(std::string_view(value));
  } else if constexpr (std::same_as<T, Name>) {
    return quoted(value.view());
  } else if constexpr (std::same_as<T, Vec2>) {
    return fmt::format("[{}, {}]", value.x, value.z);
  } else if constexpr (detail::is_optional<T>) {
    return value ? on_one_line(*value) : std::string();
  } else if constexpr (detail::is_list<T>) {
    for (const auto& item : value) {
      parts.push_back(on_one_line(item));
    }
    return fmt::format("[{}]", fmt::join(parts, ", "));
  } else {
    for_each_written_field(value, [&](std::string_view name, const auto& member) {
      parts.push_back(fmt::format("{} = {}", name, on_one_line(member)));
    });
    return fmt::format("{{ {} }}", fmt::join(parts, ", "));
  }
}

}  // namespace

std::string to_toml(const Level& level) {
  std::string text = "# Places are [x, z] in metres: x is east and z is north.\n";
  for_each_written_field(level, [&]<class T>(std::string_view name, const T& member) {
    if constexpr (detail::is_list<T>) {
      text += fmt::format("\n{} = [\n", name);
      for (const auto& item : member) {
        text += fmt::format("  {},\n", on_one_line(item));
      }
      text += "]\n";
    } else {
      text += fmt::format("{} = {}\n", name, on_one_line(member));
    }
  });
  return text;
}

}  // namespace lockstep
