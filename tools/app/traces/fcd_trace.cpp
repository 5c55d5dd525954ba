#include "tools/app/traces/fcd_trace.h"

#include <expat.h>
#include <fmt/format.h>
#include <zlib.h>

#include <charconv>
#include <cmath>
#include <cstring>
#include <memory>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/unpack_limit.h"
#include "recorder/input_file.h"
#include "replayer/metrics/smoothness.h"
#include "tools/app/traces/clock_time.h"
#include "tools/app/traces/csv_cells.h"

namespace lockstep {
namespace {

constexpr unsigned xml_block_size = 1U << 16U;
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
    return whole && std::abs(value) < 1e12 ? std::optional(value) : std::nullopt;
  }
};

class FcdReader {
 public:
  explicit FcdReader(const std::filesystem::path& path) : name_(path.string()) {
    XML_SetUserData(parser_.get(), this);
    XML_SetStartElementHandler(parser_.get(), [](void* self, const char* tag, const char** pairs) {
      static_cast<FcdReader*>(self)->on_element(tag, {pairs});
    });
    XML_SetEndElementHandler(parser_.get(), [](void* self, const char* /*tag*/) {
      --static_cast<FcdReader*>(self)->depth_;
    });
  }

  TraceMetrics measure() {
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(name_.c_str(), "rb"), gzclose);
    if (!file) {
      throw Error(name_ + ": " + std::generic_category().message(errno));
    }
    std::string block(xml_block_size, '\0');
    for (int size = 1; size > 0;) {
      size = gzread(file.get(), block.data(), xml_block_size);
      if (size < 0) {
        throw Error(name_ + ": it cannot be read, or its compression is damaged");
      }
      if (size == 0 && gztell(file.get()) == 0) {
        throw Error(name_ + ": the file is empty");
      }
      check_sizes(file.get(), static_cast<std::size_t>(size));
      if (XML_Parse(parser_.get(), block.data(), size, size == 0 ? 1 : 0) != XML_STATUS_OK) {
        const char* cause =
            size == 0 ? "the file is cut short" : XML_ErrorString(XML_GetErrorCode(parser_.get()));
        throw Error(failure_.empty() ? located(cause) : failure_);
      }
    }
    if (intervals_ == 0) {
      throw Error(name_ + ": no vehicle has two samples, so there is nothing to measure");
    }
    return {{accumulators_.groups()}};
  }

 private:
  struct Vehicle {
    SpeedDifferentiator track;
    std::uint64_t step = 0;  ///< that it was last seen in
  };

  [[nodiscard]] std::uint64_t line() const { return XML_GetCurrentLineNumber(parser_.get()); }

  [[nodiscard]] std::string located(std::string_view cause) const {
    return fmt::format("{}:{}: {}", name_, line(), cause);
  }

  /// Expat holds a whole tag or comment in memory, and reads it again with each block.
  void check_sizes(gzFile file, std::size_t block) {
    if (std::exchange(since_element_, since_element_ + block) > max_xml_tag_bytes) {
      throw Error(located("a tag, a text or a comment is longer than 1 MB, which is the limit"));
    }
    // A pipe has no offset.
    if (const auto packed = gzoffset(file);
        packed >= 0 && exceeds_unpack_limit(packed, gztell(file))) {
      throw Error(name_ + ": " + unpack_limit_message);
    }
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
    std::optional<double> time = attributes.number("time");
    if (!time) {
      time = parse_clock_time(attributes.text("time").value_or(""), false);
    }
    if (!time || (step_ > 0 && *time < time_ + 1e-6)) {
      throw Error("a <timestep> needs a time that is later than the last one's");
    }
    // A vehicle that missed a step has arrived or is being teleported: its trace ends there.
    std::erase_if(vehicles_, [&](const auto& entry) { return entry.second.step != step_; });
    time_ = *time;
    ++step_;
  }

  void take_vehicle(Attributes attributes) {
    const std::optional<std::string_view> id = attributes.text("id");
    const std::optional<double> speed = attributes.number("speed");
    if (step_ == 0 || !id || !speed || std::abs(*speed) > max_trace_speed) {
      throw Error("a <vehicle> needs a <timestep> around it, an id, and a speed in m/s");
    }
    Vehicle& vehicle = vehicles_[std::string(*id)];
    if (vehicles_.size() > max_trace_vehicles) {
      throw Error("there are more than 250,000 vehicles at once, which is the limit");
    }
    if (vehicle.step == step_) {
      throw Error(fmt::format("the vehicle '{:.40}' is in this <timestep> twice", *id));
    }
    intervals_ += std::exchange(vehicle.step, step_) > 0 ? 1 : 0;
    SampleLocation moment{.time = time_, .line = line()};
    if (const auto x = attributes.number("x"), y = attributes.number("y"); x && y) {
      moment.position = {static_cast<float>(*x), static_cast<float>(*y)};
    }
    // SUMO gives a vehicle with parameters of its own the type "TYPE@ID".
    const std::string_view type = attributes.text("type").value_or("");
    accumulators_.of("traffic", type.substr(0, type.find('@')))
        .add(vehicle.track.add(time_, *speed), moment);
    if (accumulators_.size() > max_trace_groups) {
      throw Error(
          "there are more than 1000 types of vehicle; write the file without the attribute 'type'");
    }
  }

  std::string name_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr),
                                                                  XML_ParserFree};
  std::string failure_;
  int depth_ = 0;
  std::size_t since_element_ = 0;  ///< bytes
  std::uint64_t step_ = 0;
  double time_ = 0.0;
  std::map<std::string, Vehicle> vehicles_;
  MetricGroups accumulators_;
  std::uint64_t intervals_ = 0;
};

}  // namespace

bool is_fcd(const std::filesystem::path& path) {
  const std::filesystem::path unzipped = path.extension() == ".gz" ? path.stem() : path;
  if (same_name(unzipped.extension().string(), ".xml")) {
    return true;
  }
  // A pipe can be read only once, so it is not sniffed.
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
    return false;
  }
  const std::string start = InputFile(path).read(64);
  return start.find("<?xml") != std::string::npos || start.find("<fcd-export") != std::string::npos;
}

TraceMetrics measure_fcd(const std::filesystem::path& path) { return FcdReader(path).measure(); }

}  // namespace lockstep
