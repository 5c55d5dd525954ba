#include "core/contract/memory_map.h"

namespace lockstep {

std::size_t MemoryMap::open(const void* address, std::size_t size, MappedObject::Role role) {
  objects_.push_back({reinterpret_cast<std::uintptr_t>(address), size, role, bytes_.size()});
  return objects_.size() - 1;
}

void MemoryMap::append(const void* bytes, std::size_t size) {
  const auto* first = static_cast<const std::uint8_t*>(bytes);
  bytes_.insert(bytes_.end(), first, first + size);
}

}  // namespace lockstep
