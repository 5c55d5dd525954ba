#include "core/contract/document.h"

#include "core/contract/dynamic_value.h"
#include "core/contract/hasher.h"
#include "core/contract/validate_document.h"

namespace lockstep {
namespace {

/// Whether a field is the value of a map's entry that holds a choice: see `entry_type`.
bool is_spliced(const Type& type, std::size_t index) {
  return type.kind == TypeKind::record && index == 1 && type.names.size() == 2 &&
         type.names[1].empty();
}

/// Decodes bytes that have passed `validate_layout`.
class Decoder : ByteCursor {
 public:
  using ByteCursor::ByteCursor;

  Value read(const Type& type) {
    switch (type.kind) {
      case TypeKind::boolean: return {below(2) == 1};
      case TypeKind::int8: return integer<std::int8_t>();
      case TypeKind::int16: return integer<std::int16_t>();
      case TypeKind::int32: return integer<std::int32_t>();
      case TypeKind::int64: return integer<std::int64_t>();
      case TypeKind::uint8: return integer<std::uint8_t>();
      case TypeKind::uint16: return integer<std::uint16_t>();
      case TypeKind::uint32: return integer<std::uint32_t>();
      case TypeKind::uint64: return integer<std::uint64_t>();
      case TypeKind::float32: return {number<float>()};
      case TypeKind::float64: return {number<double>()};
      case TypeKind::text: return {type.is_digest() ? digest() : text(number<std::uint32_t>())};
      case TypeKind::name: return {std::string(Name(text(Name::capacity)).view())};
      case TypeKind::enumeration: return {type.names[below(type.names.size())]};
      case TypeKind::optional: return below(2) == 1 ? read(type.children[0]) : Value{};
      case TypeKind::list: return list(type.children[0]);
      case TypeKind::record: return record(type, 0, type.names.size());
      case TypeKind::dynamic: return read_dynamic(*this);
      case TypeKind::choice: break;
    }
    const std::size_t chosen = below(type.names.size());
    return record(type, chosen, chosen + 1);
  }

 private:
  template <class T>
  Value integer() {
    const T value = number<T>();
    if (std::in_range<std::int64_t>(value)) {
      return {static_cast<std::int64_t>(value)};
    }
    return {static_cast<std::uint64_t>(value)};
  }

  std::string text(std::size_t size) {
    const ByteView letters = take(size);
    return {letters.begin(), letters.end()};
  }

  std::string digest() {
    const ByteView bytes = take(number<std::uint32_t>());
    const std::uint64_t hash = hash_bytes(bytes);
    std::string shown = std::to_string(bytes.size()) + " bytes #";
    for (int shift = 60; shift >= 0; shift -= 4) {
      shown += "0123456789abcdef"[(hash >> shift) & 0xFU];
    }
    return shown;
  }

  /// Adds the value of a map's entry that is a choice, or none. `type` is the field that differs
  /// between two entries that hold different alternatives.
  static void splice(Value::Record& fields, Value choice) {
    auto* chosen = std::get_if<Value::Record>(&choice.held);
    if (chosen != nullptr && chosen->size() == 1) {
      fields.push_back({"type", {chosen->front().name}});
      fields.push_back(std::move(chosen->front()));
    } else {
      fields.push_back({"type", std::move(choice)});
    }
  }

  Value list(const Type& item) {
    Value::List items(number<std::uint32_t>());
    for (Value& each : items) {
      each = read(item);
    }
    return {std::move(items)};
  }

  Value record(const Type& type, std::size_t first, std::size_t end) {
    Value::Record fields;
    fields.reserve(end - first);
    for (std::size_t index = first; index < end; ++index) {
      if (is_spliced(type, index)) {
        splice(fields, read(type.children[index]));
      } else {
        fields.push_back({type.names[index], read(type.children[index])});
      }
    }
    return {std::move(fields)};
  }
};

}  // namespace

const Type* layout_of_field(const Type& type, std::string_view name) {
  for (std::size_t index = 0; index < std::min(type.names.size(), type.children.size()); ++index) {
    if (type.names[index] == name) {
      return &type.children[index];
    }
  }
  if (is_spliced(type, 1)) {
    const Type& held = type.children[1];
    return layout_of_field(held.kind == TypeKind::optional ? held.children[0] : held, name);
  }
  return nullptr;
}

Value decode(const Type& type, ByteView bytes) {
  validate_layout(type, bytes);
  return Decoder(bytes).read(type);
}

}  // namespace lockstep
