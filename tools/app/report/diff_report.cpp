#include "tools/app/report/diff_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "tools/app/report/crash_report.h"
#include "tools/app/report/diff_summary.h"
#include "tools/app/report/json.h"
#include "tools/app/report/replay_report.h"

namespace lockstep {
namespace {

constexpr std::size_t max_gist_length = 300;

/// Verdicts that fail a pipeline are in capitals, as in the other reports.
std::string verdict_text(DiffVerdict verdict, const Criteria& criteria) {
  std::string text(to_text(verdict));
  if (fails(verdict, criteria.proving)) {
    for (char& letter : text) {
      letter = letter == '-' ? letter : static_cast<char>(letter - 'a' + 'A');
    }
  }
  return text;
}

std::string headline(const Comparison& comparison, const Criteria& criteria) {
  std::string verdict = verdict_text(comparison.judgement.verdict, criteria);
  const std::string ticks = count_text(comparison.ticks, "tick");
  if (!comparison.pairs.empty()) {
    return fmt::format("{} over {} from {}{}", verdict, count_text(comparison.pairs.size(), "seed"),
                       comparison.pairs[0].seed,
                       comparison.ticks > 0 ? ", " + ticks + " each" : "");
  }
  if (comparison.divergence || comparison.failure) {
    return verdict;
  }
  return comparison.damage.empty() ? verdict + ", " + ticks
                                   : "INCOMPLETE; the intact " + ticks + " are identical";
}

void append(std::vector<Row>& rows, const std::vector<Row>& more) {
  rows.insert(rows.end(), more.begin(), more.end());
}

std::vector<std::string> notes_of(const Comparison& comparison) {
  std::vector<std::string> notes = comparison.judgement.notes;
  notes.insert(notes.end(), comparison.notes.begin(), comparison.notes.end());
  return notes;
}

std::vector<Row> build_rows(const Comparison& comparison) {
  if (comparison.base_build == comparison.head_build) {
    return {};
  }
  return {{"base", to_text(comparison.base_build)}, {"head", to_text(comparison.head_build)}};
}

std::vector<Row> evidence(const Comparison& comparison, const Criteria& criteria) {
  std::vector<Row> rows = build_rows(comparison);
  if (comparison.failure) {
    rows.push_back({"cause", gist_of(comparison, criteria)});
    append(rows, stderr_rows(comparison.failure->what));
  }
  for (const auto& [label, failures] : {std::pair("broken", &comparison.judgement.broken),
                                        std::pair("suspect", &comparison.judgement.suspect)}) {
    for (const BrokenExpectation& each : *failures) {
      rows.push_back({label, fmt::format("on {} (base: {}); on seed {}, {}",
                                         count_text(each.head_failures, "seed"), each.base_failures,
                                         each.seed, each.failure)});
    }
  }
  for (const std::string& damage : comparison.damage) {
    rows.push_back({"file", damage});
  }
  append(rows, change_details("setup", comparison.setup));
  append(rows, tuning_details(comparison.tuning));
  if (const auto& inputs = comparison.inputs) {
    rows.push_back({"inputs", "differ first at " + tick_text(inputs->tick, comparison.rate)});
    append(rows, change_details("", inputs->fields));
  }
  if (const auto& divergence = comparison.divergence) {
    const std::string seed =
        comparison.pairs.empty() ? "" : fmt::format(" of seed {}", comparison.seed);
    rows.push_back({"first", fmt::format("differs at {}{}, in {}",
                                         tick_text(divergence->tick, comparison.rate), seed,
                                         fmt::join(divergence->sections, ", "))});
    if (divergence->visible_tick != divergence->tick) {
      rows.push_back(
          {"visible", divergence->visible_tick
                          ? "from " + tick_text(*divergence->visible_tick, comparison.rate)
                          : "never: every observation is equal"});
    }
    append(rows, field_details(*divergence));
    if (!comparison.look.empty()) {
      rows.push_back({"look:", fmt::format("{} --tick {}", comparison.look, divergence->tick)});
    }
  }
  append(rows, hidden_loss_rows(std::span(&comparison, 1), criteria));
  for (const std::string& note : notes_of(comparison)) {
    rows.push_back({"note", note});
  }
  append(rows, blame_details(comparison.divergence, comparison.blame));
  return rows;
}

std::string metric_table_text(const std::vector<MetricChange>& metrics, const Criteria& criteria) {
  const bool judged =
      std::ranges::any_of(metrics, [](auto& each) { return each.margin.has_value(); });
  const std::string change = fmt::format("head - base ({:g}%)", criteria.confidence * 100);
  std::vector<Row> rows{judged ? Row{"metric", "", "base", "head", change, "margin", "could hide"}
                               : Row{"metric", "", "base", "head"}};
  for (const MetricChange& metric : metrics) {
    const MetricCells cells = metric_cells(metric);
    Row& row = rows.emplace_back(Row{metric.name, metric.unit, cells.base, cells.head});
    if (judged) {
      row.insert(row.end(), {cells.interval, cells.margin, cells.could_hide});
    }
    row.push_back(verdict_text(metric.verdict, criteria));
  }
  return metrics.empty() ? "" : fmt::format("\n{}\n", table_text(rows));
}

/// With `alone` it lists every metric that says something; otherwise only those that moved.
std::string item_text(const ReportItem& item, const Report& report, const Criteria& criteria) {
  const bool alone = report.items.size() == 1;
  if (const std::optional<std::string> name = line_name(item, report); name != item.name) {
    return name ? fmt::format("{}  {}: {}\n", *name, item.verdict, item.gist) : "";
  }
  const bool is_brief = !alone && item.severity >= Severity::undecided && item.tone != Tone::bad;
  if (is_brief) {
    return fmt::format("{}  {}{}{}\n", item.name, item.headline, item.gist.empty() ? "" : ": ",
                       excerpt(item.gist, max_gist_length));
  }
  std::vector<MetricChange> metrics = item.metrics;
  const bool all_same = std::ranges::none_of(
      metrics, [](const MetricChange& each) { return each.verdict > DiffVerdict::identical; });
  std::erase_if(metrics, [&](const MetricChange& each) {
    return all_same || each.is_alias || each.verdict == DiffVerdict::ignored ||
           (each.verdict == DiffVerdict::identical && each.margin) ||
           !(alone || each.has_moved() || each.verdict == DiffVerdict::inconclusive);
  });
  return fmt::format("{}  {}\n{}{}", item.name, item.headline, table_text(item.details),
                     metric_table_text(metrics, criteria));
}

Value comparison_json(const Comparison& comparison, const Criteria& criteria) {
  Value::Record json{
      entry("file", comparison.name),
      entry("verdict", to_text(comparison.judgement.verdict)),
      entry("ticks", comparison.ticks),
      entry("seed", comparison.seed),
      entry("first_divergence", divergence_json(comparison.divergence)),
      entry("metrics", metric_changes_json(comparison.judgement.metrics)),
      entry("tuning", comparison.tuning),
      entry("base_build", comparison.base_build),
      entry("head_build", comparison.head_build),
      entry("notes", notes_of(comparison)),
      entry("could_hide", hidden_loss_text(comparison, criteria)),
  };
  if (comparison.failure) {
    json.push_back(
        entry("error", gist_of(comparison, criteria) + stderr_text(comparison.failure->what)));
  } else if (comparison.pairs.empty()) {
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
                             entry("confidence", criteria.confidence),
                             entry("broken_expectations", comparison.judgement.broken),
                             entry("suspect_expectations", comparison.judgement.suspect)});
  }
  return {std::move(json)};
}

}  // namespace

