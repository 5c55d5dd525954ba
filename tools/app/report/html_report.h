#pragma once

// Renders a `Report` as HTML.

#include <functional>
#include <string>

#include "tools/app/report/report.h"

namespace lockstep {

/// Gives the text of one of the viewer's page files, by its name.
using PageSource = std::function<std::string_view(std::string_view name)>;

/// Returns a self-contained page that works offline. Its verdicts, tables and charts are plain
/// HTML; the viewer's own modules draw its maps and play its clips.
std::string html_report(const Report& report, const PageSource& page);

}  // namespace lockstep
