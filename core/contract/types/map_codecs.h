#pragma once

// Stores sets and maps as lists, in an order that depends only on what they hold.

#include <algorithm>

#include "core/contract/types/layouts.h"
#include "core/contract/types/pointer_codecs.h"

namespace lockstep::detail {

template <class T>
concept HasUniqueKeys = requires(T items, typename T::value_type item) {
  items.insert(std::move(item)).second;
};

/// Keys whose `<` is the same everywhere.
template <class Key>
concept IsPlainKey = (std::integral<Key> && !std::same_as<Key, char>) ||
                     (std::is_enum_v<Key> && !std::same_as<std::underlying_type_t<Key>, char>) ||
                     std::same_as<Key, std::string>;

/// Whether a container's own order is free of hashes and addresses.
template <class T>
concept HasStableOrder = storage_of<typename T::key_type>
!= Storage::owner && (traits_of<typename T::key_type> & trait::has_pointer) == 0 && requires {
  typename T::key_compare;
};

/// Room in a packer's own buffer for sorting a container's items, so that packing allocates nothing
/// once the buffer has grown. The items are written after the table, and moved over it at the end.
class SortTable {
 public:
  struct Extent {
    std::size_t offset;
    std::size_t size;
  };
  union Entry {
    const void* item;
    Extent bytes;  ///< of an item that is written
  };

  SortTable(Packer& out, std::size_t count);

  /// Valid until the packer writes again.
  [[nodiscard]] std::span<Entry> entries() const;

  /// Removes the table. The items stay in the order in which they were written.
  void close();

  /// Removes the table, and sorts the items by their `bytes`.
  void close_by_bytes();

 private:
  Packer& out_;
  std::size_t start_;
  std::size_t count_;
  std::size_t room_;  ///< bytes
};

/// Writes the items of a set or a map: in its own order if that is stable, else by rising key if
/// the keys are plain and unique, and else by their bytes.
template <class Out, class T, class KeyOf, class Write>
[[gnu::noinline]] void write_in_order(Out& out, const T& items, [[maybe_unused]] KeyOf key_of,
                                      Write write) {
  out.add_prefix(static_cast<std::uint32_t>(items.size()));
  if constexpr (HasStableOrder<T> || !std::same_as<Out, Packer>) {
    for (const auto& item : items) {
      write(item);
    }
  } else if constexpr (IsPlainKey<typename T::key_type> && HasUniqueKeys<T>) {
    const auto item_of = [](const SortTable::Entry& entry) -> const typename T::value_type& {
      return *static_cast<const typename T::value_type*>(entry.item);
    };
    SortTable table(out, items.size());
    const std::span<SortTable::Entry> entries = table.entries();
    std::transform(items.begin(), items.end(), entries.begin(),
                   [](const auto& item) { return SortTable::Entry{&item}; });
    std::sort(entries.begin(), entries.end(), [&](const auto& a, const auto& b) {
      return key_of(item_of(a)) < key_of(item_of(b));
    });
    for (std::size_t index = 0; index < entries.size(); ++index) {
      write(item_of(table.entries()[index]));
    }
    table.close();
  } else {
    SortTable table(out, items.size());
    std::size_t index = 0;
    for (const auto& item : items) {
      const std::size_t offset = out.size();
      write(item);
      table.entries()[index++].bytes = {offset, out.size() - offset};
    }
    table.close_by_bytes();
  }
}

inline void require_new_key(bool is_new, const std::string& path) {
  if (!is_new) {
    throw FieldError(path, "this key is given twice");
  }
}

template <class T>
struct Codec<T, Storage::set> {
  using Key = typename T::key_type;
  using Parts = TypeList<Copied<Key>>;

  static Type type() { return make_type(TypeKind::list, {}, {&describe<Key>}); }

  static void write(auto& out, const T& keys) {
    write_in_order(out, keys, std::identity(), [&](const Key& key) { out.add(key); });
  }

  static void read(const Value& value, const std::string& path, T& out, Links* /*links*/) {
    out.clear();
    for (const Value& item : read_list(value, path, 0, out.max_size())) {
      const std::size_t index = out.size();
      out.emplace_hint(out.end(), read_copy<Key>(item, item_path(path, index)));
      require_new_key(out.size() > index, item_path(path, index));
    }
  }
};

template <class T>
struct Codec<T, Storage::map> {
  using Key = typename T::key_type;
  using Mapped = typename T::mapped_type;
  using Parts = TypeList<Copied<Key>, Mapped, Created<Mapped>>;

  static Type type() {
    return {TypeKind::list, {}, {entry_type(describe<Key>(), describe<Mapped>())}};
  }

  static void write(auto& out, const T& entries) {
    write_in_order(
        out, entries, [](const auto& entry) -> const Key& { return entry.first; },
        [&](const auto& entry) {
          out.add(entry.first);
          out.add(entry.second);
        });
  }

  /// Adds all keys before it reads a value, since a flat map moves its values as it grows.
  static void read(const Value& value, const std::string& path, T& out, Links* links) {
    const std::vector<GivenEntry> entries = read_entries(value, path, describe<Mapped>());
    std::vector<Mapped*> added;
    out.clear();
    for (const GivenEntry& entry : entries) {
      added.push_back(&add(out, read_copy<Key>(entry.key, entry.path)));
      require_new_key(out.size() == added.size(), entry.path);
    }
    for (std::size_t index = 0; index < entries.size(); ++index) {
      const GivenEntry& entry = entries[index];
      if constexpr (HasUniqueKeys<T> && storage_of<Key> != Storage::owner) {
        added[index] = &out.find(read_copy<Key>(entry.key, entry.path))->second;
      }
      read_field(entry.value, entry.path, *added[index], links);
    }
  }

 private:
  static Mapped& add(T& entries, Key key) {
    return create<Mapped>([&](auto&&... made) {
             return entries.emplace_hint(entries.end(), std::piecewise_construct,
                                         std::forward_as_tuple(std::move(key)),
                                         std::forward_as_tuple(std::move(made)...));
           })
        ->second;
  }
};

/// A list of pointers to subclasses that have an id is stored like a map by that id, so that a
/// diff pairs its items.
template <class T>
struct Codec<T, Storage::roster> {
  using Item = typename T::value_type;
  using Id = IdType<std::remove_const_t<typename Item::element_type>>;
  using Parts = TypeList<Item>;

  static Type type() {
    return {TypeKind::list, {}, {entry_type(describe<Id>(), describe<Item>())}};
  }

  [[gnu::noinline]] static void write(auto& out, const T& items) {
    out.add_prefix(static_cast<std::uint32_t>(items.size()));
    for (const Item& item : items) {
      out.add(item != nullptr ? id_member(*item) : Id{});
      out.add(item);
    }
  }

  static void read(const Value& value, const std::string& path, T& out, Links* links) {
    out.clear();
    for (const GivenEntry& entry : read_entries(value, path, describe<Item>())) {
      read_field(entry.value, entry.path, out.emplace_back(), links);
    }
  }
};

}  // namespace lockstep::detail
