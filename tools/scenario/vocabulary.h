#pragma once

#include <string_view>
#include <vector>

namespace lockstep {

/// The names that a game's observations can hold. A list that is empty admits any name.
struct Vocabulary {
  std::vector<std::string_view> events;
  std::vector<std::string_view> kinds;
  std::vector<std::string_view> modes;
  std::vector<std::string_view> counters;
};

/// A `Game` that is also one of these has the spelling of its scenarios' expectations checked.
class HasVocabulary {
 public:
  virtual ~HasVocabulary() = default;

  [[nodiscard]] virtual Vocabulary vocabulary() const = 0;
};

}  // namespace lockstep
