#include "tools/app/traces/fcd_trace.h"

#include <expat.h>
#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <memory>
#include <utility>

#include "core/base/error.h"
#include "core/base/unpack_limit.h"
#include "replayer/metrics/default_metrics.h"
#include "tools/app/traces/clock_time.h"
#include "tools/app/traces/trace_meter.h"

namespace lockstep {
namespace {

constexpr int max_element_depth = 32;

/// An element's attributes as Expat gives them: names and values by turns, then null.
struct Attributes {
  const char** pairs;

  [[nodiscard]] std::optional<std::string_view> text(std::string_view name) const {
    for (const char** pair = pairs; *pair != nullptr; pair += 2) {
      if (name == pair[0]) {
        return pair[1];
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<double> number(std::string_view name) const {
    const std::string_view digits = text(name).value_or("");
    double value = 0.0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    const bool whole = error == std::errc{} && end == digits.data() + digits.size();
    return whole && std::abs(value) < 1e20 ? std::optional(value) : std::nullopt;
  }
};

class FcdReader {
 public:
  FcdReader(UnpackedFile& file, const TraceOptions& options)
      : file_(file), meter_(TraceMeter::Source::sumo_xml, options.max_gap) {
    XML_SetUserData(parser_.get(), this);
    XML_SetStartElementHandler(parser_.get(), [](void* self, const char* tag, const char** pairs) {
      static_cast<FcdReader*>(self)->on_element(tag, {pairs});
    });
    XML_SetEndElementHandler(parser_.get(), [](void* self, const char* /*tag*/) {
      --static_cast<FcdReader*>(self)->depth_;
    });
  }

  TraceMetrics measure() {
    for (bool ended = false; !ended;) {
      const std::string block = file_.read();
      ended = block.empty();
      // Expat holds a whole tag or comment in memory, and reads it again with each block.
      if (std::exchange(since_element_, since_element_ + block.size()) > max_xml_tag_bytes) {
        throw Error(located("a tag, a text or a comment is longer than 1 MB, which is the limit"));
      }
      if (XML_Parse(parser_.get(), block.data(), static_cast<int>(block.size()), ended ? 1 : 0) !=
          XML_STATUS_OK) {
        const char* cause =
            ended ? "the file is cut short" : XML_ErrorString(XML_GetErrorCode(parser_.get()));
        throw Error(failure_.empty() ? located(cause) : failure_);
      }
    }
    const std::string name = file_.path().string();
    TraceMetrics result = meter_.finish(name);
    if (!meter_.period()) {
      throw Error(name + ": no vehicle has two samples, so there is nothing to measure");
    }
    return result;
  }

 private:
  [[nodiscard]] std::uint64_t line() const { return XML_GetCurrentLineNumber(parser_.get()); }

  [[nodiscard]] std::string located(std::string_view cause) const {
    return fmt::format("{}:{}: {}", file_.path().string(), line(), cause);
  }

  /// An exception must not pass through Expat, which is C.
  void on_element(std::string_view tag, Attributes attributes) {
    since_element_ = 0;
    try {
      if (++depth_ > max_element_depth) {
        throw Error("elements are nested more than 32 deep, which is the limit");
      }
      if (depth_ == 1 && tag != "fcd-export") {
        throw Error(
            fmt::format("<{:.40}> is not SUMO's FCD, which `sumo --fcd-output FILE` writes", tag));
      }
      if (tag == "timestep") {
        begin_step(attributes);
      } else if (tag == "vehicle") {
        take_vehicle(attributes);
      }
    } catch (const Error& error) {
      failure_ = located(error.what());
      XML_StopParser(parser_.get(), XML_FALSE);
    }
  }

  void begin_step(Attributes attributes) {
    std::optional<long double> time = attributes.number("time");
    if (!time) {
      time = parse_clock_time(attributes.text("time").value_or(""), {});
    }
    if (!time || (time_ && *time < *time_ + 1e-6)) {
      throw Error("a <timestep> needs a time that is later than the last one's");
    }
    if (*time >= max_trace_time) {
      throw Error("the time of a <timestep> must be in seconds; is this one in ms since 1970?");
    }
    // A vehicle that missed a step has arrived or is being teleported: its trace ends there.
    meter_.forget_before(time_.value_or(*time));
    time_ = time;
  }

  void take_vehicle(Attributes attributes) {
    const std::optional<std::string> id(attributes.text("id"));
    const std::optional<double> speed = attributes.number("speed");
    if (!time_ || !id || !speed || std::abs(*speed) > max_trace_speed) {
      throw Error("a <vehicle> needs a <timestep> around it, an id, and a speed in m/s");
    }
    if (meter_.last_time(*id) == time_) {
      throw Error(fmt::format("the vehicle '{:.40}' is in this <timestep> twice", *id));
    }
    TraceSample sample{.time = *time_, .speed = *speed, .line = line()};
    sample.edge = sumo_edge(attributes.text("lane").value_or(""));
    if (const auto x = attributes.number("x"), y = attributes.number("y"); x && y) {
      sample.position = {*x, *y, 0.0};
    }
    meter_.add(*id, default_vehicle_kind, attributes.text("type").value_or(""), sample);
    if (meter_.vehicle_count() > max_trace_vehicles) {
      throw Error("there are more than 250,000 vehicles at once, which is the limit");
    }
    if (meter_.group_count() > max_trace_groups) {
      throw Error(
          "there are more than 1000 types of vehicle; write the file without the attribute 'type'");
    }
  }

  UnpackedFile& file_;
  TraceMeter meter_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr),
                                                                  XML_ParserFree};
  std::string failure_;
  int depth_ = 0;
  std::size_t since_element_ = 0;    ///< bytes
  std::optional<long double> time_;  ///< s, of the step being read
};

}  // namespace

TraceMetrics measure_fcd(UnpackedFile& file, const TraceOptions& options) {
  return FcdReader(file, options).measure();
}

}  // namespace lockstep
