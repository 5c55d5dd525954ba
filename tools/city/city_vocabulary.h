#pragma once

#include "core/city/city_game.h"
#include "core/contract/vocabulary.h"

namespace lockstep {

/// The city, with the names that its expectations may use.
class CityWithVocabulary : public CityGame, public HasVocabulary {
 public:
  [[nodiscard]] Vocabulary vocabulary() const override;
  [[nodiscard]] std::vector<std::string> roles_in(const Document& setup) const override;
};

}  // namespace lockstep
