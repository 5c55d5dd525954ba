#include "replayer/mutation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lockstep {
namespace {

/// The first tick whose observation differs from the take's. A run that fails differs there.
std::optional<Tick> first_change(const Game& game, const RunSpec& spec, const Take& take,
                                 const std::function<void()>& each_tick) {
  Tick tick = 0;
  try {
    for (Run run(game, spec); run.hashes().observation == take.hashes[tick].observation;) {
      if (tick == take.last_tick()) {
        return std::nullopt;
      }
      each_tick();
      run.step(take.inputs[++tick]);
    }
  } catch (const Error& /*refusal*/) {
    return tick;
  }
  return tick;
}

}  // namespace

std::vector<TuningEntry> tuning_under(const Game& game, std::span<const std::string> prefixes) {
  std::vector<TuningEntry> numbers = game.tuning({});
  const auto is_under = [](const TuningEntry& number, const std::string& prefix) {
    return number.key == prefix || number.key.starts_with(prefix + ".");
  };
  for (const std::string& prefix : prefixes) {
    if (std::none_of(numbers.begin(), numbers.end(),
                     [&](const TuningEntry& each) { return is_under(each, prefix); })) {
      throw Error(fmt::format("no tuning key is '{0}' or begins with '{0}.'", prefix));
    }
  }
  std::erase_if(numbers, [&](const TuningEntry& number) {
    return !prefixes.empty() &&
           std::none_of(prefixes.begin(), prefixes.end(),
                        [&](const std::string& each) { return is_under(number, each); });
  });
  return numbers;
}

std::vector<double> mutations_of(const TuningEntry& number) {
  const bool real = number.kind == TuningKind::real;
  const double scale = real && number.value == 0.0 ? number.max - number.min : number.value;
  std::vector<double> values;
  for (const double share : {0.1, -0.1, -0.5, 1.0}) {
    double step = share * scale;
    if (!real) {
      step = std::copysign(std::max(std::round(std::abs(step)), 1.0), step);
    }
    const double moved =
        real ? as_written(static_cast<float>(number.value + step)) : number.value + step;
    const double value = std::clamp(moved, number.min, number.max);
    if (value != number.value && std::find(values.begin(), values.end(), value) == values.end()) {
      values.push_back(value);
    }
  }
  return values;
}

Mutant try_mutations(const Game& game, const TuningEntry& number,
                     std::span<const Witness> witnesses, const std::function<void()>& each_tick) {
  for (const double value : mutations_of(number)) {
    for (const Witness& witness : witnesses) {
      RunSpec spec = witness.take.spec;
      if (!spec.overrides.emplace(number.key, value).second) {
        continue;
      }
      if (const std::optional<Tick> tick = first_change(game, spec, witness.take, each_tick)) {
        return {number, Catch{value, witness.name, *tick}};
      }
    }
  }
  return {number};
}

}  // namespace lockstep
