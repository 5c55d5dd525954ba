#include "recorder/live/state_packer.h"

#include <array>

namespace lockstep {
namespace {

std::uint64_t named_hash(std::string_view name, std::uint64_t hash) {
  return combine_hashes(
      hash_bytes({reinterpret_cast<const std::uint8_t*>(name.data()), name.size()}), hash);
}

}  // namespace

std::uint64_t combine_hashes(std::uint64_t first, std::uint64_t second) {
  return hash_bytes(std::bit_cast<std::array<std::uint8_t, 16>>(std::array{first, second}));
}

std::uint64_t state_hash(const std::vector<SectionHash>& sections) {
  std::uint64_t sum = 0;
  for (const SectionHash& section : sections) {
    sum += named_hash(section.name, section.hash);
  }
  return sum;
}

std::uint64_t state_hash(const Snapshot& snapshot) {
  std::uint64_t sum = 0;
  for (const SavedSection& section : snapshot) {
    sum += named_hash(section.name, hash_bytes(section.state.bytes));
  }
  return sum;
}

StatePacker::StatePacker(Simulation& simulation) {
  Sections declared;
  simulation.declare_state(declared);
  for (const Section& section : declared.all()) {
    sections_.push_back({section});
  }
}

std::uint64_t StatePacker::update() {
  std::uint64_t sum = 0;
  for (auto& [declared, packed, hash, buffer] : sections_) {
    packed = {};
    hash = 0;
    if (!declared.is_empty(declared.state)) {
      packed = declared.pack(declared.state, buffer);
      hash = hash_bytes(packed.bytes);
      sum += named_hash(declared.name, hash);
    }
  }
  return sum;
}

}  // namespace lockstep
