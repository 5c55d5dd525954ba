// Linked into a `sort-ties` variant, in place of qsort: it reverses the items first, so that ties
// come out in another order.

#include <algorithm>
#include <cstddef>

using Comparison = int (*)(const void*, const void*);

// NOLINTBEGIN(readability-identifier-naming): the linker's --wrap gives these names
extern "C" void __real_qsort(void* items, std::size_t count, std::size_t size, Comparison compare);

extern "C" [[gnu::visibility("hidden")]] void __wrap_qsort(void* items, std::size_t count,
                                                           std::size_t size, Comparison compare) {
  auto* bytes = static_cast<char*>(items);
  for (std::size_t index = 0; index < count / 2; ++index) {
    std::swap_ranges(bytes + index * size, bytes + (index + 1) * size,
                     bytes + (count - 1 - index) * size);
  }
  __real_qsort(items, count, size, compare);
}
// NOLINTEND(readability-identifier-naming)
