// Linked into a `hash-order` variant. libstdc++ leaves the growth of its hash tables to these two
// functions, which take the place of its own: tables get other bucket counts and rehash at other
// sizes, and each rehash reorders them. No table rehashes where the standard says that it must not.

#include <algorithm>
#include <cmath>
#include <unordered_map>

#ifndef __GLIBCXX__
#error "The hash-order variant needs libstdc++; name the other variants in lockstep_variants()"
#endif

namespace std::__detail {

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

/// Returns an even count, where the library has primes.
std::size_t _Prime_rehash_policy::_M_next_bkt(std::size_t wanted) const {
  const std::size_t buckets = wanted == 0 ? 1 : wanted + wanted % 2;
  _M_next_resize = static_cast<std::size_t>(static_cast<double>(buckets) * _M_max_load_factor);
  return buckets;
}

std::pair<bool, std::size_t> _Prime_rehash_policy::_M_need_rehash(std::size_t buckets,
                                                                  std::size_t items,
                                                                  std::size_t added) const {
  const auto needed =
      static_cast<std::size_t>(std::ceil(static_cast<double>(items + added) / _M_max_load_factor));
  if (needed <= buckets) {
    return {false, 0};
  }
  return {true, _M_next_bkt(std::max(needed, buckets + buckets / 3))};
}

// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

}  // namespace std::__detail
