// A moment of each fuzz target, without libFuzzer, so that the targets keep working.

#include <gtest/gtest.h>

#include "tests/fuzz/targets/target.h"

namespace lockstep::fuzz {

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name
void PrintTo(const Target& target, std::ostream* out) { *out << target.name; }

namespace {

constexpr int quick_tries = 60;

void change_a_byte(Bytes& bytes) {
  if (!bytes.empty()) {
    ++bytes[hash_bytes(bytes) % bytes.size()];
  }
}

class FuzzTarget : public testing::TestWithParam<Target> {};

TEST_P(FuzzTarget, AcceptsItsSeedsAndOnlyRefusesChangesToThem) {
  const Target& target = GetParam();
  const std::vector<Bytes> seeds = target.seeds();
  ASSERT_FALSE(seeds.empty());
  Mutator mutator{{1}, change_a_byte};
  int refused = 0;
  for (int tries = 0; tries < quick_tries; ++tries) {
    Bytes input = mutator.pick(seeds);
    ASSERT_NO_THROW(target.run(input)) << "try " << tries;
    target.mutate(input, mutator);
    refused += is_accepted(target, input) ? 0 : 1;
  }
  // Otherwise the changes do not reach the reader's checks, or never get past them.
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, quick_tries);
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzTarget, testing::ValuesIn(targets));

}  // namespace
}  // namespace lockstep::fuzz
