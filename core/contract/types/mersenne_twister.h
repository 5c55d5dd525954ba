#pragma once

// Standard libraries keep a Mersenne Twister's words in different arrangements, and even print them
// differently. They agree on its output, so an engine is stored as its next `state_size` numbers,
// which determine all later ones.

#include <array>
#include <cstring>

#include "core/contract/types/codecs.h"

namespace lockstep::detail {

template <class Engine, class Word>
class MersenneTwisterCodec {
 public:
  static OpaqueBytes save(Engine engine) {
    OpaqueBytes saved{Bytes(count * sizeof(Word))};
    for (std::size_t index = 0; index < count; ++index) {
      const auto output = static_cast<Word>(engine());
      std::memcpy(&saved.bytes[index * sizeof(Word)], &output, sizeof output);
    }
    return saved;
  }

  static Engine load(const OpaqueBytes& saved) {
    if (saved.bytes.size() != count * sizeof(Word)) {
      throw Error("it is not the state of this Mersenne Twister");
    }
    // The second half is the words behind the saved outputs, and the first those that led to them.
    Seed seed;
    auto& words = seed.words;
    std::memcpy(&words[count], saved.bytes.data(), saved.bytes.size());
    std::transform(words.begin() + count, words.end(), words.begin() + count, untempered);
    constexpr auto lower = static_cast<Word>((Word{1} << Engine::mask_bits) - 1);
    for (std::size_t index = count; index-- > 0;) {
      const Word joined = untwisted(words[index + count] ^ words[index + Engine::shift_size]);
      words[index] = joined & ~lower;
      words[index + 1] |= index + 1 < count ? joined & lower : 0;
    }
    return Engine(seed);
  }

 private:
  static constexpr std::size_t count = Engine::state_size;
  static constexpr std::size_t bits = Engine::word_size;

  /// A seed sequence that hands an engine its words as they are.
  struct Seed {
    using result_type = std::uint32_t;
    std::array<Word, 2 * count> words{};

    template <class Iterator>
    void generate(Iterator first, Iterator last) const {
      constexpr std::size_t halves = bits / 32;
      for (std::size_t index = 0; first != last; ++first, ++index) {
        *first = static_cast<std::uint32_t>(words[index / halves] >> (32 * (index % halves)));
      }
    }
  };

  /// Solves `word == x ^ mix(x)`, where `mix` shifts by `shift` bits.
  static Word unmixed(Word word, std::size_t shift, auto mix) {
    Word solved = word;
    for (std::size_t known = shift; known < bits; known += shift) {
      solved = word ^ static_cast<Word>(mix(solved, shift));
    }
    return solved;
  }

  static Word untempered(Word word) {
    using E = Engine;
    word = unmixed(word, E::tempering_l, [](Word x, auto by) { return x >> by; });
    word =
        unmixed(word, E::tempering_t, [](Word x, auto by) { return (x << by) & E::tempering_c; });
    word =
        unmixed(word, E::tempering_s, [](Word x, auto by) { return (x << by) & E::tempering_b; });
    return unmixed(word, E::tempering_u,
                   [](Word x, auto by) { return (x >> by) & E::tempering_d; });
  }

  /// Inverts `(y >> 1) ^ (y & 1 ? xor_mask : 0)`. The mask's top bit tells whether it was applied.
  static Word untwisted(Word word) {
    const Word odd = word >> (bits - 1);
    return static_cast<Word>((word ^ (odd * Engine::xor_mask)) << 1U) | odd;
  }
};

}  // namespace lockstep::detail
