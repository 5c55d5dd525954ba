#pragma once

// Comes first in each source of a `sort-ties` variant. It replaces the sorts, selections and heaps
// that the standard leaves free to order ties, with valid ones that put ties in reverse. A game
// whose orders are total cannot tell.

#pragma GCC system_header

// A constraint makes these win over the library's own. They are declared before those, so that
// std::ranges::sort and std::priority_queue call them too.
namespace std {
// clang-format off
template <class It> requires true constexpr void sort(It, It);
template <class It, class Less> requires true constexpr void sort(It, It, Less);
template <class It> requires true constexpr void nth_element(It, It, It);
template <class It, class Less> requires true constexpr void nth_element(It, It, It, Less);
template <class It> requires true constexpr void partial_sort(It, It, It);
template <class It, class Less> requires true constexpr void partial_sort(It, It, It, Less);
template <class It> requires true constexpr void push_heap(It, It);
template <class It, class Less> requires true constexpr void push_heap(It, It, Less);
template <class It> requires true constexpr void make_heap(It, It);
template <class It, class Less> requires true constexpr void make_heap(It, It, Less);
// clang-format on
}  // namespace std

#include <algorithm>
#include <functional>

namespace std {

template <class It, class Less>
requires true constexpr void sort(It first, It last, Less less) {
  if (std::is_constant_evaluated()) {
    std::make_heap(first, last, less);
    std::sort_heap(first, last, less);
  } else {
    std::reverse(first, last);
    // A comparison that takes references to non-const suits `sort`, and not `stable_sort`.
    std::stable_sort(first, last, [&]<class A, class B>(const A& a, const B& b) -> bool {
      return less(const_cast<A&>(a), const_cast<B&>(b));
    });
  }
}

template <class It, class Less>
requires true constexpr void nth_element(It first, It /*nth*/, It last, Less less) {
  std::sort(first, last, less);
}

template <class It, class Less>
requires true constexpr void partial_sort(It first, It /*middle*/, It last, Less less) {
  std::sort(first, last, less);
}

/// The new item rises past its equals, where libraries stop below them.
template <class It, class Less>
requires true constexpr void push_heap(It first, It last, Less less) {
  for (auto at = last - first - 1; at > 0 && !less(*(first + at), *(first + (at - 1) / 2));
       at = (at - 1) / 2) {
    std::iter_swap(first + at, first + (at - 1) / 2);
  }
}

template <class It>
requires true constexpr void sort(It first, It last) { std::sort(first, last, std::less<>()); }

template <class It>
requires true constexpr void nth_element(It first, It /*nth*/, It last) { std::sort(first, last); }

template <class It>
requires true constexpr void partial_sort(It first, It /*middle*/, It last) {
  std::sort(first, last);
}

template <class It>
requires true constexpr void push_heap(It first, It last) {
  std::push_heap(first, last, std::less<>());
}

template <class It, class Less>
requires true constexpr void make_heap(It first, It last, Less less) {
  std::reverse(first, last);
  for (It end = first; end != last;) {
    std::push_heap(first, ++end, less);
  }
}

template <class It>
requires true constexpr void make_heap(It first, It last) {
  std::make_heap(first, last, std::less<>());
}

}  // namespace std
