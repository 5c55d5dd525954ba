#pragma once

#include <string>
#include <string_view>

namespace lockstep::detail {

/// Picks the type's name out of the signature of `type_name`.
std::string name_in_signature(std::string_view signature);

/// Returns a type's name without its namespaces and template arguments. For a class or an enum it
/// is the same with g++ and clang.
template <class T>
std::string type_name() {
  return name_in_signature(__PRETTY_FUNCTION__);
}

}  // namespace lockstep::detail
