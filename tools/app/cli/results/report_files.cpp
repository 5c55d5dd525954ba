#include "tools/app/cli/results/report_files.h"

#include <algorithm>
#include <array>

#include "tools/app/cli/outputs.h"
#include "tools/app/report/crash_report.h"
#include "tools/app/report/html_report.h"
#include "tools/app/report/markdown_report.h"

namespace lockstep {
namespace {

constexpr std::array switches{"--cost", "--prove", "--random", "--reseed"};

Report illustrated(Report report, const std::function<void(ReportItem&)>& illustrate) {
  for (std::size_t index = 0; index < std::min(report.items.size(), max_illustrated); ++index) {
    try {
      if (is_listed(report.items[index], report)) {
        illustrate(report.items[index]);
      }
    } catch (const Error& error) {
      report.items[index].details.push_back({"no picture", error.what()});
    }
  }
  if (report.items.size() > max_illustrated && is_listed(report.items[max_illustrated], report)) {
    report.notes.push_back("Only the worst " + std::to_string(max_illustrated) +
                           " have charts and clips.");
  }
  return report;
}

}  // namespace

Option options::html() {
  return {"--html", "FILE", "Also write a page with charts and clips, which opens offline"};
}

Option options::markdown() {
  return {"--markdown", "FILE", "Also write a summary for a pull request"};
}

ReportFiles::ReportFiles(const Invocation& invocation,
                         const std::vector<std::filesystem::path>& inputs)
    : page_files_(invocation.game) {
  open_report(html_, invocation, "--html", ".html", inputs);
  open_report(markdown_, invocation, "--markdown", ".md", inputs);
}

void ReportFiles::write(Report report, const std::function<void(ReportItem&)>& illustrate,
                        Isolation* isolation) {
  sort_items(report);
  if (markdown_) {
    markdown_->write(markdown_report(report));
    markdown_->commit();
  }
  if (!html_) {
    return;
  }
  const auto illustrated_page = [&] { return page_of(illustrated(report, illustrate)); };
  if (isolation == nullptr) {
    html_->write(illustrated_page());
  } else {
    isolation->start(illustrated_page, [&](const Outcome<std::string>& page) {
      if (!page.answer) {
        report.notes.push_back(
            "There are no charts or clips, since making them failed: " +
            (page.crash ? crash_headline(*page.crash, std::nullopt) : *page.error));
      }
      html_->write(page.answer ? *page.answer : page_of(report));
    });
    isolation->finish();
  }
  html_->commit();
}

std::string ReportFiles::page_of(const Report& report) const {
  return html_report(report, [&](std::string_view name) {
    const std::optional<std::string_view> text = page_files_.find(name);
    ensure(text.has_value(), "a report imports only files of the viewer's page");
    return *text;
  });
}

std::vector<std::string> with_options(std::vector<std::string> words, const Invocation& invocation,
                                      const std::vector<std::string>& options) {
  for (const std::string& option : options) {
    for (const std::string& value : invocation.texts(option)) {
      words.push_back(option);
      if (std::ranges::count(switches, option) == 0) {
        words.push_back(value);
      }
    }
  }
  return words;
}

}  // namespace lockstep
