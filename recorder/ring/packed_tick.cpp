#include "recorder/ring/packed_tick.h"

#include <cmath>

#include "core/contract/field_diff.h"

namespace lockstep {
namespace {

template <class T>
void clear_nans(T& value) {
  if constexpr (std::floating_point<T>) {
    value = std::isnan(value) ? 0 : value;
  } else if constexpr (detail::is_optional<T>) {
    if (value) {
      clear_nans(*value);
    }
  } else if constexpr (detail::is_list<T>) {
    for (auto& item : value) {
      clear_nans(item);
    }
  } else if constexpr (HasFields<T>) {
    for_each_field(value, [](std::string_view /*name*/, auto& member) { clear_nans(member); });
  }
}

bool holds_nan(const Value& value) {
  return (value.as<float>() != nullptr && std::isnan(*value.as<float>())) ||
         (value.as<double>() != nullptr && std::isnan(*value.as<double>()));
}

std::uint8_t* write_part(ByteView part, std::uint8_t* out) {
  const std::size_t size = part.size();
  std::memcpy(out, &size, sizeof size);
  return std::copy(part.begin(), part.end(), out + sizeof size);
}

Bytes read_part(ByteView& bytes) {
  std::size_t size = 0;
  std::memcpy(&size, bytes.data(), sizeof size);
  const ByteView part = bytes.subspan(sizeof size, size);
  bytes = bytes.subspan(sizeof size + size);
  return {part.begin(), part.end()};
}

}  // namespace

TickRing::Hashes TickPacker::update() {
  const std::uint64_t state = state_.update();
  observation_.clear();
  simulation_.observe(observation_);
  Packed packed = pack_observation(buffer_, observation_);
  observed_nan_ = packed.has_nan;
  if (observed_nan_) {
    clear_nans(observation_);
    clear_nans(observation_.details);
    packed = pack_observation(buffer_, observation_);
  }
  observed_ = packed.bytes;
  return {state, combine_hashes(state, hash_bytes(observed_))};
}

std::size_t TickPacker::size(ByteView input) const {
  std::size_t total = 2 * sizeof(std::size_t) + input.size() + observed_.size();
  for (const auto& section : state_.sections()) {
    total += sizeof(std::size_t) + section.packed.bytes.size();
  }
  return total;
}

void TickPacker::write(ByteView input, std::uint8_t* out) const {
  out = write_part(observed_, write_part(input, out));
  for (const auto& section : state_.sections()) {
    out = write_part(section.packed.bytes, out);
  }
}

bool TickPacker::has_nan() const {
  return observed_nan_ || std::ranges::any_of(state_.sections(), [](const auto& section) {
           return section.packed.has_nan;
         });
}

std::string TickPacker::find_nan() const {
  for (const auto& section : state_.sections()) {
    if (section.packed.has_nan) {
      const std::string name(section.declared.name);
      return find_field(decode(section.declared.type(), section.packed.bytes), name, holds_nan)
          .value_or(name);
    }
  }
  return "observation";
}

TickRecord unpack_tick(Tick tick, ByteView& bytes, const Header& header) {
  TickRecord record{tick, read_part(bytes)};
  Keyframe& keyframe = record.keyframe.emplace(Keyframe{.observation = read_part(bytes)});
  while (keyframe.sections.size() < header.sections.size()) {
    const Bytes& section = keyframe.sections.emplace_back(read_part(bytes));
    record.section_hashes.push_back(section.empty() ? 0 : hash_bytes(section));
  }
  record.hashes = hashes_of(keyframe, header);
  return record;
}

}  // namespace lockstep
