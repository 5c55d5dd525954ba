#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <string_view>

#include "core/base/fields.h"

namespace lockstep {

/// A sorted set of names, each held once.
class NameSet {
 public:
  void add(std::initializer_list<std::string_view> names) { add_all(names); }

  template <class Names>
  void add_all(const Names& names) {
    for (const std::string_view name : names) {
      names_.emplace(name);
    }
  }

  /// Adds every enumerator of each of `Enums`.
  template <NamedEnum... Enums>
  void add_enums() {
    (add_all(names_of<Enums>), ...);
  }

  [[nodiscard]] const std::set<std::string>& all() const { return names_; }

 private:
  std::set<std::string> names_;
};

/// Every name that can appear in an observation. Each director adds its own. A scenario's
/// expectations are spell-checked against them, so none can forbid a name that is missing here.
struct ObservedNames {
  NameSet events;
  NameSet details;  ///< of events, including the reasons for refusing a command
  NameSet kinds;
  NameSet classes;
  NameSet roles;
  NameSet modes;
  NameSet counters;
};

}  // namespace lockstep
