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
constexpr std::size_t max_text_length = 300;

std::string text(std::string_view users_text) {
  return xml_text(excerpt(users_text, max_text_length));
}

std::string badge(Tone tone, std::string_view word) {
  return fmt::format(R"(<span class="badge {}">{} {}</span>)", name_of(tone), sign_of(tone),
                     text(word));
}

bool has_section(const ReportItem& item) {
  return item.tone == Tone::bad || !item.details.empty() || !item.head.empty();
}

std::string verdict_table(const Report& report) {
  std::string rows;
  for (std::size_t index = 0; index < std::min(report.items.size(), max_listed); ++index) {
    const ReportItem& item = report.items[index];
    const bool linked = has_section(item) && index < max_detailed;
    rows +=
        fmt::format("<tr><td>{}</td><th>{}</th><td>{}</td></tr>\n", badge(item.tone, item.verdict),
                    linked ? fmt::format(R"(<a href="#item-{}">{}</a>)", index, text(item.name))
                           : text(item.name),
                    text(item.headline));
  }
  if (report.items.size() > max_listed) {
    rows +=
        fmt::format("<tr><td></td><td>and {} more</td></tr>\n", report.items.size() - max_listed);
  }
  return report.items.size() < 2 ? "" : "<table class=\"verdicts\">\n" + rows + "</table>\n";
}

std::string details_table(const ReportItem& item) {
  std::string rows;
  for (std::size_t index = 0; index < std::min(item.details.size(), max_details); ++index) {
    const Row& row = item.details[index];
    rows += fmt::format("<tr><th>{}</th><td>{}</td></tr>\n", text(row.at(0)), text(row.at(1)));
  }
  return rows.empty() ? "" : "<table class=\"details\">\n" + rows + "</table>\n";
}

std::string metric_table(const ReportItem& item) {
  const bool intervals =
      std::any_of(item.metrics.begin(), item.metrics.end(),
                  [](const MetricChange& each) { return each.interval.has_value(); });
  std::string rows;
  for (std::size_t index = 0; index < std::min(item.metrics.size(), max_metrics); ++index) {
    const MetricChange& metric = item.metrics[index];
    if (metric.verdict == DiffVerdict::identical && !intervals) {
      continue;
    }
    const Row cells = metric_cells(metric);
    const Tone tone =
        metric.verdict == DiffVerdict::identical ? Tone::neutral : tone_of(metric.verdict);
    rows += fmt::format(
        R"(<tr class="{}"><th>{}</th><td>{}</td><td>{}</td><td>{}</td>{}<th>{}</th></tr>)"
        "\n",
        name_of(tone), text(cells[0]), cells[1], cells[2], cells[3],
        intervals ? fmt::format("<td>{}</td><td>{}</td>", cells[4], interval_chart(metric)) : "",
        tone == Tone::neutral ? cells[5] : badge(tone, cells[5]));
  }
  if (rows.empty()) {
    // One run, with nothing to compare it with.
    const bool alone = item.base.empty() && item.head.size() == 1;
    return alone ? "<h3>Metrics</h3>\n<pre>" + xml_text(printable(metrics_text(item.head[0]))) +
                       "</pre>\n"
                 : "";
  }
  return fmt::format(
      R"(<h3>Metrics{}</h3><div class="wide"><table class="metrics"><thead><tr><th>Metric</th><td>Base</td>)"
      "<td>Head</td><td>Change</td>{}<th>Verdict</th></tr></thead>\n{}</table></div>\n",
      intervals ? "" : " that changed",
      intervals ? "<td>Interval</td><td>Against zero and the tolerance</td>" : "", rows);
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
        fmt::format("Around {}, at {}", clip->focus.what, tick_text(clip->focus.tick)),
        R"(<canvas class="clip"></canvas><div class="controls"><button type="button">Play</button>)"
        R"(<input type="range" aria-label="Tick"><output></output></div>)",
        fmt::format("{}{} {}", clip->base.empty() ? "" : "Dashed outlines are the base. ",
                    text(clip->note), credit));
  }
  if (!item.head.empty()) {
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
      text(item.headline), details_table(item), command("Reproduce", item.reproduce),
      command("Accept", item.accept), metric_table(item),
      index < max_illustrated ? pictures(item) : "");
}

}  // namespace

std::string html_report(const Report& report, const PageSource& page) {
  std::string body = fmt::format("<header class=\"{}\"><p>{}</p><h1>{} {}</h1></header>\n{}",
                                 name_of(report.tone), text(report.title), sign_of(report.tone),
                                 text(report.headline), verdict_table(report));
  for (const std::string& note : report.notes) {
    body += "<p class=\"quiet\">" + text(note) + "</p>\n";
  }
  for (std::size_t index = 0; index < std::min(report.items.size(), max_detailed); ++index) {
    body += has_section(report.items[index]) ? section(report.items[index], index) : "";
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
