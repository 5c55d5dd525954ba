#pragma once

// Converts a recording's structs to and from Cap'n Proto messages.

#include <optional>
#include <variant>
#include <vector>

#include "recorder/recording.h"

namespace lockstep {

/// Consecutive ticks, of which only the last may have a keyframe or a mark.
using Span = std::vector<TickRecord>;

inline constexpr std::size_t max_ticks_in_span = 65536;

struct End {
  Tick last_tick = 0;
  std::optional<Document> summary;
  std::optional<Document> failure{};
};

Bytes to_message(const Header& header);
Bytes to_message(const Span& span, bool is_compact = false);
Bytes to_message(const End& end);

/// Decodes one chunk's message. `sections` and `is_compact` are what the header declares. Throws
/// `DamageError` for a malformed message.
std::variant<Header, Span, End> from_message(const Bytes& message, std::size_t sections,
                                             bool is_compact = false);

}  // namespace lockstep
