#include "tools/app/traces/speed_trace.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "tools/app/traces/csv_trace.h"
#include "tools/app/traces/fcd_trace.h"

namespace lockstep {

TraceMetrics measure_trace(const std::filesystem::path& path, const TraceOptions& options) {
  UnpackedFile file(path);
  const std::string& start = file.peek();
  if (start.empty()) {
    throw Error(path.string() + ": the file is empty");
  }
  const bool is_xml = same_name(path.extension().string(), ".xml") || start.find("<?xml") < 64 ||
                      start.find("<fcd-export") != std::string::npos;
  if (is_xml && (options.time || options.speed || options.id || options.kind || options.unit ||
                 options.time_unit || options.date_format)) {
    throw Error(path.string() +
                ": SUMO's FCD has its own columns and units; leave those options out");
  }
  return is_xml ? measure_fcd(file, options) : measure_csv_trace(file, options);
}

}  // namespace lockstep
