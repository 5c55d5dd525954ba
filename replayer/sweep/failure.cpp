#include "replayer/sweep/failure.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/contract/from_value.h"

namespace lockstep {
namespace {

std::string without_numbers(std::string text) {
  std::erase_if(text, [](char letter) {
    return (letter >= '0' && letter <= '9') || letter == '-' || letter == '.';
  });
  return text;
}

void check_expectation(const Expectations& expectation) {
  for_each_leaf<double>(expectation, {}, [](std::string_view name, double seconds) {
    if ((name == "at" || name == "from" || name == "by") &&
        !(seconds >= 0 && seconds <= max_seconds)) {
      throw Error("its failure names a time that no run has");
    }
  });
}

}  // namespace

bool is_same_failure(const Failure& a, const Failure& b) {
  const bool told_by_words = a.rule == rule::error || a.rule == rule::crash;
  return a.rule == b.rule && a.by_omission == b.by_omission &&
         (!told_by_words || without_numbers(a.what) == without_numbers(b.what));
}

std::string reason_of(const Failure& failure) {
  return failure.rule == rule::expectation
             ? failure.what
             : fmt::format("{} at tick {}: {}", failure.rule, failure.tick, failure.what);
}

std::optional<Failure> stored_failure(const Ending& ending) {
  if (!ending.failure) {
    return std::nullopt;
  }
  auto failure = from_value<Failure>(decode(*ending.failure), "failure");
  check_expectation(failure.expectation);
  return failure;
}

}  // namespace lockstep
