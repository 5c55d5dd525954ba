#include "tools/app/report/diff_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "tools/app/report/json.h"
#include "tools/app/report/replay_report.h"

namespace lockstep {
namespace {

/// Verdicts that fail a pipeline are in capitals, as in the other reports.
std::string verdict_text(DiffVerdict verdict) {
  std::string text(to_text(verdict));
  if (verdict >= DiffVerdict::diverged || verdict == DiffVerdict::state_only) {
    for (char& letter : text) {
      letter = letter == '-' ? letter : static_cast<char>(letter - 'a' + 'A');
    }
  }
  return text;
}

std::string headline(const Comparison& comparison) {
  std::string verdict = verdict_text(comparison.judgement.verdict);
  const std::string ticks = count_text(comparison.ticks, "tick");
  if (!comparison.pairs.empty()) {
    return fmt::format("{} over {} from {}, {} each", verdict,
                       count_text(comparison.pairs.size(), "seed"), comparison.pairs[0].seed,
                       ticks);
  }
  if (comparison.divergence) {
    return verdict;
  }
  return comparison.damage.empty() ? verdict + ", " + ticks
                                   : "INCOMPLETE; the intact " + ticks + " are identical";
}

DiffVerdict overall_verdict(std::span<const Comparison> comparisons) {
  // A verdict that fails comes before any that passes, so that it agrees with the exit status.
  const auto rank = [](DiffVerdict each) { return std::pair(fails(each), each); };
  DiffVerdict verdict = DiffVerdict::identical;
  for (const Comparison& comparison : comparisons) {
    verdict = std::ranges::max(verdict, comparison.judgement.verdict, {}, rank);
  }
  return verdict;
}

/// Whether the only problem is a truncated or damaged file.
bool only_incomplete(std::span<const Comparison> comparisons) {
  return tone_of(overall_verdict(comparisons)) != Tone::bad &&
         std::any_of(comparisons.begin(), comparisons.end(),
                     [](const Comparison& each) { return !each.damage.empty(); });
}

void append(std::vector<Row>& rows, const std::vector<Row>& more) {
  rows.insert(rows.end(), more.begin(), more.end());
}

std::vector<Row> evidence(const Comparison& comparison) {
  std::vector<Row> rows;
  if (comparison.base_build != comparison.head_build) {
    rows = {{"base", to_text(comparison.base_build)}, {"head", to_text(comparison.head_build)}};
  }
  for (const std::string& damage : comparison.damage) {
    rows.push_back({"file", damage});
  }
  append(rows, change_details("setup", comparison.setup));
  append(rows, tuning_details(comparison.tuning));
  if (const auto& inputs = comparison.inputs) {
    rows.push_back({"inputs", "differ first at " + tick_text(inputs->tick)});
    append(rows, change_details("", inputs->fields));
  }
  if (const auto& divergence = comparison.divergence) {
    const std::string seed =
        comparison.pairs.empty() ? "" : fmt::format(" of seed {}", comparison.seed);
    rows.push_back({"first", fmt::format("differs at {}{}, in {}", tick_text(divergence->tick),
                                         seed, fmt::join(divergence->sections, ", "))});
    if (divergence->visible_tick != divergence->tick) {
      rows.push_back({"visible", divergence->visible_tick
                                     ? "from " + tick_text(*divergence->visible_tick)
                                     : "never: every observation is equal"});
    }
    append(rows, field_details(*divergence));
    if (!comparison.look.empty()) {
      rows.push_back({"look:", fmt::format("{} --tick {}", comparison.look, divergence->tick)});
    }
  }
  for (const std::string& note : comparison.judgement.notes) {
    rows.push_back({"note", note});
  }
  return rows;
}

std::string metric_table(const Comparison& comparison, const Criteria& criteria) {
  const bool judged = comparison.pairs.size() > 1;
  const std::string change = fmt::format("head - base ({:g}%)", criteria.confidence * 100);
  std::vector<Row> rows{judged ? Row{"metric", "base", "head", change, "tolerance"}
                               : Row{"metric", "base", "head"}};
  for (const MetricChange& metric : comparison.judgement.metrics) {
    Row& row = rows.emplace_back();
    row = {metric.name, number_text(metric.base), number_text(metric.head)};
    if (judged) {
      row.push_back(metric_cells(metric)[4]);
      row.push_back(number_text(metric.tolerance));
    }
    row.push_back(verdict_text(metric.verdict));
  }
  return table_text(rows);
}

Value::Record metrics_json(const std::vector<MetricChange>& metrics) {
  Value::Record by_name;
  for (const MetricChange& metric : metrics) {
    const auto& interval = metric.interval;
    by_name.push_back(
        entry(metric.name, Value::Record{entry("base", metric.base), entry("head", metric.head),
                                         entry("low", interval ? Value{interval->low} : Value{}),
                                         entry("high", interval ? Value{interval->high} : Value{}),
                                         entry("tolerance", metric.tolerance),
                                         entry("pairs", std::uint64_t{metric.pairs}),
                                         entry("verdict", to_text(metric.verdict))}));
  }
  return by_name;
}

Value comparison_json(const Comparison& comparison, const Criteria& criteria) {
  Value::Record json{
      entry("file", comparison.name),
      entry("verdict", to_text(comparison.judgement.verdict)),
      entry("ticks", comparison.ticks),
      entry("seed", comparison.seed),
      entry("first_divergence", divergence_json(comparison.divergence)),
      entry("metrics", metrics_json(comparison.judgement.metrics)),
      entry("tuning", comparison.tuning),
      entry("base_build", comparison.base_build),
      entry("head_build", comparison.head_build),
      entry("notes", comparison.judgement.notes),
  };
  if (comparison.pairs.empty()) {
    const auto& inputs = comparison.inputs;
    json.insert(json.end(),
                {entry("complete", comparison.damage.empty()),
                 entry("setup", changes_json(comparison.setup)),
                 entry("first_input_change",
                       inputs ? Value{Value::Record{entry("tick", inputs->tick),
                                                    entry("fields", changes_json(inputs->fields))}}
                              : Value{})});
  } else {
    json.insert(json.end(), {entry("seeds", std::uint64_t{comparison.pairs.size()}),
                             entry("first_seed", comparison.pairs[0].seed),
                             entry("confidence", criteria.confidence)});
  }
  return {std::move(json)};
}

}  // namespace

std::string diff_text(std::span<const Comparison> comparisons, const Criteria& criteria) {
  std::string text;
  for (const Comparison& comparison : comparisons) {
    text += fmt::format("{}  {}\n{}", comparison.name, headline(comparison),
                        table_text(evidence(comparison)));
    const MetricDiff& judgement = comparison.judgement;
    if (judgement.verdict > DiffVerdict::state_only && !judgement.metrics.empty()) {
      text += fmt::format("\n{}\n", metric_table(comparison, criteria));
    }
  }
  if (comparisons.size() > 1 || text.ends_with("\n\n")) {
    text += fmt::format("verdict: {}\n", only_incomplete(comparisons)
                                             ? "INCOMPLETE"
                                             : verdict_text(overall_verdict(comparisons)));
  }
  return text;
}

Report diff_report(std::span<const Comparison> comparisons, const Criteria& criteria) {
  const DiffVerdict overall = overall_verdict(comparisons);
  Report report{"Lockstep diff", std::string(to_text(overall)), tone_of(overall)};
  if (only_incomplete(comparisons)) {
    report.headline = "incomplete";
    report.tone = Tone::bad;
  }
  const auto is_empty = [](const Comparison& each) {
    return each.ticks == 0 && each.pairs.empty();
  };
  if (report.tone == Tone::good && std::ranges::all_of(comparisons, is_empty)) {
    report.headline = "no tick was compared";  // as in a shard that got no seed
    report.tone = Tone::neutral;
  }
  for (const Comparison& comparison : comparisons) {
    const DiffVerdict verdict = comparison.judgement.verdict;
    const bool same = verdict == DiffVerdict::identical && comparisons.size() > 1;
    report.items.push_back({.name = comparison.name,
                            .verdict = std::string(to_text(verdict)),
                            .tone = comparison.damage.empty() ? tone_of(verdict) : Tone::bad,
                            .headline = headline(comparison),
                            .details = same ? std::vector<Row>{} : evidence(comparison),
                            .metrics = comparison.judgement.metrics});

    if (comparison.pairs.size() > 1 && verdict != DiffVerdict::identical) {
      report.notes = {fmt::format(
          "Intervals are of head minus base, and hold all together with {:g}% confidence.",
          criteria.confidence * 100)};
    }
  }
  return report;
}

Value diff_json(std::span<const Comparison> comparisons, const Criteria& criteria) {
  Value::List files;
  for (const Comparison& comparison : comparisons) {
    files.push_back(comparison_json(comparison, criteria));
  }
  if (files.size() == 1) {
    return files[0];
  }
  return {Value::Record{entry("verdict", to_text(overall_verdict(comparisons))),
                        entry("files", files)}};
}

}  // namespace lockstep
