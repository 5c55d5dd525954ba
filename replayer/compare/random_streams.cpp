#include "replayer/compare/random_streams.h"

#include <algorithm>
#include <random>

#include "core/base/random.h"
#include "core/contract/types/mersenne_twister.h"
#include "replayer/compare/field_bytes.h"

namespace lockstep {
namespace {

using Word = std::uint64_t;

constexpr Word low_32 = 0xFFFF'FFFF;
constexpr std::int64_t max_stepped_draws = 1000;
constexpr std::int64_t max_counted_draws = 1'000'000;
constexpr std::size_t max_changes_tried = 2000;
constexpr Word min_state = 1U << 20U;  ///< smaller numbers are taken for the game's own
constexpr std::size_t twister_bytes = 2496;

/// A generator whose state is one word, of which `mask` are the bits in use.
struct KnownGenerator {
  Word mask;
  Word (*next)(Word);
};

template <Word Multiplier, Word Increment>
Word congruential(Word state) {
  return state * Multiplier + Increment;
}

template <Word Multiplier>
Word lehmer(Word state) {
  return state * Multiplier % 0x7FFF'FFFF;
}

template <class Bits, unsigned Left, unsigned Right, unsigned LeftAgain>
Word xorshift(Word state) {
  auto bits = static_cast<Bits>(state);
  bits ^= bits << Left;
  bits ^= bits >> Right;
  return bits ^ static_cast<Bits>(bits << LeftAgain);
}

constexpr std::array<KnownGenerator, 12> known_generators{{
    {~Word{0}, congruential<6364136223846793005, 1442695040888963407>},  // PCG, MMIX
    {~Word{0}, xorshift<std::uint64_t, 13, 7, 17>},
    {(Word{1} << 48U) - 1, congruential<0x5'DEEC'E66D, 11>},  // Java, drand48
    {low_32, xorshift<std::uint32_t, 13, 17, 5>},
    {low_32, congruential<1664525, 1013904223>},   // Numerical Recipes
    {low_32, congruential<214013, 2531011>},       // Microsoft's rand
    {low_32, congruential<196314165, 907633515>},  // Unreal's FRandomStream
    {low_32, congruential<1103515245, 12345>},     // the C standard's example
    {low_32 >> 1U, congruential<1103515245, 12345>},
    {low_32, congruential<1, 0x6D2B'79F5>},  // Mulberry32
    {low_32 >> 1U, lehmer<48271>},           // minstd_rand
    {low_32 >> 1U, lehmer<16807>},           // minstd_rand0
}};

/// SplitMix64 adds a constant at each draw, so multiplying by its inverse counts them.
std::optional<std::int64_t> splitmix_draws(Word base, Word head) {
  Word inverse = Random::stride;
  while (inverse * Random::stride != 1) {
    inverse *= 2 - inverse * Random::stride;  // Newton's method doubles the correct bits
  }
  const auto draws = static_cast<std::int64_t>((head - base) * inverse);
  return draws >= -max_counted_draws && draws <= max_counted_draws ? std::optional(draws)
                                                                   : std::nullopt;
}

/// Calls `draws_from` both ways round.
template <class State, class DrawsFrom>
std::optional<std::int64_t> either_way(const State& base, const State& head, DrawsFrom draws_from) {
  if (const std::optional<std::int64_t> more = draws_from(base, head)) {
    return more;
  }
  const std::optional<std::int64_t> fewer = draws_from(head, base);
  return fewer ? std::optional(-*fewer) : std::nullopt;
}

/// A twister is stored as its next outputs, so `to` begins with those that follow the extra draws.
template <class Engine, class Output>
std::optional<std::int64_t> twister_draws(const OpaqueBytes& from, const OpaqueBytes& to) {
  std::array<Output, 4> wanted{};
  std::memcpy(wanted.data(), to.bytes.data(), sizeof wanted);
  Engine engine = detail::MersenneTwisterCodec<Engine, Output>::load(from);
  std::array<Output, 4> window{};
  for (std::int64_t draws = 1 - std::ssize(window); draws <= max_counted_draws; ++draws) {
    window = {window[1], window[2], window[3], static_cast<Output>(engine())};
    if (draws > 0 && window == wanted) {
      return draws;
    }
  }
  return std::nullopt;
}

/// Returns the opaque bytes behind a field that shows only their size and hash.
OpaqueBytes opaque_at(const std::string& path, const Header& header, const Keyframe& keyframe) {
  for (std::size_t index = 0; index < header.sections.size(); ++index) {
    const auto& [name, type] = header.sections[index];
    if (is_within(path, name) && !keyframe.sections[index].empty()) {
      const IndexedDocument section(name, detail::without_digests(type), keyframe.sections[index]);
      if (const Value* value = section.find(path).value; value != nullptr) {
        return {detail::read_opaque(*value, path)};
      }
    }
  }
  return {};
}

bool may_be_twister(const std::optional<Value>& value) {
  const auto* text = value ? value->as<std::string>() : nullptr;
  return text != nullptr && text->starts_with(std::to_string(twister_bytes) + " bytes #");
}

std::optional<Word> word_in(const std::optional<Value>& value) {
  if (const auto* number = value ? value->as<std::int64_t>() : nullptr) {
    const bool is_int32 = *number < 0 && std::in_range<std::int32_t>(*number);
    return static_cast<Word>(*number) & (is_int32 ? low_32 : ~Word{0});
  }
  const auto* number = value ? value->as<std::uint64_t>() : nullptr;
  return number != nullptr ? std::optional(*number) : std::nullopt;
}

}  // namespace

std::optional<std::int64_t> draws_between(Word base, Word head) {
  if (base == head || std::max(base, head) < min_state) {
    return std::nullopt;
  }
  std::optional<std::int64_t> found = splitmix_draws(base, head);
  for (const KnownGenerator& generator : known_generators) {
    if (found || std::max(base, head) > generator.mask) {
      continue;
    }
    found = either_way(base, head, [&](Word from, Word to) -> std::optional<std::int64_t> {
      for (std::int64_t draws = 1; draws <= max_stepped_draws; ++draws) {
        if ((from = generator.next(from) & generator.mask) == to) {
          return draws;
        }
      }
      return std::nullopt;
    });
  }
  return found;
}

void count_draws(std::vector<FieldChange>& changes, const Header& base_header, const Keyframe& base,
                 const Header& head_header, const Keyframe& head) {
  std::size_t tried = 0;
  for (FieldChange& change : changes) {
    const std::optional<Word> before = word_in(change.base);
    const std::optional<Word> after = word_in(change.head);
    if (before && after && std::max(*before, *after) >= min_state && ++tried <= max_changes_tried) {
      change.draws = draws_between(*before, *after);
    } else if (may_be_twister(change.base) && may_be_twister(change.head) &&
               (tried += max_changes_tried / 16) <= max_changes_tried) {
      const OpaqueBytes from = opaque_at(change.path, base_header, base);
      const OpaqueBytes to = opaque_at(change.path, head_header, head);
      if (from.bytes.size() == twister_bytes && to.bytes.size() == twister_bytes) {
        change.draws = either_way(from, to, twister_draws<std::mt19937, std::uint32_t>);
        change.draws = change.draws
                           ? change.draws
                           : either_way(from, to, twister_draws<std::mt19937_64, std::uint64_t>);
      }
    }
  }
  std::ranges::stable_sort(changes, {}, [](const FieldChange& each) { return !each.draws; });
}

}  // namespace lockstep
