#pragma once

#include "core/city/composition.h"
#include "core/contract/tuning.h"

namespace lockstep {

/// Every tuning number of the city: the shared groups, and each director's. A member's name is the
/// first part of its keys, as in `drive.time_gap`.
struct CityTuning : AllDirectors::Tuning<SharedTuning> {};

// These are slow to compile, so codecs.cpp instantiates them for everybody.
extern template std::vector<TuningEntry> list_tuning(const CityTuning&);
extern template CityTuning resolve_tuning(const TuningOverrides&);

}  // namespace lockstep
