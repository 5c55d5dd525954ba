#include "replayer/gate/mutation.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "replayer/compare/divergence_tracker.h"
#include "replayer/frames/run_source.h"
#include "replayer/process/parallel.h"

namespace lockstep {
namespace {

constexpr std::array shares{0.1, -0.1, -0.5, 1.0};
constexpr std::size_t min_groups = 8;

/// Returns the first tick whose observation differs from the recording's. A run that fails differs
/// at the tick that it fails on.
std::optional<Tick> first_visible_change(const Game& game, const RunSpec& spec,
                                         const LoadedRecording& recording,
                                         const std::function<void()>& each_tick) {
  LoadedSource recorded(recording);
  try {
    RunSource mutated(game, spec, inputs_of(recorded));
    for (DivergenceTracker tracker(recorded, mutated, LayoutChanges::in_use); tracker.advance();) {
      if (verdict_of(tracker.divergence()) == Verdict::diverged) {
        return recorded.frame().tick;
      }
      each_tick();
    }
  } catch (const Error& /*refusal*/) {
    return recorded.frame().tick;
  }
  return std::nullopt;
}

/// A tuning value that no golden has caught yet, and the mutated value to try.
struct Candidate {
  Mutant* mutant = nullptr;
  double value = 0.0;
};

/// Marks as caught each of `candidates` that changes the golden's run when applied alone.
void bisect(const Game& game, const Golden& golden, std::span<const Candidate> candidates,
            const MutationOptions& options) {
  if (candidates.empty()) {
    return;
  }
  RunSpec spec = golden.spec;
  for (const auto& [mutant, value] : candidates) {
    spec.overrides.emplace(mutant->number.key, value);
  }
  const std::optional<Tick> tick =
      first_visible_change(game, spec, golden.recording, options.each_tick);
  if (tick && candidates.size() == 1) {
    candidates[0].mutant->caught = KilledMutant{candidates[0].value, golden.name, *tick};
    options.each_number();
  } else if (tick) {
    bisect(game, golden, candidates.first(candidates.size() / 2), options);
    bisect(game, golden, candidates.subspan(candidates.size() / 2), options);
  }
}

void try_group(const Game& game, std::span<Mutant* const> group, std::span<const Golden> goldens,
               const MutationOptions& options) {
  for (std::size_t round = 0; round < shares.size(); ++round) {
    for (const Golden& golden : goldens) {
      std::vector<Candidate> candidates;
      for (Mutant* mutant : group) {
        const std::vector<double> values = mutations_of(mutant->number);
        if (!mutant->caught && round < values.size() &&
            !golden.spec.overrides.contains(mutant->number.key)) {
          candidates.push_back({mutant, values[round]});
        }
      }
      bisect(game, golden, candidates, options);
    }
  }
  for (const Mutant* mutant : group) {
    if (!mutant->caught) {
      options.each_number();
    }
  }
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
  for (const double share : shares) {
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

std::vector<Mutant> try_mutations(const Game& game, std::span<const TuningEntry> numbers,
                                  std::span<const Golden> goldens, const MutationOptions& options) {
  std::vector<Mutant> mutants;
  mutants.reserve(numbers.size());
  for (const TuningEntry& number : numbers) {
    mutants.push_back({number});
  }
  // Assigned round-robin, so that neighbours, such as the weights of one mix, cannot cancel out.
  std::vector<std::vector<Mutant*>> groups(std::max(min_groups, options.jobs));
  for (std::size_t index = 0; index < mutants.size(); ++index) {
    groups[index % groups.size()].push_back(&mutants[index]);
  }
  for_each_index(groups.size(), options.jobs,
                 [&](std::size_t index) { try_group(game, groups[index], goldens, options); });
  return mutants;
}

}  // namespace lockstep
