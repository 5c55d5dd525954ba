#pragma once

// Sorts the types that state may hold by how they are stored. Containers are recognised by their
// members, so no standard header is needed here, and those of other libraries work too.

#include <concepts>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/fields.h"
#include "core/base/inline_vector.h"
#include "core/base/name.h"
#include "core/base/type_list.h"
#include "core/contract/types/access.h"

/// Says how to store a type that cannot list its own members; see adapter.h. It is outside our
/// namespace so that, in a specialisation, our names do not hide the game's.
template <class T>
struct LockstepAdapter {};

namespace lockstep {

struct OpaqueBytes;

namespace detail {

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T>
inline constexpr bool is_growing_list = false;
template <class T>
inline constexpr bool is_growing_list<std::vector<T>> = !std::same_as<T, bool>;
template <class T, std::size_t Capacity>
inline constexpr bool is_growing_list<InlineVector<T, Capacity>> = true;

template <class T>
inline constexpr bool is_array = false;
template <class T, std::size_t Size>
inline constexpr bool is_array<std::array<T, Size>> = true;

template <class T>
inline constexpr bool is_list = is_growing_list<T> || is_array<T>;

template <class T>
inline constexpr bool is_variant = false;
template <class... Alternatives>
inline constexpr bool is_variant<std::variant<Alternatives...>> = true;

template <class T>
concept HasTag = requires {
  std::string_view(T::tag);
};

/// A variant whose alternatives all declare `static constexpr std::string_view tag`.
template <class T>
inline constexpr bool is_choice = false;
template <class... Alternatives>
inline constexpr bool is_choice<std::variant<Alternatives...>> = (HasTag<Alternatives> && ...);

template <class T>
inline constexpr bool is_tuple = false;
template <class... Items>
inline constexpr bool is_tuple<std::tuple<Items...>> = sizeof...(Items) > 0;
template <class First, class Second>
inline constexpr bool is_tuple<std::pair<First, Second>> = true;

template <class T>
concept IsScalar = (std::is_arithmetic_v<T> && sizeof(T) <= sizeof(double)) || std::is_enum_v<T> ||
                   std::same_as<T, Name> || std::same_as<T, std::string>;

template <class T>
concept IsContainer = requires(T& items, const T& view) {
  typename T::value_type;
  view.begin() != view.end();
  view.size();
  items.clear();
};

template <class Base>
concept HasSubclasses = requires {
  lockstep_subclasses(TypeList<Base>{});
};

/// Whether `T` lists a member called `id`.
template <class T>
constexpr bool has_id();

template <class T>
using PointeeOfItems = std::remove_const_t<typename T::value_type::element_type>;

/// A sequence of owning pointers to subclasses that have an id.
template <class T>
concept IsRoster = HasSubclasses<PointeeOfItems<T>> && has_id<PointeeOfItems<T>>() &&
    requires(T items) {
  items.emplace_back().get();
};

/// `basic` is what type.h, pack.h and from_value.h walk themselves. The others have a `Codec`.
enum class Storage {
  basic,
  converted,
  record,
  tuple,
  variant,
  opaque,
  empty,
  c_array,
  sequence,
  bitset,
  queue,
  set,
  map,
  roster,
  owner,
  reference,
  unsupported,
};

template <class T>
constexpr Storage library_storage_of() {
  if constexpr (IsContainer<T> && requires { typename T::mapped_type; }) {
    return Storage::map;
  } else if constexpr (IsContainer<T> && requires { typename T::key_type; }) {
    return Storage::set;
  } else if constexpr (IsContainer<T> &&
                       requires(T items) { items.push_back(std::move(*items.begin())); }) {
    return Storage::sequence;
  } else if constexpr (requires(T bits) { bits.flip().set(bits.size(), bits.test(0)); }) {
    return Storage::bitset;
  } else if constexpr (requires { typename T::value_compare; }) {
    return Storage::unsupported;  // a priority queue: each library arranges its heap in its own way
  } else if constexpr (requires(T queue) {
                         typename T::container_type;
                         queue.pop();
                       }) {
    return Storage::queue;
  } else if constexpr (requires(T pointer) {
                         typename T::element_type;
                         pointer.lock().get();
                       }) {
    return Storage::reference;
  } else if constexpr (requires(T pointer) {
                         typename T::element_type;
                         *pointer;
                         pointer.get();
                       }) {
    return requires { sizeof(typename T::element_type); }
    ? Storage::owner : Storage::unsupported;
  } else {
    return std::is_empty_v<T> ? Storage::empty : Storage::unsupported;
  }
}

template <class T>
constexpr Storage classify() {
  if constexpr (requires { LockstepAdapter<T>::conversion; }) {
    return Storage::converted;
  } else if constexpr (IsRoster<T>) {
    return Storage::roster;
  } else if constexpr (IsScalar<T> || is_optional<T> || is_list<T> || is_choice<T>) {
    return Storage::basic;
  } else if constexpr (IsDeclaredClass<T> || requires { LockstepAdapter<T>::names; }) {
    return Storage::record;
  } else if constexpr (HasFields<T>) {
    return SkipsMembers<T> ? Storage::record : Storage::basic;
  } else if constexpr (is_tuple<T>) {
    return Storage::tuple;
  } else if constexpr (is_variant<T>) {
    return Storage::variant;
  } else if constexpr (std::same_as<T, OpaqueBytes>) {
    return Storage::opaque;
  } else if constexpr (std::is_bounded_array_v<T>) {
    return Storage::c_array;
  } else if constexpr (std::is_pointer_v<T>) {
    return Storage::reference;
  } else {
    return library_storage_of<T>();
  }
}

template <class T>
inline constexpr Storage storage_of = classify<T>();

template <class T>
concept HasCodec = (storage_of<T> != Storage::basic);

/// Maps one kind of storage onto the kinds of `Type`. Each specialisation has:
///
///     using Parts = TypeList<...>;  // the types that it holds; see support.h
///     static Type type();
///     static void write(auto& out, const T& value);  // `out` is a Packer, or looks like one
///     static void read(const Value& value, const std::string& path, T& out, Links* links);
template <class T, Storage = storage_of<T>>
struct Codec;

}  // namespace detail
}  // namespace lockstep
