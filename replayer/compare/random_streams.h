#pragma once

// Recognises two values as positions of one random stream, and counts the draws between them.

#include "core/contract/field_diff.h"
#include "recorder/recording.h"

namespace lockstep {

/// Returns how many more draws `head` has made than `base`, if both are states of a well-known
/// generator of one word. The chance that other numbers pass for one is about 1 in 100,000.
std::optional<std::int64_t> draws_between(std::uint64_t base, std::uint64_t head);

/// Sets `draws` in each change that is of such a generator or of a Mersenne Twister, and moves
/// those changes to the front: one stray draw changes all that is drawn after it.
void count_draws(std::vector<FieldChange>& changes, const Header& base_header, const Keyframe& base,
                 const Header& head_header, const Keyframe& head);

}  // namespace lockstep
