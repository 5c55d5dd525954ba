#include "core/contract/document.h"

#include <limits>

#include "core/base/error.h"

namespace lockstep {
namespace {

constexpr int deepest_nesting = 32;

void require(bool holds, const char* otherwise) {
  if (!holds) {
    throw Error(std::string("malformed data: ") + otherwise);
  }
}

void check_type(const Type& type, int depth) {
  require(depth <= deepest_nesting, "its type is nested too deeply");
  require(type.kind <= TypeKind::choice, "it has a field of an unknown type");
  if (type.kind == TypeKind::optional || type.kind == TypeKind::list) {
    require(type.children.size() == 1, "a list or an optional has no type of item");
  } else if (type.kind == TypeKind::record || type.kind == TypeKind::choice) {
    // No empty records: every item then takes at least a byte, which bounds the work.
    require(!type.names.empty() && type.names.size() == type.children.size(),
            "a record's names and types do not match");
  }
  for (const Type& child : type.children) {
    check_type(child, depth + 1);
  }
}

class Decoder {
 public:
  explicit Decoder(ByteView bytes) : rest_(bytes) {}

  [[nodiscard]] bool finished() const { return rest_.empty(); }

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
      case TypeKind::text: return {text(number<std::uint32_t>())};
      case TypeKind::name: return {std::string(Name(text(Name::capacity)).view())};
      case TypeKind::enumeration: return {type.names[below(type.names.size())]};
      case TypeKind::optional: return below(2) == 1 ? read(type.children[0]) : Value{};
      case TypeKind::list: return list(type.children[0]);
      case TypeKind::record: return record(type, 0, type.names.size());
      case TypeKind::choice: break;
    }
    const std::size_t chosen = below(type.names.size());
    return record(type, chosen, chosen + 1);
  }

 private:
  ByteView take(std::size_t size) {
    require(size <= rest_.size(), "it is shorter than its type says");
    const ByteView taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }

  template <class T>
  T number() {
    T value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  template <class T>
  Value integer() {
    const T value = number<T>();
    if (std::in_range<std::int64_t>(value)) {
      return {static_cast<std::int64_t>(value)};
    }
    return {static_cast<std::uint64_t>(value)};
  }

  std::size_t below(std::size_t count) {
    const std::size_t index = number<std::uint8_t>();
    require(index < count, "a flag or an enumerator is out of range");
    return index;
  }

  std::string text(std::size_t size) {
    const ByteView letters = take(size);
    return {letters.begin(), letters.end()};
  }

  Value list(const Type& item) {
    Value::List items;
    for (auto left = number<std::uint32_t>(); left > 0; --left) {
      items.push_back(read(item));
    }
    return {std::move(items)};
  }

  Value record(const Type& type, std::size_t first, std::size_t end) {
    Value::Record fields;
    fields.reserve(end - first);
    for (std::size_t index = first; index < end; ++index) {
      fields.push_back({type.names[index], read(type.children[index])});
    }
    return {std::move(fields)};
  }

  ByteView rest_;
};

}  // namespace

Value decode(const Type& type, ByteView bytes) {
  check_type(type, 0);
  Decoder decoder(bytes);
  Value value = decoder.read(type);
  require(decoder.finished(), "it is longer than its type says");
  return value;
}

}  // namespace lockstep
