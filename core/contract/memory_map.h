#pragma once

// Finds where in memory each part of a state lies, so that a debugger can watch it.

#include <cstdint>
#include <memory>
#include <vector>

#include "core/contract/pack.h"

namespace lockstep {

/// An object of a state, and the range of the state's packed bytes that it gave.
struct MappedObject {
  enum class Role : std::uint8_t {
    plain,      ///< a number, a struct or an array: its parts lie within it
    holder,     ///< an optional, a variant or a pointer, whose part may come and go
    container,  ///< its items may also move
  };

  std::uintptr_t address = 0;
  std::size_t size = 0;
  Role role = Role::plain;
  std::size_t begin = 0;
  std::size_t end = 0;

  // A container keeps some of these three in its own words. An unknown address is 0.
  std::size_t count = 0;
  std::uintptr_t items_begin = 0;
  std::uintptr_t items_end = 0;

  /// Set for letters and for packed flags, which have no objects of their own from `items_begin`
  /// on.
  std::size_t item_bits = 0;
};

/// Packs a state and notes the address of each object, outer ones first. The bytes are canonical,
/// except that an unordered container keeps its own order.
class MemoryMap {
 public:
  template <class T>
  [[gnu::cold, gnu::noinline]] void add(const T& value) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer in state is an object too
    const std::size_t index = open(std::addressof(value), sizeof value, role_of<T>());
    if constexpr (role_of<T>() == MappedObject::Role::container) {
      note_items(objects_[index], value);
    }
    note_bits(objects_[index], value);
    add_parts(value);
    objects_[index].end = bytes_.size();
  }

  // What a codec calls besides `add`.
  void add_prefix(std::integral auto prefix) { append(&prefix, sizeof prefix); }

  [[nodiscard]] const Bytes& bytes() const { return bytes_; }
  [[nodiscard]] const std::vector<MappedObject>& objects() const { return objects_; }

 private:
  using Storage = detail::Storage;

  template <class T>
  static constexpr bool is_any(auto... storages) {
    return ((detail::storage_of<T> == storages) || ...);
  }

  template <class T>
  static constexpr MappedObject::Role role_of() {
    if constexpr (is_any<T>(Storage::sequence, Storage::set, Storage::map, Storage::roster) ||
                  (!detail::HasCodec<T> &&
                   (detail::is_growing_list<T> || std::same_as<T, std::string>))) {
      return MappedObject::Role::container;
    } else if constexpr (is_any<T>(Storage::owner, Storage::variant) ||
                         (!detail::HasCodec<T> &&
                          (detail::is_optional<T> || detail::is_choice<T>))) {
      return MappedObject::Role::holder;
    } else {
      return MappedObject::Role::plain;
    }
  }

  /// Whether its codec writes values that it computes, which have no address of their own.
  template <class T>
  static constexpr bool is_packed_whole() {
    if constexpr (is_any<T>(Storage::sequence)) {
      return std::same_as<typename T::value_type, bool>;
    } else {
      return is_any<T>(Storage::converted, Storage::reference, Storage::bitset, Storage::opaque) ||
             std::same_as<T, std::string>;
    }
  }

  template <class T>
  static void note_items(MappedObject& object, const T& items) {
    object.count = items.size();
    if constexpr (std::is_pointer_v<decltype(items.end())> ||
                  requires { (items.end() - 0).operator->(); }) {
      object.items_begin = reinterpret_cast<std::uintptr_t>(std::to_address(items.begin()));
      object.items_end = reinterpret_cast<std::uintptr_t>(std::to_address(items.end()));
    }
  }

  template <class T>
  static void note_bits([[maybe_unused]] MappedObject& object, [[maybe_unused]] const T& value) {
    if constexpr (std::same_as<T, std::string>) {
      object.item_bits = 8;
    } else if constexpr (std::same_as<T, std::vector<bool>>) {
      object.item_bits = 1;  // standard libraries keep the pointer to them first
      std::memcpy(&object.items_begin, static_cast<const void*>(&value), sizeof object.items_begin);
    } else if constexpr (is_any<T>(Storage::bitset)) {
      object.item_bits = 1;
      object.items_begin = object.address;
    }
  }

  template <class T>
  void add_parts(const T& value) {
    if constexpr (is_packed_whole<T>()) {
      const Bytes packed = pack(value);
      append(packed.data(), packed.size());
    } else if constexpr (detail::HasCodec<T>) {
      detail::Codec<T>::write(*this, value);
    } else if constexpr (detail::is_optional<T>) {
      add_prefix(value.has_value());
      if (value) {
        add(*value);
      }
    } else if constexpr (detail::is_list<T>) {
      add_prefix(static_cast<std::uint32_t>(value.size()));
      for (const auto& item : value) {
        add(item);
      }
    } else if constexpr (detail::is_choice<T>) {
      add_prefix(static_cast<std::uint8_t>(value.index()));
      std::visit([this](const auto& held) { this->add(held); }, value);
    } else if constexpr (HasFields<T>) {
      value.fields([this](const auto&... members) { (this->add(members), ...); });
    } else {
      append(&value, sizeof value);
    }
  }

  std::size_t open(const void* address, std::size_t size, MappedObject::Role role);
  void append(const void* bytes, std::size_t size);

  Bytes bytes_;
  std::vector<MappedObject> objects_;
};

}  // namespace lockstep