std::string diff_text(std::span<const Comparison> comparisons, const Criteria& criteria) {
  Report report = diff_report(comparisons, criteria);
  sort_items(report);
  const bool alone = comparisons.size() == 1;
  std::string text;
  for (const ReportItem& item : report.items) {
    text += is_listed(item, report) ? item_text(item, report, criteria) : "";
  }
  if (!alone) {
    text += fmt::format("{}{}{}\n", text.empty() || text.ends_with("\n\n") ? "" : "\n",
                        table_text(report.changes, ""), report.headline);
  }
  if (!alone || text.ends_with("\n\n")) {
    text +=
        fmt::format("verdict: {}\n", only_incomplete(comparisons, criteria)
                                         ? "INCOMPLETE"
                                         : verdict_text(overall_verdict(comparisons), criteria));
  }
  return text;
}

Report diff_report(std::span<const Comparison> comparisons, const Criteria& criteria) {
  Report report{"Lockstep diff"};
  for (const Comparison& comparison : comparisons) {
    const DiffVerdict verdict = comparison.judgement.verdict;
    const std::string gist = gist_of(comparison, criteria);
    report.items.push_back(
        {.name = comparison.name,
         .verdict = std::string(to_text(verdict)),
         .tone = comparison.damage.empty() ? tone_of(verdict, criteria.proving) : Tone::bad,
         .severity = severity_of(comparison),
         .headline = headline(comparison, criteria),
         .gist = gist,
         .is_minor = verdict == DiffVerdict::within_noise && gist == only_rare_events_text,
         .details = evidence(comparison, criteria),
         .metrics = comparison.judgement.metrics});
    if (comparisons.size() > 1) {
      add_changes(report, build_rows(comparison));
      add_changes(report, tuning_details(comparison.tuning));
    }
    if (comparison.pairs.size() > 1 && verdict != DiffVerdict::identical) {
      report.notes = {fmt::format(
          "Intervals are of head minus base, and hold all together with {0:g}% confidence. Each "
          "loss that could hide is a bound at {0:g}% of its own.",
          criteria.confidence * 100)};
    }
  }
  if (comparisons.size() > 1) {
    add_changes(report, hidden_loss_rows(comparisons, criteria));
  }
  report.headline = diff_sentence(report, comparisons, criteria);
  report.tone = only_incomplete(comparisons, criteria) ? Tone::bad
                : compared_nothing(comparisons)
                    ? Tone::neutral
                    : tone_of(overall_verdict(comparisons), criteria.proving);
  return report;
}

Value diff_json(std::span<const Comparison> comparisons, const Criteria& criteria, bool is_suite) {
  Value::List files;
  for (const Comparison& comparison : comparisons) {
    files.push_back(comparison_json(comparison, criteria));
  }
  if (files.size() == 1) {
    Value json = files[0];
    if (is_suite) {
      std::get<Value::Record>(json.held).push_back(entry("files", files));
    }
    return json;
  }
  return {Value::Record{entry("verdict", to_text(overall_verdict(comparisons))),
                        entry("files", files)}};
}

}  // namespace lockstep
