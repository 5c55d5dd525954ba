#pragma once

#include "recorder/messages.h"

namespace lockstep {

/// Checks a span whose checksum is valid for data that no run could have written. Throws
/// `DamageError` for a tick beyond the maximum run length, or a keyframe that does not fit its
/// layout or match its hashes.
void validate_span(const Span& span, const Header& header);

}  // namespace lockstep
