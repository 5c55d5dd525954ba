#include "core/contract/type.h"

namespace lockstep::detail {

Type make_type(TypeKind kind, Names names, std::initializer_list<Type (*)()> children) {
  Type type{kind, {names.begin(), names.end()}};
  type.children.reserve(children.size());
  for (const auto child_type : children) {
    type.children.push_back(child_type());
  }
  return type;
}

}  // namespace lockstep::detail
