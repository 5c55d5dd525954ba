#include "replayer/compare/divergence.h"

namespace lockstep {

std::string_view to_text(Verdict verdict) {
  switch (verdict) {
    case Verdict::identical: return "identical";
    case Verdict::state_only: return "state-only";
    case Verdict::diverged: break;
  }
  return "diverged";
}

Verdict verdict_of(const std::optional<Divergence>& divergence) {
  if (!divergence) {
    return Verdict::identical;
  }
  return divergence->visible_tick ? Verdict::diverged : Verdict::state_only;
}

}  // namespace lockstep
