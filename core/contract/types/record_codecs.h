#pragma once

// Stores classes, tuples, variants and adapted types.

#include "core/contract/types/adapter.h"
#include "core/contract/types/layouts.h"

namespace lockstep::detail {

/// A class is one record: the members of its bases, and then its own.
template <class T>
struct Codec<T, Storage::record> {
  using Parts = MemberParts<T>;

  static Type type() {
    Type record;
    add_fields<T>(record);
    return record.names.empty() ? empty_type() : record;
  }

  static void write(auto& out, const T& value) {
    bool is_empty = true;
    for_each_member(value, [&](std::string_view /*name*/, const auto& member) {
      is_empty = false;
      out.add(member);
    });
    if (is_empty) {
      out.add_prefix(false);
    }
  }

  static void read(const Value& value, const std::string& path, T& out, Links* links) {
    std::vector<NamedSlot> slots;
    for_each_member(out, [&]<class M>(std::string_view name, M& member) {
      slots.push_back({name, {&member, &read_erased<M>}});
    });
    if (slots.empty()) {
      return read_empty(value, path);
    }
    read_named_slots(value, path, required_names_of<T>(), HasAdaptedFields<T>, slots, links);
    if (links != nullptr) {
      add_objects(*links, value, out);
    }
  }

 private:
  template <class Class>
  static void add_fields(Type& record) {
    for_each_base<Class>([&]<class Base>() { add_fields<Base>(record); });
    [&]<class... Members, std::size_t... Index>(TypeList<Members...>,
                                                std::index_sequence<Index...>) {
      (add_member<Class, Index, Members>(record), ...);
    }(ListedTypes<Class>{}, std::make_index_sequence<Listed<Class>::names.size()>());
  }

  template <class Class, std::size_t Index, class M>
  static void add_member([[maybe_unused]] Type& record) {
    if constexpr (!is_skipped<Class>(Index)) {
      add_field(record, Listed<Class>::names[Index], describe<std::remove_const_t<M>>());
    }
  }

  /// A pointer to any of its bases may name the object.
  template <class Class>
  static void add_objects(Links& links, const Value& value, Class& object) {
    links.add_object(&type_key<Class>, value, &object);
    for_each_base<Class>([&]<class Base>() { add_objects(links, value, base_of<Base>(object)); });
  }
};

/// A pair is a record of `first` and `second`, and a longer tuple one of `0`, `1` and so on.
template <template <class...> class Tuple, class... Items>
struct Codec<Tuple<Items...>, Storage::tuple> {
  using Parts = TypeList<Items...>;

  static Type type() {
    return {TypeKind::record, names(), {describe<std::remove_const_t<Items>>()...}};
  }

  static void write(auto& out, const Tuple<Items...>& value) {
    std::apply([&](const auto&... items) { (out.add(items), ...); }, value);
  }

  static void read(const Value& value, const std::string& path, Tuple<Items...>& out,
                   Links* links) {
    const std::vector<std::string> all = names();
    auto name = all.begin();
    const auto slots = [&](Items&... items) {
      return std::vector<NamedSlot>{{*name++, {&items, &read_erased<Items>}}...};
    };
    read_named_slots(value, path, {}, true, std::apply(slots, out), links);
  }

 private:
  static std::vector<std::string> names() {
    if (sizeof...(Items) == 2) {
      return {"first", "second"};
    }
    std::vector<std::string> numbers;
    while (numbers.size() < sizeof...(Items)) {
      numbers.push_back(std::to_string(numbers.size()));
    }
    return numbers;
  }
};

/// An alternative without a `tag` is named for its class or enum, or else for its kind.
template <class... Alternatives>
struct Codec<std::variant<Alternatives...>, Storage::variant> {
  using Variant = std::variant<Alternatives...>;
  using Parts = TypeList<Alternatives..., Created<Alternatives>...>;

  static Type type() {
    return variant_type({name<Alternatives>()...}, {describe<Alternatives>()...});
  }

  static void write(auto& out, const Variant& value) {
    out.add_prefix(static_cast<std::uint8_t>(value.index()));
    std::visit([&](const auto& held) { out.add(held); }, value);
  }

  static void read(const Value& value, const std::string& path, Variant& out, Links* links) {
    read_chosen(read_alternative(value, path, type()), out, links);
  }

 private:
  template <class T>
  static std::string name() {
    if constexpr (HasTag<T>) {
      return std::string(T::tag);
    } else if constexpr (HasMembers<T> || std::is_enum_v<T> || std::is_empty_v<T>) {
      return type_name<T>();
    } else {
      return {};
    }
  }
};

template <class T>
struct Codec<T, Storage::empty> {
  using Parts = TypeList<>;

  static Type type() { return empty_type(); }
  static void write(auto& out, const T& /*value*/) { out.add_prefix(false); }
  static void read(const Value& value, const std::string& path, T& /*out*/, Links* /*links*/) {
    read_empty(value, path);
  }
};

template <>
struct Codec<OpaqueBytes, Storage::opaque> {
  using Parts = TypeList<>;

  static Type type() { return opaque_type(); }
  static void write(auto& out, const OpaqueBytes& value) { out.add_bytes(value.bytes); }
  static void read(const Value& value, const std::string& path, OpaqueBytes& out,
                   Links* /*links*/) {
    out.bytes = read_opaque(value, path);
  }
};

template <class T>
struct Codec<T, Storage::converted> {
  using Stored = StoredAs<T>;
  using Parts = TypeList<Noted<T, can_load<T> ? 0U : trait::no_load>, Copied<Stored>>;

  static Type type() { return describe<Stored>(); }

  template <class Out>
  static void write([[maybe_unused]] Out& out, [[maybe_unused]] const T& value) {
    // Saving can be slow, and only a packer has a use for opaque bytes.
    if constexpr (std::same_as<Out, Packer> || !std::same_as<Stored, OpaqueBytes>) {
      out.add(save_adapted(value));
    }
  }

  static void read(const Value& value, const std::string& path, T& out, Links* /*links*/) {
    Stored stored = read_copy<Stored>(value, path);
    try {
      load_adapted(out, std::move(stored));
    } catch (const Error& error) {
      throw FieldError(path, error.what());
    }
  }
};

}  // namespace lockstep::detail
