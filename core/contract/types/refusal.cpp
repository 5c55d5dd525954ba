#include "core/contract/types/refusal.h"

namespace lockstep::detail {

std::string describe_obstacle(unsigned traits, const std::string& type, const std::string& owner,
                              std::string_view member) {
  const auto has = [traits](unsigned one) { return (traits & one) != 0; };
  const std::string why = has(trait::constant)     ? "a const " + type + " cannot be assigned"
                          : has(trait::no_default) ? type + " has no default constructor"
                          : has(trait::no_load) ? "the adapter of " + type + " has no load function"
                          : has(trait::shared)  ? "a shared " + type + " may have several owners"
                          : has(trait::custom_deleter)
                              ? "the pointer to " + type + " has a deleter of its own"
                              : "a pointer in a key, a set or an adapter cannot be linked";
  return owner.empty() ? why : why + " (in " + owner + "::" + std::string(member) + ")";
}

}  // namespace lockstep::detail
