#pragma once

#include <string_view>

namespace lockstep {

/// The verdict on a metric or a comparison. Several combine into the one that is listed last here.
enum class DiffVerdict {
  unpaired,  ///< no seed has the metric on both sides, or the base cannot run the scenario
  ignored,   ///< of a metric that is never judged
  identical,
  no_worse,
  improved,
  within_noise,
  inconclusive,
  changed,
  state_only,
  unmeasured,
  diverged,
  regressed,
};

constexpr std::string_view to_text(DiffVerdict verdict) {
  switch (verdict) {
    case DiffVerdict::unpaired: return "unpaired";
    case DiffVerdict::ignored: return "ignored";
    case DiffVerdict::identical: return "identical";
    case DiffVerdict::no_worse: return "no-worse";
    case DiffVerdict::improved: return "improved";
    case DiffVerdict::within_noise: return "within-noise";
    case DiffVerdict::inconclusive: return "inconclusive";
    case DiffVerdict::changed: return "changed";
    case DiffVerdict::state_only: return "state-only";
    case DiffVerdict::unmeasured: return "unmeasured";
    case DiffVerdict::diverged: return "diverged";
    case DiffVerdict::regressed: break;
  }
  return "regressed";
}

/// Whether `diff` fails with this verdict. Exit statuses and headlines both follow it.
constexpr bool fails(DiffVerdict verdict, bool proving) {
  return verdict >= (proving ? DiffVerdict::inconclusive : DiffVerdict::state_only);
}

}  // namespace lockstep
