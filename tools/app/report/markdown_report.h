#pragma once

#include <string>

#include "tools/app/report/report.h"

namespace lockstep {

/// Renders a short summary for a pull request, in GitHub and GitLab Markdown. It ends with the
/// commands that reproduce and accept each failure, and fits a comment's 65,536 characters.
std::string markdown_report(const Report& report);

}  // namespace lockstep
