#pragma once

#include <optional>

#include "tools/app/cli/command.h"
#include "tools/app/cli/isolation.h"
#include "tools/app/report/report.h"
#include "tools/app/viewer/page_files.h"

namespace lockstep {

namespace options {
Option html();
Option markdown();
}  // namespace options

/// The files of `--html` and `--markdown`. They are opened at once, so that a bad path fails before
/// the long work. A report is made again on every run, so it replaces an older one.
class ReportFiles {
 public:
  /// `inputs` are never replaced.
  ReportFiles(const Invocation& invocation, const std::vector<std::filesystem::path>& inputs);

  [[nodiscard]] bool wanted() const { return html_ || markdown_; }

  /// Sorts the items and writes the files. For an HTML report it first calls `illustrate(item)` on
  /// the first few items. An `Error` from that is only noted on the item, since a report is most
  /// needed when something is broken. With `isolation`, so is a crash.
  void write(Report report, const std::function<void(ReportItem&)>& illustrate,
             Isolation* isolation = nullptr);

 private:
  [[nodiscard]] std::string page_of(const Report& report) const;

  PageFiles page_files_;
  std::optional<OutputFile> html_;
  std::optional<OutputFile> markdown_;
};

/// Builds a suggested command: `words`, then those of `options` that were given, with their values.
std::vector<std::string> with_options(std::vector<std::string> words, const Invocation& invocation,
                                      const std::vector<std::string>& options);

}  // namespace lockstep
