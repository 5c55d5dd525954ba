#include "replayer/process/parallel.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>

namespace lockstep {
namespace {

/// `jobs` threads take work, and one of them calls `exit(0)`. A static's destructor exits with 7.
void exit_during_work(std::size_t jobs) {
  struct InUse {
    ~InUse() { _exit(7); }
  };
  static const InUse shared;
  for_each_index(2, jobs, [](std::size_t index) {
    if (index == 1) {
      std::exit(0);  // NOLINT(concurrency-mt-unsafe): the fault under test
    }
  });
}

TEST(ParallelWork, KeepsTheStaticsOfOtherThreadsWhenAGameExits) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(exit_during_work(2), testing::ExitedWithCode(EXIT_FAILURE), "");
  EXPECT_EXIT(exit_during_work(1), testing::ExitedWithCode(7), "");
}

}  // namespace
}  // namespace lockstep
