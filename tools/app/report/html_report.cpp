#include "tools/app/report/html_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "tools/app/report/html_charts.h"
#include "tools/app/report/html_modules.h"
#include "tools/app/report/html_pictures.h"
#include "tools/app/report/metrics_report.h"

namespace lockstep {
namespace {

constexpr std::size_t max_listed = 1000;
constexpr std::size_t max_detailed = 100;
constexpr std::size_t max_details = 30;
constexpr std::size_t max_metrics = 100;
constexpr std::size_t max_kinds = 4;
constexpr std::size_t max_text_length = 400;

std::string text(std::string_view users_text) {
  return xml_text(excerpt(users_text, max_text_length));
}

std::string badge(Tone tone, std::string_view word) {
  return fmt::format(R"(<span class="badge {}">{} {}</span>)", name_of(tone), sign_of(tone),
                     text(word));
}

std::string details_table(const std::vector<Row>& details) {
  std::string rows;
  for (std::size_t index = 0; index < std::min(details.size(), max_details); ++index) {
    const Row& row = details[index];
    rows += fmt::format("<tr><th>{}</th><td>{}</td></tr>\n", text(row.at(0)), text(row.at(1)));
  }
  return rows.empty() ? "" : "<table class=\"details\">\n" + rows + "</table>\n";
}

std::string verdict_table(const Report& report) {
  std::string rows;
  const auto listed = static_cast<std::size_t>(std::ranges::count_if(
      report.items, [&](const ReportItem& item) { return is_listed(item, report); }));
  for (std::size_t index = 0; index < std::min(listed, max_listed); ++index) {
    const ReportItem& item = report.items[index];
    if (index == 0 || item.severity != report.items[index - 1].severity) {
      rows += fmt::format("<tr><th class=\"group\" colspan=\"3\">{}</th></tr>\n",
                          severity_text(item.severity));
    }
    rows += fmt::format(
        "<tr><td>{}</td><th>{}</th><td>{}</td></tr>\n", badge(item.tone, item.verdict),
        index < max_detailed ? fmt::format(R"(<a href="#item-{}">{}</a>)", index, text(item.name))
                             : text(item.name),
        text(item.gist.empty() ? item.headline : item.gist));
  }
  if (listed > max_listed) {
    rows += fmt::format("<tr><td></td><td>and {} more</td></tr>\n", listed - max_listed);
  }
  return report.items.size() < 2 || rows.empty()
             ? ""
             : "<table class=\"verdicts\">\n" + rows + "</table>\n";
}

/// The cells of a metric from its name to its change.
std::string metric_start(const MetricChange& metric) {
  const MetricCells cells = metric_cells(metric);
  return fmt::format(
      R"(<tr class="{}"><th>{} <span class="quiet">{}</span></th><td>{}</td><td>{}</td><td>{}</td>)",
      name_of(metric.has_moved() ? tone_of(metric.verdict) : Tone::neutral), text(metric.name),
      text(metric.unit), cells.base, cells.head, cells.change);
}

std::string metric_verdict(const MetricChange& metric) {
  const Tone tone = metric.has_moved() ? tone_of(metric.verdict) : Tone::neutral;
  return tone == Tone::neutral ? std::string(to_text(metric.verdict))
                               : badge(tone, to_text(metric.verdict));
}

std::string metric_table_html(std::string_view more_headings, std::string_view rows) {
  return fmt::format(
      R"(<div class="wide"><table class="metrics"><thead><tr><th>Metric</th><td>Base</td>)"
      "<td>Head</td><td>Change</td>{}</tr></thead>\n{}</table></div>\n",
      more_headings, rows);
}

/// What differs between the builds, and each metric that moved, where it moved most.
std::string changes_section(const Report& report) {
  const std::vector<MetricMove> moves = moves_in(report);
  if (report.items.size() < 2 || (moves.empty() && report.changes.empty())) {
    return "";
  }
  std::string rows;
  for (const MetricMove& move : first_of(moves, max_moves)) {
    rows += fmt::format("{}<th class=\"verdict\">{}</th><th>{}{}</th></tr>\n",
                        metric_start(move.largest), metric_verdict(move.largest), text(move.item),
                        move.items > 1 ? fmt::format(" and {} more", move.items - 1) : "");
  }
  if (moves.size() > max_moves) {
    rows +=
        fmt::format("<tr><th class=\"quiet\">and {} more</th></tr>\n", moves.size() - max_moves);
  }
  return fmt::format(
      "<section class=\"changes\"><h2>What changed</h2>\n{}{}</section>\n",
      details_table(report.changes),
      rows.empty()
          ? ""
          : metric_table_html(R"(<th class="verdict">Verdict</th><th>Most in</th>)", rows));
}

/// The metrics that moved come first. Those that did not are folded away, unless they are all.
std::string metrics_section(const ReportItem& item) {
  std::vector<MetricChange> metrics = worst_first(item.metrics);
  std::erase_if(metrics, [](auto& each) { return each.verdict == DiffVerdict::identical; });
  metrics.resize(std::min(metrics.size(), max_metrics));
  if (metrics.empty()) {
    // One run, with nothing to compare it with.
    const bool alone = item.base.empty() && item.head.size() == 1;
    return alone ? "<h3>Metrics</h3>\n<pre>" + xml_text(printable(metrics_text(item.head[0]))) +
                       "</pre>\n"
                 : "";
  }
  const bool judged =
      std::ranges::any_of(metrics, [](auto& each) { return each.margin.has_value(); });
  std::string moved;
  std::string unmoved;
  for (const MetricChange& metric : metrics) {
    const MetricCells cells = metric_cells(metric);
    (metric.has_moved() ? moved : unmoved) += fmt::format(
        "{}{}<th class=\"verdict\">{}</th></tr>\n", metric_start(metric),
        judged ? fmt::format(R"(<td>{}</td><td class="detail">{}</td><td class="detail">{}</td>)"
                             R"(<td class="detail">{}</td>)",
                             cells.interval, interval_chart(metric), cells.margin, cells.could_hide)
               : "",
        metric_verdict(metric));
  }
  const std::string_view headings =
      judged ? R"(<td>Interval</td><td class="detail"></td><td class="detail">Margin</td>)"
               R"(<td class="detail">Could hide</td><th class="verdict">Verdict</th>)"
             : R"(<th class="verdict">Verdict</th>)";
  std::string html =
      moved.empty() ? "" : "<h3>Metrics that moved</h3>" + metric_table_html(headings, moved);
  if (!unmoved.empty()) {
    html += fmt::format(
        "<details{}><summary>Metrics that are not shown to move</summary>{}</details>\n",
        moved.empty() ? " open" : "", metric_table_html(headings, unmoved));
  }
  return html;
}

std::string figure(std::string_view title, std::string_view content, std::string_view caption) {
  return fmt::format("<figure><h3>{}</h3>{}<figcaption>{}</figcaption></figure>\n", title, content,
                     caption);
}

std::string legend(const ReportItem& item, std::string_view head, std::string_view base) {
  return item.base.empty()
             ? ""
             : fmt::format(
                   R"(<span class="key head">{} head</span> <span class="key base">{} base</span> )",
                   head, base);
}

std::string distributions(const ReportItem& item) {
  std::set<std::string> kinds;
  for (const MetricSummary& run : item.head) {
    for (const MetricGroup& group : run.groups) {
      if (kinds.size() < max_kinds) {
        kinds.insert(group.kind);
      }
    }
  }
  std::string html;
  for (const std::string& kind : kinds) {
    html +=
        figure("Accelerations: " + text(kind),
               distribution_chart(accel_distribution_of(item.base, kind),
                                  accel_distribution_of(item.head, kind)),
               legend(item, "▇", "╍") + "The share of samples; each line down is ten times rarer.");
  }
  return html;
}

std::string pictures(const ReportItem& item) {
  const std::string credit = item.scenery ? text(item.scenery->credit) : "";
  std::string html;
  if (const std::optional<Clip>& clip = item.clip; clip && !clip->head.empty()) {
    html += figure(
        fmt::format("{} {}, at {}",
                    clip->subject.empty() ? "Around" : "Following " + text(clip->subject) + " from",
                    clip->focus.what, tick_text(clip->focus.tick, clip->focus.rate)),
        R"(<canvas class="clip"></canvas><div class="controls"><button type="button">Play</button>)"
        R"(<input type="range" aria-label="Tick"><output></output></div>)",
        fmt::format("{}{} {}", clip->base.empty() ? "" : "Dashed outlines are the base. ",
                    text(clip->note), credit));
  }
  if (std::ranges::any_of(item.head,
                          [](const MetricSummary& run) { return !run.groups.empty(); })) {
    const bool any = !accel_distribution_of(item.base).braking.empty() ||
                     !accel_distribution_of(item.head).braking.empty();
    html += figure(
        "Where braking is harsh", R"(<canvas class="map"></canvas>)",
        legend(item, "●", "◌") +
            (any ? "3 m/s² or more; the area shows how often. " : "Nowhere at 3 m/s² or more. ") +
            credit);
  }
  if (html.empty()) {
    return "";
  }
  return fmt::format(
      "<div class=\"figures\">\n{}{}</div>\n<script type=\"application/json\">{}</script>\n", html,
      distributions(item), pictures_json(item));
}

std::string command(std::string_view purpose, const std::string& line) {
  return line.empty() ? ""
                      : fmt::format("<p class=\"command\">{} <code>{}</code></p>\n", purpose,
                                    xml_text(printable(line)));
}

std::string section(const ReportItem& item, std::size_t index) {
  return fmt::format(
      "<section id=\"item-{}\">\n<h2>{} {}</h2>\n<p "
      "class=\"quiet\">{}</p>\n<p>{}</p>\n{}{}{}{}{}</section>\n",
      index, badge(item.tone, item.verdict), text(item.name), text(item.description),
      text(item.headline), details_table(item.details), command("Reproduce", item.reproduce),
      command("Accept", item.accept), metrics_section(item),
      index < max_illustrated ? pictures(item) : "");
}

}  // namespace

std::string html_report(const Report& report, const PageSource& page) {
  std::string body =
      fmt::format("<header class=\"{}\"><p>{}</p><h1>{} {}</h1></header>\n{}{}",
                  name_of(report.tone), text(report.title), sign_of(report.tone),
                  text(report.headline), changes_section(report), verdict_table(report));
  for (const std::string& note : report.notes) {
    body += "<p class=\"quiet\">" + text(note) + "</p>\n";
  }
  for (std::size_t index = 0; index < std::min(report.items.size(), max_detailed); ++index) {
    body += is_listed(report.items[index], report) ? section(report.items[index], index) : "";
  }
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src data: 'unsafe-inline'">
<title>{}: {}</title>
<style>{}</style>
<main>
{}</main>
{}
</html>
)",
                     text(report.title), text(report.headline), page("report.css"), body,
                     inline_modules("report.js", page));
}

}  // namespace lockstep
