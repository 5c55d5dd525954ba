#pragma once

#include <string>

#include "tools/app/report/report.h"

namespace lockstep {

/// A short summary for a pull request, in GitHub's and GitLab's Markdown. It ends with the commands
/// that reproduce and accept each failure, and stays under the 65,536 characters of a comment.
std::string markdown_report(const Report& report);

}  // namespace lockstep
