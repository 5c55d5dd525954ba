#include "tools/app/viewer/state/state_tree.h"

#include <cmath>

#include "core/contract/field_diff.h"
#include "core/contract/observation_bytes.h"

namespace lockstep::viewer {
namespace {

bool is_named_number(const Value& item) {
  return item.field("name") != nullptr && item.field("value") != nullptr;
}

}  // namespace

void name_numbers(Value& part) {
  if (auto* record = std::get_if<Value::Record>(&part.held)) {
    for (Value::Field& field : *record) {
      name_numbers(field.value);
    }
    return;
  }
  auto* list = std::get_if<Value::List>(&part.held);
  if (list == nullptr || list->empty()) {
    return;
  }
  if (!is_named_number(list->front())) {
    std::ranges::for_each(*list, name_numbers);
    return;
  }
  Value::Record named;
  for (const Value& item : *list) {
    std::string name = to_text(*item.field("name"));
    if (const Value* owner = item.field("owner"); owner != nullptr && number_in(*owner) != 0.0) {
      name += "[owner=" + to_text(*owner) + "]";
    }
    named.push_back({std::move(name), *item.field("value")});
  }
  part = {std::move(named)};
}

Value decode_state(const FrameState& state) {
  const Header& header = *state.header;
  if (header.is_trace) {
    return decode(header.sections[0].type, state.frame.sections[0]);
  }
  Value::Record parts;
  parts.push_back({std::string(observation_root),
                   decode_observation(header.observation_type, state.frame.observation)});
  name_numbers(parts[0].value);
  for (std::size_t index = 0; index < state.frame.sections.size(); ++index) {
    if (const Bytes& bytes = state.frame.sections[index]; !bytes.empty()) {
      parts.push_back({header.sections[index].name, decode(header.sections[index].type, bytes)});
    }
  }
  return {std::move(parts)};
}

void for_each_part(const Value& value, const std::string& path,
                   const std::function<void(const std::string&, const Value&)>& visit) {
  if (const auto* record = value.as<Value::Record>()) {
    for (const auto& [name, part] : *record) {
      visit(field_path(path, name), part);
    }
  } else if (const auto* list = value.as<Value::List>()) {
    for (std::size_t index = 0; index < list->size(); ++index) {
      visit(entry_path(path, *list, index), (*list)[index]);
    }
  }
}

/// A key may hold dots and brackets, so a path is matched against the keys, and not parsed.
const Value* part_at(const Value& value, const std::string& own, std::string_view path) {
  const Value* found = path == own ? &value : nullptr;
  if (found == nullptr) {
    for_each_part(value, own, [&](const std::string& at, const Value& part) {
      if (found == nullptr && is_within(path, at)) {
        found = part_at(part, at, path);
      }
    });
  }
  return found;
}

bool is_within(std::string_view path, std::string_view above) {
  return path.starts_with(above) && (above.empty() || path.size() == above.size() ||
                                     path[above.size()] == '.' || path[above.size()] == '[');
}

std::optional<double> number_in(const Value& value) {
  return std::visit(
      []<class Held>(const Held& held) -> std::optional<double> {
        if constexpr (std::is_arithmetic_v<Held>) {
          if (const auto number = static_cast<double>(held); std::isfinite(number)) {
            return number;
          }
        }
        return std::nullopt;
      },
      value.held);
}

}  // namespace lockstep::viewer
