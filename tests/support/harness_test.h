#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <string>

#include "recorder/reader.h"
#include "tests/support/toy/toy_game.h"

namespace lockstep {

/// A fixture that runs each test with a new, empty folder as its working directory.
class HarnessTest : public testing::Test {
 protected:
  HarnessTest();
  ~HarnessTest() override;

  static void write(const std::filesystem::path& path, std::string_view bytes);
  static std::string read(const std::filesystem::path& path);

  /// Records a scenario of the toy game, given as TOML.
  static void record(std::string_view scenario, const std::filesystem::path& path,
                     const ToyBuild& build = {});

  /// Rewrites a recording with valid checksums, passing each tick through `edit`.
  static void rewrite(const std::filesystem::path& path,
                      const std::function<void(TickRecord&)>& edit);

  /// Returns the message of the `Error` that `action` throws, or an empty string if it throws none.
  static std::string error_of(const std::function<void()>& action);

  struct Exit {
    int status = 0;
    std::string out;
    std::string err;
  };

  /// Runs the toy's program. `before` is shell text to put in front of it.
  static Exit run(const std::string& arguments, const ToyBuild& build = {},
                  const std::string& before = "");

  /// Like `run`, for any program.
  static Exit run_program(const std::string& program, const std::string& arguments,
                          const std::string& before = "");

  /// Returns a path within the real test data, or an empty path if LOCKSTEP_TEST_DATA is not set.
  static std::filesystem::path test_data(const std::string& name);

 private:
  std::filesystem::path previous_;
  std::filesystem::path folder_;
};

}  // namespace lockstep
