#pragma once

// The run-time switch of tools/dev/mutate, which includes it in a copy of the sources.
// LOCKSTEP_FAULT is the number of the fault to turn on. LOCKSTEP_FAULT_MARKS names a file with a
// byte for each fault, which is set where the fault would have made a difference to its own line.
// LOCKSTEP_FAULT_SPANS keeps the fault to some systems: its bit N is the work after a tick's
// profile mark N, and bit 63 is the start. With LOCKSTEP_FAULT_NAMES, each mark prints its name.

#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <type_traits>

namespace fault_switch {

enum class Mark : std::uint8_t { unreached, reached };

inline constexpr std::size_t max_faults = 65536;
inline std::array<Mark, max_faults> unread_marks{};
inline Mark* marks = unread_marks.data();

// NOLINTBEGIN(concurrency-mt-unsafe): it runs before `main`
inline const std::int64_t active = [] {
  if (const char* file = std::getenv("LOCKSTEP_FAULT_MARKS")) {
    marks = static_cast<Mark*>(
        mmap(nullptr, max_faults, PROT_WRITE, MAP_SHARED, open(file, O_RDWR | O_CLOEXEC), 0));
  }
  const char* number = std::getenv("LOCKSTEP_FAULT");
  return number != nullptr ? std::strtoll(number, nullptr, 10) : 0;
}();
inline const char* const spans_text = std::getenv("LOCKSTEP_FAULT_SPANS");
inline const std::uint64_t spans =
    spans_text != nullptr ? std::strtoull(spans_text, nullptr, 10) : 0;
inline const bool prints_marks = std::getenv("LOCKSTEP_FAULT_NAMES") != nullptr;
// NOLINTEND(concurrency-mt-unsafe)

inline constexpr unsigned outside_ticks = 63;
inline thread_local unsigned span = outside_ticks;

inline void at_mark(std::string_view system) {
  span = system == "read" ? 0 : span + 1;
  if (prints_marks && span < outside_ticks) {
    std::fprintf(stderr, "mark %.*s\n", static_cast<int>(system.size()), system.data());
  }
}

constexpr bool is_on(int fault) {
  if (std::is_constant_evaluated()) {
    return false;
  }
  marks[fault] = Mark::reached;
  return fault == active && (spans == 0 || (spans >> std::min(span, outside_ticks) & 1U) != 0);
}

}  // namespace fault_switch

// A planted condition may be of four lanes, a `Mask4`.
namespace lockstep {

template <class Mask>
concept IsMask = requires(Mask mask) {
  mask.bits();
};

template <IsMask Mask>
Mask operator&&(Mask mask, bool other) {
  return other ? mask : mask && !mask;
}

template <IsMask Mask>
Mask operator||(Mask mask, bool other) {
  return other ? mask || !mask : mask;
}

template <IsMask Mask>
Mask operator!=(Mask mask, bool other) {
  return other ? !mask : mask;
}

}  // namespace lockstep
