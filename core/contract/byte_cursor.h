#pragma once

#include "core/base/error.h"
#include "core/contract/pack.h"

namespace lockstep {

/// Reads canonical bytes from front to back. Throws `Error` on a read past the end.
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

  /// Reads a bool, an enumerator or a variant's index, which must be less than `count`.
  std::size_t below(std::size_t count) {
    const std::size_t index = number<std::uint8_t>();
    require(index < count, "a flag or an enumerator is out of range");
    return index;
  }

 private:
  ByteView rest_;
};

/// Returns the size in bytes of a number or a name, and 0 for every other kind.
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
