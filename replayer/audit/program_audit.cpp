#include "replayer/audit/program_audit.h"

#include "replayer/programs/program_pair.h"

namespace lockstep {
namespace {

class ProgramSubject final : public AuditSubject {
 public:
  ProgramSubject(std::unique_ptr<ProgramRun> reference, const AuditOptions& options)
      : reference_(std::move(reference)), options_(options) {}

  [[nodiscard]] std::string program() const override {
    return reference_->scenario().program->words().front();
  }

  [[nodiscard]] std::string obstacle_to(AuditKind kind) const override {
    if (std::ranges::count(reference_->scenario().program->skipped_audits, dashed_name(kind)) > 0) {
      return "the scenario has it in `skip_audits`";
    }
    if (kind == AuditKind::rollback && !reference_->scenario().program->setup.uses("{rollback}")) {
      return "the scenario does not pass {rollback} to its program";
    }
    if (kind == AuditKind::rollback && has_ignored_rollback_) {
      return "the program wrote no tick twice, so it did not roll back";
    }
    return kind == AuditKind::restore   ? "only a game that links Lockstep can be restored"
           : kind == AuditKind::observe ? "only a game that links Lockstep can be observed twice"
                                        : "";
  }

  std::optional<AuditFinding> audit(AuditKind kind, const Trial& trial,
                                    const PreloadedLibrary& library) override {
    Trial own = trial;
    own.conditions.keeps_heap_cache = true;  // `process` is an audit of contents, not of order
    Scenario scenario = scenario_for(own, library);
    scenario.program->rollback = kind == AuditKind::rollback ? rollback_ticks : 0;
    const std::uint32_t runs = kind == AuditKind::twice     ? options_.runs - 2
                               : kind == AuditKind::observe ? 0
                                                            : 1;
    for (std::uint32_t done = 0; done < runs; ++done) {
      const ProgramRun run(scenario, [&] { options_.advance(0); });
      if (Comparison found = compare_with(*reference_->frames(), run.succeeded());
          found.divergence) {
        return AuditFinding{std::move(*found.divergence)};
      }
      has_ignored_rollback_ = kind == AuditKind::rollback && run.frames()->replaced_lines() == 0;
    }
    return std::nullopt;
  }

  bool differs(const Trial& trial, const PreloadedLibrary& library) override {
    auto run =
        std::make_unique<ProgramRun>(scenario_for(trial, library), [&] { options_.advance(0); });
    if (!first_trial_) {
      first_trial_ = std::move(run);
      return false;
    }
    if (run->failure() || first_trial_->failure()) {
      return !run->failure() || !first_trial_->failure();
    }
    return compare_with(*first_trial_->frames(), *run).divergence.has_value();
  }

  void forget_first_trial() override { first_trial_.reset(); }

 private:
  [[nodiscard]] Scenario scenario_for(const Trial& trial, const PreloadedLibrary& library) const {
    Scenario scenario = reference_->scenario();
    ScenarioProgram& program = *scenario.program;
    std::map<std::string, std::string> environment;
    for (const std::string& variable : std::exchange(program.setup.env, {})) {
      const std::size_t equals = variable.find('=');
      environment[variable.substr(0, equals)] = variable.substr(equals + 1);
    }
    library.apply(trial.conditions, environment, program.addresses);
    for (const auto& [name, value] : environment) {
      program.setup.env.push_back(std::string(name).append("=").append(value));
    }
    if (!trial.variant.empty()) {
      program.replacement = {trial.variant};
    }
    return scenario;
  }

  std::unique_ptr<ProgramRun> reference_;
  const AuditOptions& options_;
  std::unique_ptr<ProgramRun> first_trial_;
  bool has_ignored_rollback_ = false;
};

}  // namespace

std::unique_ptr<AuditSubject> program_subject(std::unique_ptr<ProgramRun> reference,
                                              const AuditOptions& options) {
  return std::make_unique<ProgramSubject>(std::move(reference), options);
}

}  // namespace lockstep
