#include "core/contract/hasher.h"

#include <xxhash.h>

#ifdef LOCKSTEP_XXH3_DISPATCH
#define XXH_DISPATCH_DISABLE_REPLACE
#include <immintrin.h>
#include <xxh_x86dispatch.h>
#endif

#include <cmath>

#include "core/base/error.h"
#include "core/contract/field_diff.h"
#include "core/contract/observation_bytes.h"

namespace lockstep {
namespace {

bool is_nan(const Value& value) {
  return (value.as<float>() != nullptr && std::isnan(*value.as<float>())) ||
         (value.as<double>() != nullptr && std::isnan(*value.as<double>()));
}

std::uint64_t checked_hash(const Packed& packed, std::string_view name, Type (*type)()) {
  if (packed.has_nan) {
    throw FieldError(*find_field(decode(type(), packed.bytes), std::string(name), is_nan),
                     "is NaN, whose bits differ between processors");
  }
  return hash_bytes(packed.bytes);
}

#ifdef LOCKSTEP_XXH3_DISPATCH
/// Computes the same hash with the processor's widest vectors. xxHash 0.8.1 leaves their upper
/// halves dirty, and all float code runs at little over half speed until they are cleared.
[[gnu::target("avx")]] std::uint64_t hash_with_wide_vectors(ByteView bytes) {
  const std::uint64_t hash = XXH3_64bits_dispatch(bytes.data(), bytes.size());
  _mm256_zeroupper();
  return hash;
}
#endif

}  // namespace

std::uint64_t hash_bytes(ByteView bytes) {
#ifdef LOCKSTEP_XXH3_DISPATCH
  if (__builtin_cpu_supports("avx")) {
    return hash_with_wide_vectors(bytes);
  }
#endif
  return XXH3_64bits(bytes.data(), bytes.size());
}

void TickHashes::add_section(std::string_view name, std::uint64_t hash) {
  // A sum, so that the order in which sections are declared does not matter.
  (is_ai_section(name) ? ai : sim) +=
      static_cast<std::uint32_t>(XXH3_64bits_withSeed(name.data(), name.size(), hash));
}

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
    hashes.add_section(name, hash);
  }
  simulation_.profile_mark("hash");
  observation_.clear();
  simulation_.observe(observation_);
  simulation_.profile_mark("observe");
  const auto layout = observation_.details.empty() ? &type_of<Observation> : +[] {
    return with_details(type_of<Observation>());
  };
  hashes.observation = static_cast<std::uint32_t>(
      checked_hash(pack_observation(scratch_, observation_), "observation", layout));
  simulation_.profile_mark("hash");
  return hashes;
}

}  // namespace lockstep
