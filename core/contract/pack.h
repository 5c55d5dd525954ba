#pragma once

// Serialises structs to canonical bytes: fields in declared order, little-endian, with no padding.
// A list or a string begins with its 32-bit count, an optional with 0 or 1, and a variant with one
// byte for its index.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <memory>
#include <span>
#include <vector>

#include "core/contract/type.h"
#include "core/contract/types/dense_fields.h"

namespace lockstep {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

static_assert(std::endian::native == std::endian::little, "packing copies numbers as they are");

namespace detail {

template <class List>
inline constexpr std::size_t capacity_of = List::max_size();
template <class T, std::size_t Size>
inline constexpr std::size_t capacity_of<std::array<T, Size>> = Size;

/// Returns the largest canonical size of any value of a type that owns no memory.
template <class T>
constexpr std::size_t max_packed_size() {
  if constexpr (HasCodec<T>) {
    return 0;
  } else if constexpr (is_optional<T>) {
    return 1 + max_packed_size<std::remove_const_t<typename T::value_type>>();
  } else if constexpr (is_list<T>) {
    return sizeof(std::uint32_t) +
           capacity_of<T> * max_packed_size<std::remove_const_t<typename T::value_type>>();
  } else if constexpr (is_choice<T>) {
    return []<class... Each>(const std::variant<Each...>* /*choice*/) {
      return 1 + std::max({max_packed_size<Each>()...});
    }(static_cast<const T*>(nullptr));
  } else if constexpr (HasFields<T>) {
    return []<class... Each>(TypeList<Each...> /*fields*/) {
      return (max_packed_size<Each>() + ...);
    }(FieldTypes<T>{});
  } else {
    return sizeof(T);
  }
}

/// Returns an upper bound on the canonical size. It visits only the members that own memory.
/// Types with a codec count as nothing: they make their own room, through `Packer::add`.
template <class T>
constexpr std::size_t packed_bound(const T& value) {
  if constexpr (HasCodec<T> || std::is_trivially_copyable_v<T>) {
    return max_packed_size<T>();
  } else if constexpr (std::same_as<T, std::string>) {
    return sizeof(std::uint32_t) + value.size();
  } else if constexpr (is_optional<T>) {
    return 1 + (value ? packed_bound(*value) : 0);
  } else if constexpr (is_list<T>) {
    std::size_t size = sizeof(std::uint32_t);
    for (const auto& item : value) {
      size += packed_bound(item);
    }
    return size;
  } else if constexpr (is_choice<T>) {
    return 1 + std::visit([](const auto& held) { return packed_bound(held); }, value);
  } else {
    return value.fields([](const auto&... members) { return (packed_bound(members) + ...); });
  }
}

/// Writes canonical bytes without bounds checks, into a buffer that has room for `packed_bound`.
struct Packer {
  std::uint8_t* cursor;
  Bytes* buffer = nullptr;   ///< that `cursor` points into; only `add` needs it
  std::size_t reserved = 0;  ///< bytes: the bounds of all that is written or still to be
  NanCheck nans{};

  [[nodiscard]] std::size_t size() const {
    return static_cast<std::size_t>(cursor - buffer->data());
  }

  /// Makes room for a value, and writes it.
  template <class T>
  void add(const T& value) {
    reserve(packed_bound(value));
    write(value);
  }

  /// Adds the count, flag or index that precedes some values.
  void add_prefix(std::integral auto prefix) { add(prefix); }

  void add_bytes(ByteView bytes) {
    add_prefix(static_cast<std::uint32_t>(bytes.size()));
    reserve(bytes.size());
    cursor = std::copy(bytes.begin(), bytes.end(), cursor);
  }

  void reserve(std::size_t more) {
    reserved += more;
    if (reserved > buffer->size()) [[unlikely]] {
      grow();
    }
  }

  [[gnu::noinline]] void grow() {
    const std::size_t written = size();
    buffer->resize(2 * reserved);
    cursor = buffer->data() + written;
  }

  template <class T>
  void write(const T& value) {
    if constexpr (HasCodec<T>) {
      Codec<T>::write(*this, value);
    } else if constexpr (std::same_as<T, std::string>) {
      write(static_cast<std::uint32_t>(value.size()));
      copy(value.data(), value.size());
    } else if constexpr (is_optional<T>) {
      write(value.has_value());
      if (value) {
        write(*value);
      }
    } else if constexpr (is_list<T>) {
      write(static_cast<std::uint32_t>(value.size()));
      write_items(value);
    } else if constexpr (is_choice<T>) {
      write(static_cast<std::uint8_t>(value.index()));
      std::visit([this](const auto& held) { this->write(held); }, value);
    } else if constexpr (HasFields<T>) {
      value.fields([this](const auto&... members) {
        this->write_fields(std::make_index_sequence<sizeof...(members)>{}, members...);
      });
    } else {
      static_assert(IsScalar<T>);
      nans.add(value);
      copy(&value, sizeof value);
    }
  }

  /// Fields that lie in memory as they are packed are copied together, in a few wide moves.
  template <std::size_t... Index, class... Member>
  void write_fields(std::index_sequence<Index...> /*indices*/, const Member&... members) {
    [[maybe_unused]] const bool in_runs = lie_in_runs(members...);  // the compiler works this out
    (write_field<run_sizes<Member...>[Index]>(members, in_runs), ...);
  }

  template <std::size_t RunSize, class T>
  void write_field(const T& value, [[maybe_unused]] bool in_runs) {
    if constexpr (is_dense<T>()) {
      if (in_runs) [[likely]] {
        nans.add(value);
        return copy(&value, RunSize);
      }
    }
    write(value);
  }

  template <class List>
  void write_items(const List& list) {
    using Item = std::remove_const_t<typename List::value_type>;
    if constexpr (is_plain<Item> && !std::floating_point<Item> &&
                  std::contiguous_iterator<decltype(list.begin())>) {
      const std::size_t size = list.size() * sizeof(Item);
      if constexpr (std::is_trivially_copyable_v<List>) {
        // There is room for a full list, and a copy of a fixed size takes no branch.
        std::memcpy(cursor, std::to_address(list.begin()), capacity_of<List> * sizeof(Item));
        cursor += size;
      } else if (size > 0) {
        copy(std::to_address(list.begin()), size);
      }
    } else {
      for (const auto& item : list) {
        write(item);
      }
    }
  }

  void copy(const void* source, std::size_t size) {
    std::memcpy(cursor, source, size);
    cursor += size;
  }
};

}  // namespace detail

struct Packed {
  ByteView bytes;
  bool has_nan = false;
};

/// Packs `value` at the front of `scratch`, which only ever grows.
template <class T>
[[gnu::flatten]] Packed pack_into(Bytes& scratch, const T& value) {
  if constexpr (detail::lacks<T, detail::trait::unpackable>) {
    const std::size_t bound = detail::packed_bound(value);
    if (scratch.size() < bound) {
      scratch.resize(bound);
    }
    detail::Packer packer{scratch.data(), &scratch, bound};
    packer.write(value);
    return {{scratch.data(), packer.cursor}, packer.nans.found()};
  } else {
    detail::refuse_type<T, detail::trait::unpackable>();
  }
}

template <class T>
Bytes pack(const T& value) {
  if constexpr (detail::lacks<T, detail::trait::unpackable>) {
    Bytes bytes(detail::packed_bound(value));
    detail::Packer packer{bytes.data(), &bytes, bytes.size()};
    packer.write(value);
    bytes.resize(packer.size());
    return bytes;
  } else {
    detail::refuse_type<T, detail::trait::unpackable>();
  }
}

}  // namespace lockstep
