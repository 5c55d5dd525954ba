#pragma once

// Stores sequences, C arrays, bitsets and queues, all as lists.

#include "core/contract/types/layouts.h"

namespace lockstep::detail {

template <class Item>
Type list_type() {
  return make_type(TypeKind::list, {}, {&describe<Item>});
}

template <class T>
struct Codec<T, Storage::sequence> {
  using Item = typename T::value_type;
  using Parts = TypeList<Item, Created<Item>>;

  static Type type() { return list_type<Item>(); }

  [[gnu::noinline]] static void write(auto& out, const T& items) {
    out.add_prefix(static_cast<std::uint32_t>(items.size()));
    for (const Item& item : items) {
      out.add(item);
    }
  }

  static void read(const Value& value, const std::string& path, T& out, Links* links) {
    if constexpr (std::same_as<Item, bool>) {
      out.clear();
      for (const Value& item : read_list(value, path, 0, out.max_size())) {
        out.push_back(read_bool(item, item_path(path, out.size())));
      }
    } else {
      read_items(value, path, out, links);
    }
  }
};

template <class Item, std::size_t Size>
struct Codec<Item[Size], Storage::c_array> {
  using Parts = TypeList<Item>;

  static Type type() { return list_type<Item>(); }

  static void write(auto& out, const Item (&items)[Size]) {
    out.add_prefix(static_cast<std::uint32_t>(Size));
    for (const Item& item : items) {
      out.add(item);
    }
  }

  static void read(const Value& value, const std::string& path, Item (&out)[Size], Links* links) {
    const Value::List& items = read_list(value, path, Size, Size);
    for (std::size_t index = 0; index < Size; ++index) {
      read_field(items[index], item_path(path, index), out[index], links);
    }
  }
};

/// A list of bools, so that a diff names the bit.
template <class T>
struct Codec<T, Storage::bitset> {
  using Parts = TypeList<>;

  static Type type() { return list_type<bool>(); }

  static void write(auto& out, const T& bits) {
    out.add_prefix(static_cast<std::uint32_t>(bits.size()));
    for (std::size_t index = 0; index < bits.size(); ++index) {
      out.add(static_cast<bool>(bits[index]));
    }
  }

  static void read(const Value& value, const std::string& path, T& out, Links* /*links*/) {
    const Value::List& items = read_list(value, path, out.size(), out.size());
    for (std::size_t index = 0; index < items.size(); ++index) {
      out.set(index, read_bool(items[index], item_path(path, index)));
    }
  }
};

/// A queue or a stack is the container within it.
template <class T>
struct Codec<T, Storage::queue> {
  using Parts = TypeList<typename T::container_type>;

  static Type type() { return describe<typename T::container_type>(); }
  static void write(auto& out, const T& queue) { out.add(queue.*Opened::container()); }
  static void read(const Value& value, const std::string& path, T& out, Links* links) {
    read_field(value, path, out.*Opened::container(), links);
  }

 private:
  /// The standard names that member, and makes it protected.
  struct Opened : T {
    static constexpr auto container() { return &Opened::c; }
  };
};

}  // namespace lockstep::detail
