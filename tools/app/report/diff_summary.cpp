#include "tools/app/report/diff_summary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "tools/app/report/crash_report.h"

namespace lockstep {
namespace {

constexpr std::size_t max_moves_in_gist = 2;

bool is_same_on_all_seeds(const Comparison& comparison) {
  return !comparison.pairs.empty() &&
         std::ranges::all_of(comparison.pairs, &RunPair::looks_the_same);
}

std::string unseen_difference_text(std::size_t seeds, const Criteria& criteria) {
  const double share = 1.0 - std::pow(1.0 - criteria.confidence, 1.0 / static_cast<double>(seeds));
  return fmt::format("a difference on up to {:.0f}% of seeds, after {} with none",
                     std::ceil(100.0 * share), seeds);
}

std::string_view meaning_of(DiffVerdict verdict, bool is_no_worse, bool is_broken) {
  switch (verdict) {
    case DiffVerdict::identical: return "every observation is equal";
    case DiffVerdict::no_worse: return "every metric is shown to be within its margin";
    case DiffVerdict::improved: return "a metric is better, and no other is worse than its margin";
    case DiffVerdict::within_noise:
      return is_no_worse
                 ? "the runs differ, and every metric is shown to be within its margin"
                 : "no metric or expectation is shown to be worse, though a loss could hide";
    case DiffVerdict::inconclusive: return "the seeds ran out before every metric was settled";
    case DiffVerdict::changed: return "a metric that has no direction moved";
    case DiffVerdict::state_only: return "the state differs, and every observation is equal";
    case DiffVerdict::unmeasured: return "the runs differ, and there is no metric to judge by";
    case DiffVerdict::diverged: return "the runs differ";
    case DiffVerdict::regressed:
      return is_broken ? "the head fails where the base does not" : "a metric is worse";
    default: return "the base could run nothing";
  }
}

}  // namespace

DiffVerdict overall_verdict(std::span<const Comparison> comparisons) {
  DiffVerdict verdict = comparisons.empty() ? DiffVerdict::identical : DiffVerdict::unpaired;
  bool is_improved = false;
  bool is_no_worse = true;
  for (const Comparison& comparison : comparisons) {
    const MetricDiff& judgement = comparison.judgement;
    verdict = std::max(verdict, judgement.verdict);
    is_improved = is_improved || judgement.verdict == DiffVerdict::improved;
    is_no_worse =
        is_no_worse && (judgement.is_no_worse || judgement.verdict != DiffVerdict::within_noise);
  }
  return verdict == DiffVerdict::within_noise && is_improved && is_no_worse ? DiffVerdict::improved
                                                                            : verdict;
}

bool only_incomplete(std::span<const Comparison> comparisons, const Criteria& criteria) {
  return !fails(overall_verdict(comparisons), criteria.proving) &&
         std::ranges::any_of(comparisons, [](const auto& each) { return !each.damage.empty(); });
}

bool compared_nothing(std::span<const Comparison> comparisons) {
  return std::ranges::all_of(comparisons, [](const Comparison& each) {
    return each.ticks == 0 && each.pairs.empty() &&
           each.judgement.verdict == DiffVerdict::identical;
  });
}

Severity severity_of(const Comparison& comparison) {
  const MetricDiff& judgement = comparison.judgement;
  switch (judgement.verdict) {
    case DiffVerdict::regressed:
      return comparison.failure || !judgement.broken.empty() ? Severity::broken
                                                             : Severity::regressed;
    case DiffVerdict::diverged:
    case DiffVerdict::state_only:
    case DiffVerdict::changed: return Severity::changed;
    case DiffVerdict::improved: return Severity::no_worse;
    case DiffVerdict::identical:
      return comparison.damage.empty() ? Severity::same : Severity::undecided;
    default: return judgement.is_no_worse ? Severity::no_worse : Severity::undecided;
  }
}

std::string gist_of(const Comparison& comparison, const Criteria& criteria) {
  const MetricDiff& judgement = comparison.judgement;
  if (const auto& failure = comparison.failure) {
    return fmt::format("the {} cannot run it: {}", failure->is_base ? "base" : "head",
                       without_stderr(failure->what));
  }
  std::vector<MetricChange> moved = worst_first(judgement.metrics);
  std::erase_if(moved, [](const MetricChange& each) {
    return !each.has_moved() || each.name == expectations_held;
  });
  std::vector<std::string> parts;
  if (const auto& broken = judgement.broken; !broken.empty()) {
    parts.push_back(broken.size() == 1 && moved.empty()
                        ? broken[0].failure
                        : count_text(broken.size(), "expectation") + " broken");
  }
  for (const MetricChange& metric : first_of(moved, max_moves_in_gist)) {
    parts.push_back(move_text(metric) +
                    (metric.verdict == DiffVerdict::improved ? " (better)" : ""));
  }
  if (moved.size() > max_moves_in_gist) {
    parts.push_back(fmt::format("{} more moved", moved.size() - max_moves_in_gist));
  }
  if (const std::string found = new_losses_text(judgement.metrics); !found.empty()) {
    parts.push_back("only in the head: " + found);
  }
  if (const auto& suspect = judgement.suspect; !suspect.empty()) {
    parts.push_back(fmt::format("fails only in the head, on {} of {}: {}", suspect[0].head_failures,
                                count_text(comparison.pairs.size(), "seed"), suspect[0].failure));
  }
  if (parts.empty()) {
    const std::string hidden = hidden_loss_text(comparison, criteria);
    const std::string open = open_losses_text(judgement.metrics);
    return !open.empty()    ? open
           : hidden.empty() ? ""
                            : "could hide " + hidden.substr(0, hidden.find(';'));
  }
  return fmt::format("{}{}", fmt::join(parts, "; "),
                     judgement.is_one_run ? " (one run, whatever the seed)" : "");
}

std::string hidden_loss_text(const Comparison& comparison, const Criteria& criteria) {
  std::string text = hidden_loss_text(comparison.judgement.metrics);
  if (comparison.judgement.verdict == DiffVerdict::unmeasured) {
    return "a loss of any size, since nothing is measured";
  }
  if (is_same_on_all_seeds(comparison)) {
    text += (text.empty() ? "" : "; ") + unseen_difference_text(comparison.pairs.size(), criteria);
  }
  return text;
}

std::vector<Row> hidden_loss_rows(std::span<const Comparison> comparisons,
                                  const Criteria& criteria) {
  std::vector<Row> rows;
  const auto add = [&](const char* label, const std::string& text) {
    if (!text.empty()) {
      rows.push_back({label, text});
    }
  };
  if (comparisons.size() == 1) {
    add("only in head", new_losses_text(comparisons[0].judgement.metrics));
    add("could hide", hidden_loss_text(comparisons[0], criteria));
    return rows;
  }
  std::vector<MetricChange> all;
  std::optional<std::size_t> fewest_seeds;
  for (const Comparison& comparison : comparisons) {
    for (const MetricChange& metric : comparison.judgement.metrics) {
      all.push_back(metric);
      all.back().name += " (" + std::filesystem::path(comparison.name).stem().string() + ")";
    }
    if (is_same_on_all_seeds(comparison)) {
      fewest_seeds = std::min(fewest_seeds.value_or(~std::size_t{0}), comparison.pairs.size());
    }
  }
  add("only in head", new_losses_text(all));
  add("could hide", hidden_loss_text(all));
  if (fewest_seeds) {
    rows.push_back({"could hide", "in each identical scenario, " +
                                      unseen_difference_text(*fewest_seeds, criteria)});
  }
  return rows;
}

std::string diff_sentence(const Report& report, std::span<const Comparison> comparisons,
                          const Criteria& criteria) {
  const DiffVerdict verdict = overall_verdict(comparisons);
  if (only_incomplete(comparisons, criteria)) {
    return "incomplete, as a recording is cut short or damaged.";
  }
  if (compared_nothing(comparisons)) {
    return "no tick was compared.";
  }
  const auto count = [&](Severity severity) {
    return std::ranges::count(report.items, severity, &ReportItem::severity);
  };
  std::string meaning(
      meaning_of(verdict, count(Severity::undecided) == 0, count(Severity::broken) > 0));
  const bool is_partial = std::ranges::any_of(comparisons, [](const Comparison& each) {
    return each.judgement.verdict == DiffVerdict::unpaired;
  });
  if (is_partial && verdict > DiffVerdict::unpaired && verdict < DiffVerdict::within_noise) {
    meaning += " where the base can run";
  }
  return comparisons.size() == 1 ? fmt::format("{}, as {}.", to_text(verdict), meaning)
                                 : fmt::format("{}, as {}: {}.", to_text(verdict), meaning,
                                               severity_counts(report, "identical"));
}

}  // namespace lockstep
