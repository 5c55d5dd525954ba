#include "recorder/validate_span.h"

#include <cmath>

#include "core/contract/validate_document.h"
#include "recorder/container.h"

namespace lockstep {
namespace {

/// Whether the keyframe matches its tick hashes or its section hashes. Either is enough: if they
/// disagree, a hash was altered, and the replay reports that.
bool was_hashed(const Keyframe& keyframe, const TickRecord& record, const Header& header) {
  const TickHashes own = hashes_of(keyframe, header);
  if (own.sim == record.hashes.sim && own.ai == record.hashes.ai) {
    return true;
  }
  std::vector<std::uint64_t> checkpoint;
  for (const Bytes& section : keyframe.sections) {
    checkpoint.push_back(section.empty() ? 0 : hash_bytes(section));
  }
  return checkpoint == record.section_hashes;
}

void check_section(const SectionLayout& section, ByteView bytes, bool allows_nan) {
  try {
    validate_numbers(section.type, bytes, HUGE_VALF, section.name);
  } catch (const FieldError& /*a NaN*/) {
    if (!allows_nan) {
      throw;
    }
    validate_layout(section.type, bytes);
  }
}

void check_keyframe(const Keyframe& keyframe, const TickRecord& record, const Header& header) {
  for (std::size_t index = 0; index < header.sections.size(); ++index) {
    if (const Bytes& bytes = keyframe.sections[index]; !bytes.empty()) {
      check_section(header.sections[index], bytes, header.is_ring);
    }
  }
  validate_numbers(observation_layout(header.observation_type, keyframe.observation),
                   keyframe.observation, HUGE_VALF, "observation");
  if (!was_hashed(keyframe, record, header)) {
    throw Error("it is not the state that was hashed");
  }
}

}  // namespace

void validate_span(const Span& span, const Header& header) {
  const TickRecord& last = span.back();
  if (header.is_ring && (span.size() > 1 || !last.keyframe || last.tick < header.first_tick)) {
    throw DamageError("malformed: a ring lacks the state of a tick");
  }
  if (!header.is_trace && !header.is_ring && last.tick > header.rate.to_ticks(max_seconds)) {
    throw DamageError("longer than thirty days, which is the limit");
  }
  try {
    if (last.keyframe) {
      check_keyframe(*last.keyframe, last, header);
    }
  } catch (const Error& error) {
    throw DamageError("malformed in the keyframe of tick " + std::to_string(last.tick) + " (" +
                      error.what() + ")");
  }
}

}  // namespace lockstep
