#include "core/contract/types/pointer_codecs.h"

#include <algorithm>

namespace lockstep::detail {

std::size_t index_of_class(const std::type_info& actual,
                           std::span<const std::type_info* const> listed, std::string (*base)()) {
  // Addresses differ only across shared libraries, and comparing names is slow.
  auto found = std::find(listed.begin(), listed.end(), &actual);
  if (found == listed.end()) {
    found = std::find_if(listed.begin(), listed.end(),
                         [&](const auto* each) { return *each == actual; });
  }
  if (found == listed.end()) {
    throw Error("the state holds an object whose class LOCKSTEP_SUBCLASSES(" + base() +
                ", ...) does not list; its mangled name is " + actual.name());
  }
  return static_cast<std::size_t>(found - listed.begin());
}

}  // namespace lockstep::detail
