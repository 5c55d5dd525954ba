#pragma once

#include <array>
#include <tuple>

#include "core/base/fields.h"
#include "core/base/ids.h"

namespace lockstep {

/// A lookup table from an enum to specs. It is copied from a tuning struct that has one field for
/// each enumerator, with the same name.
template <NamedEnum Key, class Spec>
class SpecTable {
 public:
  template <HasFields Specs>
  explicit SpecTable(const Specs& specs)
      : specs_(std::apply(
            [](const auto&... each) { return std::array<Spec, sizeof...(each)>{each...}; },
            specs.fields())) {
    static_assert(Specs::field_names == names_of<Key>, "one field an enumerator, in order");
  }

  const Spec& operator[](Key key) const { return specs_[index_of(key)]; }

 private:
  std::array<Spec, names_of<Key>.size()> specs_;
};

}  // namespace lockstep
