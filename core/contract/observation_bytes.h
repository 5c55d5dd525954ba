#pragma once

// An observation as canonical bytes. Its `details` follow the listed fields, and take no bytes when
// there are none, so a game without them hashes as it did before they existed.

#include "core/contract/document.h"
#include "core/contract/observation.h"

namespace lockstep {

/// Packs at the front of `scratch`, as `pack_into` does.
Packed pack_observation(Bytes& scratch, const Observation& observation);
Bytes pack_observation(const Observation& observation);

/// Returns `listed`, a header's layout of the observation, with a field for the details.
Type with_details(Type listed);

/// Returns the layout of `bytes`, which is `listed` with or without details. Throws `Error` for
/// bytes that fit neither.
Type observation_layout(const Type& listed, ByteView bytes);

inline Value decode_observation(const Type& listed, ByteView bytes) {
  return decode(observation_layout(listed, bytes), bytes);
}

}  // namespace lockstep
