#include "core/contract/hasher.h"

#include <xxhash.h>

#include <cmath>

#include "core/base/error.h"
#include "core/contract/document.h"
#include "core/contract/field_diff.h"

namespace lockstep {
namespace {

void refuse_nan(const Value& value, const std::string& path) {
  const auto* narrow = value.as<float>();
  const auto* wide = value.as<double>();
  if ((narrow != nullptr && std::isnan(*narrow)) || (wide != nullptr && std::isnan(*wide))) {
    throw FieldError(path, "is NaN, whose bits differ between processors");
  }
  if (const auto* record = value.as<Value::Record>()) {
    for (const auto& [name, field] : *record) {
      refuse_nan(field, field_path(path, name));
    }
  } else if (const auto* list = value.as<Value::List>()) {
    for (std::size_t index = 0; index < list->size(); ++index) {
      refuse_nan((*list)[index], entry_path(path, *list, index));
    }
  }
}

std::uint64_t checked_hash(const Packed& packed, std::string_view name, Type (*type)()) {
  if (packed.has_nan) {
    refuse_nan(decode(type(), packed.bytes), std::string(name));
  }
  return hash_bytes(packed.bytes);
}

}  // namespace

std::uint64_t hash_bytes(ByteView bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

Hasher::Hasher(Simulation& simulation) : simulation_(simulation) {
  simulation.declare_state(sections_);
}

TickHashes Hasher::update() {
  TickHashes hashes;
  section_hashes_.clear();
  for (const Section& section : sections_.all()) {
    if (section.is_empty(section.state)) {
      continue;
    }
    const std::string_view name = section.name;
    const std::uint64_t hash =
        checked_hash(section.pack(section.state, scratch_), name, section.type);
    section_hashes_.push_back({name, hash});
    // A sum, so that the order in which sections are declared does not matter.
    (is_ai_section(name) ? hashes.ai : hashes.sim) +=
        static_cast<std::uint32_t>(XXH3_64bits_withSeed(name.data(), name.size(), hash));
  }
  observation_.clear();
  simulation_.observe(observation_);
  hashes.observation = static_cast<std::uint32_t>(
      checked_hash(pack_into(scratch_, observation_), "observation", &type_of<Observation>));
  return hashes;
}

}  // namespace lockstep
