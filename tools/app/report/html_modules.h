#pragma once

#include "tools/app/report/html_report.h"

namespace lockstep {

/// Script elements that run an ES module and all it imports from within the page. Each becomes a
/// `data:` address in an import map, so no bundler is needed.
std::string inline_modules(const std::string& entry_module, const PageSource& page);

}  // namespace lockstep
