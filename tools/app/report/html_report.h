#pragma once

#include <functional>
#include <string>

#include "tools/app/report/report.h"

namespace lockstep {

/// Gives the text of one of the viewer's page files, by its name.
using PageSource = std::function<std::string_view(std::string_view name)>;

/// One page that opens from the disk and asks for nothing else. Its verdicts, tables and charts are
/// plain HTML; the viewer's own modules draw its maps and play its clips.
std::string html_report(const Report& report, const PageSource& page);

}  // namespace lockstep
