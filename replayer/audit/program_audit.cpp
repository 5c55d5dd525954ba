#include "replayer/audit/program_audit.h"

#include <fmt/format.h>

#include "replayer/programs/program_pair.h"

namespace lockstep {

std::optional<AuditFinding> audit(AuditKind kind, const ProgramRun& reference,
                                  const AuditOptions& options) {
  Scenario scenario = reference.scenario();
  if (kind == AuditKind::process) {
    // glibc's cache stays on: turning it off moves addresses, and this audit is of contents.
    std::vector<std::string>& variables = scenario.program->setup.env;
    variables.insert(variables.begin(), fmt::format("MALLOC_PERTURB_={}", heap_fill_byte));
  }
  const std::uint32_t runs = kind == AuditKind::twice     ? options.runs - 2
                             : kind == AuditKind::process ? 1
                                                          : 0;
  for (std::uint32_t done = 0; done < runs; ++done) {
    const ProgramRun run(scenario, [&] { options.advance(0); });
    if (Comparison found = compare_with(*reference.frames(), run.succeeded()); found.divergence) {
      return AuditFinding{std::move(*found.divergence)};
    }
  }
  return std::nullopt;
}

}  // namespace lockstep
