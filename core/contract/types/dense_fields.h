#pragma once

// Finds the fields of a struct whose canonical bytes are the bytes that they have in memory.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "core/contract/type.h"

namespace lockstep::detail {

template <class T>
inline constexpr bool is_plain = !HasCodec<T> && IsScalar<T> && !std::same_as<T, std::string>;

/// Returns whether a type is a number or a name, or a struct of such with no padding.
template <class T>
constexpr bool is_dense() {
  if constexpr (HasFields<T> && !HasCodec<T> && std::is_trivially_copyable_v<T>) {
    return []<class... Each>(TypeList<Each...> /*fields*/) {
      return (is_dense<Each>() && ...) && (sizeof(Each) + ... + 0) == sizeof(T);
    }(FieldTypes<T>{});
  } else {
    return is_plain<T>;
  }
}

/// A run is dense fields with no padding between them, if they are declared in the order of the
/// field list. This has the bytes of the run for each field that begins one, and 0 for the others.
template <class... Member>
inline constexpr auto run_sizes = [] {
  constexpr std::size_t count = sizeof...(Member);
  const std::array<std::size_t, count> sizes{sizeof(Member)...};
  const std::array<std::size_t, count> alignments{alignof(Member)...};
  const std::array<bool, count> dense{is_dense<Member>()...};
  std::array<std::size_t, count> runs{};
  for (std::size_t index = 0, first = 0, offset = 0; index < count; ++index) {
    const std::size_t padding =
        (alignments[index] - offset % alignments[index]) % alignments[index];
    first = index > 0 && dense[index - 1] && dense[index] && padding == 0 ? first : index;
    runs[first] += sizes[index];
    offset += padding + sizes[index];
  }
  return runs;
}();

template <class... Member>
bool lie_in_runs(const Member&... members);

template <class T>
bool lies_in_one_run(const T& value) {
  if constexpr (is_dense<T>() && !is_plain<T>) {
    return value.fields([](const auto&... members) { return lie_in_runs(members...); });
  } else {
    return true;
  }
}

/// Returns whether the fields really lie as `run_sizes` takes them to. A field list may be in
/// another order than the members.
template <class... Member>
bool lie_in_runs(const Member&... members) {
  return [&]<std::size_t... Index>(std::index_sequence<Index...> /*indices*/) {
    [[maybe_unused]] const void* end = nullptr;
    bool all = true;
    ((all &= run_sizes<Member...>[Index] > 0 || __builtin_addressof(members) == end,
      all &= lies_in_one_run(members), end = __builtin_addressof(members) + 1),
     ...);
    return all;
  }
  (std::index_sequence_for<Member...>{});
}

/// Notes whether any of many floats is NaN, with no floating-point comparison, which is slow. Less
/// its sign, a NaN's bits exceed those of infinity, so adding the rest carries into the sign.
class NanCheck {
 public:
  /// The value is dense.
  template <class T>
  void add(const T& value) {
    if constexpr (std::same_as<T, float>) {
      signs_ |= (std::bit_cast<std::uint32_t>(value) & 0x7FFF'FFFFU) + 0x007F'FFFFU;
    } else if constexpr (std::floating_point<T>) {
      signs_ |= std::uint64_t{value != value} << 63U;  // NOLINT(misc-redundant-expression)
    } else if constexpr (!is_plain<T>) {
      if constexpr (std::same_as<FieldTypes<T>, TypeList<float, float>>) {
        signs_ |= (std::bit_cast<std::uint64_t>(value) & ~sign_bits) + 0x007F'FFFF'007F'FFFFU;
      } else {
        value.fields([this](const auto&... members) { (this->add(members), ...); });
      }
    }
  }

  [[nodiscard]] bool found() const { return (signs_ & sign_bits) != 0; }

 private:
  static constexpr std::uint64_t sign_bits = 0x8000'0000'8000'0000U;

  std::uint64_t signs_ = 0;
};

}  // namespace lockstep::detail
