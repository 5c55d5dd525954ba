#pragma once

#include "core/base/error.h"
#include "core/contract/pack.h"

namespace lockstep {

/// Takes canonical bytes from the front, and throws `Error` for what is not there.
class ByteCursor {
 public:
  explicit ByteCursor(ByteView bytes) : rest_(bytes) {}

  static void require(bool holds, const char* otherwise) {
    if (!holds) {
      throw Error(std::string("malformed data: ") + otherwise);
    }
  }

  [[nodiscard]] std::size_t left() const { return rest_.size(); }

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

  /// A flag, an enumerator or the alternative of a choice.
  std::size_t below(std::size_t count) {
    const std::size_t index = number<std::uint8_t>();
    require(index < count, "a flag or an enumerator is out of range");
    return index;
  }

 private:
  ByteView rest_;
};

/// Of a number or a name; 0 for the kinds that have more to them.
constexpr std::size_t plain_size(TypeKind kind) {
  switch (kind) {
    case TypeKind::int8:
    case TypeKind::uint8: return 1;
    case TypeKind::int16:
    case TypeKind::uint16: return 2;
    case TypeKind::int32:
    case TypeKind::uint32:
    case TypeKind::float32: return 4;
    case TypeKind::int64:
    case TypeKind::uint64:
    case TypeKind::float64: return 8;
    case TypeKind::name: return Name::capacity;
    default: return 0;
  }
}

}  // namespace lockstep
