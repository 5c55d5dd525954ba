#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/contract/document.h"

namespace lockstep {

/// The names that a game's observations can hold. A list that is empty admits any name.
struct Vocabulary {
  std::vector<std::string_view> events;
  std::vector<std::string_view> kinds;
  std::vector<std::string_view> modes;
  std::vector<std::string_view> counters;
  std::vector<std::string_view> classes{};
  std::vector<std::string_view> roles{};
  std::vector<std::string_view> details{};  ///< of events
};

/// A `Game` that also derives from this gets the names in its scenarios' expectations
/// spell-checked.
class HasVocabulary {
 public:
  virtual ~HasVocabulary() = default;

  [[nodiscard]] virtual Vocabulary vocabulary() const = 0;

  /// Returns the roles that a scenario's setup defines, in addition to the vocabulary's.
  [[nodiscard]] virtual std::vector<std::string> roles_in(const Document& /*setup*/) const {
    return {};
  }
};

}  // namespace lockstep
