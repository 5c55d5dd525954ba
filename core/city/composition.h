#pragma once

// Derives the city's setup, tuning and command types from the list of directors.

#include <tuple>
#include <variant>

#include "core/city/directors.h"
#include "core/city/stored_order.h"

namespace lockstep {
namespace detail {

template <std::size_t... Counts>
constexpr auto concatenated(const std::array<std::string_view, Counts>&... lists) {
  std::array<std::string_view, (Counts + ...)> all;
  auto next = all.begin();
  ((next = std::copy(lists.begin(), lists.end(), next)), ...);
  return all;
}

template <std::size_t Count>
constexpr bool are_unique(const std::array<std::string_view, Count>& names) {
  for (std::size_t index = 0; index < Count; ++index) {
    if (stored_order::rank(names[index], names) != index) {
      return false;
    }
  }
  return true;
}

/// A struct with the fields of all its `Parts`, which it lists in the stored `Order`.
template <const auto& Order, class... Parts>
struct JoinedFields : Parts... {
  static constexpr auto declared_names = concatenated(Parts::field_names...);
  static_assert(are_unique(declared_names), "two directors declare the same key");
  static constexpr auto indices = stored_order::sorted(declared_names, Order);
  static constexpr auto field_names = [] {
    auto names = declared_names;
    std::ranges::transform(indices, names.begin(),
                           [](std::size_t at) { return declared_names[at]; });
    return names;
  }();

  template <class Visit = Tie>
  constexpr decltype(auto) fields(Visit&& visit = {}) {
    return visit_in_order(visit, std::tuple_cat(Parts::fields()...), sequence());
  }
  template <class Visit = Tie>
  constexpr decltype(auto) fields(Visit&& visit = {}) const {
    return visit_in_order(visit, std::tuple_cat(Parts::fields()...), sequence());
  }

 private:
  static constexpr auto sequence() { return std::make_index_sequence<indices.size()>(); }

  template <class Visit, class Tuple, std::size_t... Index>
  static constexpr decltype(auto) visit_in_order(Visit& visit, const Tuple& members,
                                                 std::index_sequence<Index...> /*all*/) {
    return visit(std::get<indices[Index]>(members)...);
  }
};

/// A variant of the commands in some `TypeList`s, in the stored order.
template <class... Lists>
struct JoinedCommands;

template <class... First, class... Second, class... Rest>
struct JoinedCommands<TypeList<First...>, TypeList<Second...>, Rest...>
    : JoinedCommands<TypeList<First..., Second...>, Rest...> {};

template <class... Commands>
struct JoinedCommands<TypeList<Commands...>> {
  static constexpr std::array<std::string_view, sizeof...(Commands)> tags{Commands::tag...};
  static_assert(are_unique(tags), "two commands have the same tag");
  static constexpr auto indices = stored_order::sorted(tags, stored_order::commands);

  template <std::size_t... Index>
  static auto variant_of(std::index_sequence<Index...>)
      -> std::variant<std::tuple_element_t<indices[Index], std::tuple<Commands...>>...>;
  using Variant = decltype(variant_of(std::index_sequence_for<Commands...>()));
};

template <class T, class... Types>
constexpr bool is_in(TypeList<Types...> /*list*/) {
  return (std::same_as<T, Types> || ...);
}

template <class List>
struct Composition;

/// The types that derive from a list of directors. `Own` is the city's own part of each.
template <IsDirector... Each>
struct Composition<TypeList<Each...>> {
  static constexpr std::array<std::string_view, sizeof...(Each)> names{Each::system_name...};
  static_assert(are_unique(names), "two directors have the same name");

  template <class Own>
  using Setup = JoinedFields<stored_order::setup_keys, Own, typename Each::Setup...>;
  template <class Own>
  using Tuning = JoinedFields<stored_order::tuning_groups, Own, typename Each::Tuning...>;
  template <class Own>
  using Command = typename JoinedCommands<Own, typename Each::Commands...>::Variant;

  /// The directors of a run. Each is empty only until it is constructed.
  using Storage = std::tuple<std::optional<Each>...>;

  template <class T>
  static constexpr std::size_t owner_index() {
    constexpr std::array owns{is_in<T>(typename Each::Commands{})...};
    return static_cast<std::size_t>(std::ranges::find(owns, true) - owns.begin());
  }

  /// The director that executes a command of type `T`, or `void` for the city's own.
  template <class T>
  using OwnerOf = std::tuple_element_t<owner_index<T>(), std::tuple<Each..., void>>;

  /// Calls `visit.operator()<Director>()` for each, in order.
  static void for_each_type(auto&& visit) { (visit.template operator()<Each>(), ...); }
};

}  // namespace detail

using AllDirectors = detail::Composition<Directors>;

}  // namespace lockstep
