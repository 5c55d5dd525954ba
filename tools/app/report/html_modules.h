#pragma once

#include "tools/app/report/html_report.h"

namespace lockstep {

/// Returns script elements that embed an ES module and all its imports in the page. Each module
/// becomes a `data:` URL in an import map, so no bundler is needed.
std::string inline_modules(const std::string& entry_module, const PageSource& page);

}  // namespace lockstep
