#include "tools/app/viewer/state/number_at.h"

#include "core/contract/dynamic_value.h"
#include "core/contract/field_diff.h"
#include "core/contract/observation_bytes.h"
#include "tools/app/viewer/state/state_tree.h"

namespace lockstep::viewer {
namespace {

/// The layout may be another build's. `validate_layout` would cost more than the search itself.
void require_parts(const Type& type) {
  const bool has_one_item = type.kind == TypeKind::optional || type.kind == TypeKind::list;
  ByteCursor::require(type.children.size() == (has_one_item ? 1 : type.names.size()),
                      "a type lacks its parts");
}

/// Returns the size of every value of a type, or 0 if they vary.
std::size_t fixed_size(const Type& type) {
  if (type.kind != TypeKind::record) {
    const bool is_byte = type.kind == TypeKind::boolean || type.kind == TypeKind::enumeration;
    return is_byte ? 1 : plain_size(type.kind);
  }
  std::size_t size = 0;
  for (const Type& field : type.children) {
    const std::size_t own = fixed_size(field);
    if (own == 0) {
      return 0;
    }
    size += own;
  }
  return size;
}

void skip_typed(const Type& type, ByteCursor& bytes);

/// Skips the first `count` fields of a record.
void skip_fields(const Type& record, std::size_t count, ByteCursor& bytes) {
  require_parts(record);
  for (const Type& field : std::span(record.children).first(std::min(count, record.names.size()))) {
    if (const std::size_t size = plain_size(field.kind); size > 0) {
      bytes.take(size);
    } else {
      skip_typed(field, bytes);
    }
  }
}

void skip_items(const Type& item, std::size_t count, ByteCursor& bytes) {
  if (const std::size_t size = count > 1 ? fixed_size(item) : 0; size > 0) {
    bytes.take(size * count);
    return;
  }
  // An item without bytes ends the loop, since all the others are like it.
  for (std::size_t before = bytes.left() + 1; count > 0 && bytes.left() < before; --count) {
    before = bytes.left();
    skip_typed(item, bytes);
  }
}

void skip_typed(const Type& type, ByteCursor& bytes) {
  switch (type.kind) {
    case TypeKind::boolean:
    case TypeKind::enumeration: bytes.take(1); break;
    case TypeKind::text: bytes.take(bytes.number<std::uint32_t>()); break;
    case TypeKind::dynamic: skip_dynamic(bytes); break;
    case TypeKind::record: skip_fields(type, type.names.size(), bytes); break;
    case TypeKind::choice:
      require_parts(type);
      skip_typed(type.children[bytes.below(type.names.size())], bytes);
      break;
    case TypeKind::optional:
    case TypeKind::list:
      require_parts(type);
      skip_items(type.children[0],
                 type.kind == TypeKind::list ? bytes.number<std::uint32_t>() : bytes.below(2),
                 bytes);
      break;
    default: bytes.take(plain_size(type.kind));
  }
}

Value decode_front(const Type& type, ByteCursor bytes) {
  ByteCursor end = bytes;
  skip_typed(type, end);
  return decode(type, bytes.take(bytes.left() - end.left()));
}

/// Returns the subscript of an item with this `id`, or an empty text if it is not fit for an id.
std::string id_subscript(Value id) {
  if (const auto* number = id.as<std::int64_t>()) {
    return "[id=" + std::to_string(*number) + "]";
  }
  const std::string subscript = entry_path({}, {Value{Value::Record{{"id", std::move(id)}}}}, 0);
  return subscript.starts_with("[id=") ? subscript : std::string();
}

/// Descends through plain fields to an item of a list, and decodes that alone. `rest` is what is
/// left of the path.
std::optional<Value> typed_value(const Type& type, ByteCursor bytes, std::string_view rest,
                                 bool is_observation) {
  const auto decoded = [&](const Type& whole, std::string_view path) {
    Value value = decode_front(whole, bytes);
    if (is_observation) {
      name_numbers(value);
    }
    const Value* part = part_at(value, {}, path.substr(path.starts_with('.') ? 1 : 0));
    return part != nullptr ? std::optional(*part) : std::nullopt;
  };
  if (type.kind == TypeKind::record && rest.starts_with('.')) {
    require_parts(type);
    ByteCursor field = bytes;
    for (std::size_t index = 0; index < type.names.size(); ++index) {
      if (const std::string& name = type.names[index];
          !name.empty() && is_within(rest.substr(1), name)) {
        return typed_value(type.children[index], field, rest.substr(1 + name.size()),
                           is_observation);
      }
      skip_typed(type.children[index], field);
    }
  } else if (type.kind == TypeKind::list && rest.starts_with("[id=")) {
    require_parts(type);
    const Type& item = type.children[0];
    const auto id = std::ranges::find(item.names, "id");
    const auto place = static_cast<std::size_t>(id - item.names.begin());
    if (item.kind == TypeKind::record && place < item.children.size() &&
        plain_size(item.children[place].kind) > 0) {
      for (auto left = bytes.number<std::uint32_t>(); left > 0; --left, skip_typed(item, bytes)) {
        ByteCursor field = bytes;
        skip_fields(item, place, field);
        const std::string subscript = id_subscript(decode_front(item.children[place], field));
        if (!subscript.empty() && is_within(rest, subscript)) {
          return decoded(item, rest.substr(subscript.size()));
        }
      }
      return std::nullopt;
    }
  }
  return decoded(type, rest);
}

std::string_view take_key(ByteCursor& bytes) {
  const ByteView key = bytes.take(bytes.number<std::uint32_t>());
  return {reinterpret_cast<const char*>(key.data()), key.size()};
}

std::string dynamic_subscript(ByteCursor item, std::size_t index) {
  std::string subscript;
  if (item.number<DynamicTag>() == DynamicTag::record) {
    for (auto left = item.number<std::uint32_t>(); left > 0; --left, skip_dynamic(item)) {
      if (take_key(item) == "id") {
        subscript = id_subscript(read_dynamic(item));
        break;
      }
    }
  }
  return subscript.empty() ? item_path({}, index) : subscript;
}

std::optional<Value> dynamic_value(ByteCursor bytes, std::string_view rest) {
  const auto tag = ByteCursor(bytes).number<DynamicTag>();
  if (rest.empty() || (tag != DynamicTag::list && tag != DynamicTag::record)) {
    return rest.empty() ? std::optional(read_dynamic(bytes)) : std::nullopt;
  }
  bytes.take(sizeof tag);
  const auto count = bytes.number<std::uint32_t>();
  for (std::size_t index = 0; index < count; ++index, skip_dynamic(bytes)) {
    const std::string step = tag == DynamicTag::list ? dynamic_subscript(bytes, index)
                                                     : std::string(".").append(take_key(bytes));
    if (is_within(rest, step)) {
      if (std::optional<Value> found = dynamic_value(bytes, rest.substr(step.size()))) {
        return found;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<double> dynamic_number_at(ByteView state, std::string_view path) {
  return number_in(
      dynamic_value(ByteCursor(state), std::string(".").append(path)).value_or(Value{}));
}

std::optional<double> number_at(const FrameState& state, std::string_view path) {
  return number_in(value_at(state, path).value_or(Value{}));
}

std::optional<Value> value_at(const FrameState& state, std::string_view path) {
  const Header& header = *state.header;
  const Keyframe& frame = state.frame;
  if (header.is_trace) {
    return dynamic_value(ByteCursor(frame.sections[0]), std::string(".").append(path));
  }
  const auto search = [&](std::string_view root, const Type& type, ByteView bytes) {
    return typed_value(type, ByteCursor(bytes), path.substr(root.size()), root == observation_root);
  };
  std::optional<Value> found;
  if (is_within(path, observation_root)) {
    found = search(observation_root, observation_layout(header.observation_type, frame.observation),
                   frame.observation);
  }
  for (std::size_t index = 0; !found && index < frame.sections.size(); ++index) {
    const auto& [name, type] = header.sections[index];
    if (!frame.sections[index].empty() && is_within(path, name)) {
      found = search(name, type, frame.sections[index]);
    }
  }
  return found;
}

}  // namespace lockstep::viewer
