#pragma once

#include "recorder/messages.h"

namespace lockstep {

/// Throws `DamageError` for what no run could have written, though its checksum holds: a tick
/// beyond the longest run, or a keyframe that does not fit its layout or is not the state that was
/// hashed.
void validate_span(const Span& span, const Header& header);

}  // namespace lockstep
