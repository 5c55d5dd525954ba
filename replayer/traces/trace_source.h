#pragma once

#include "replayer/frames/stored_source.h"
#include "replayer/metrics/metrics.h"
#include "replayer/text/temporary_file.h"
#include "replayer/traces/line_parser.h"
#include "replayer/traces/surviving_lines.h"
#include "replayer/traces/trace_lines.h"

namespace lockstep {

/// The frames of a trace, in bounded memory. Its ticks rise, but may start anywhere and skip. It
/// has no hidden state: all but the input counts as observed.
///
/// The file is read twice, first only for its ticks, since a later line may roll any tick back.
class TraceSource final : public StoredSource {
 public:
  /// `name` stands for the file in messages. It and `advance` throw an `Error` for a bad line.
  TraceSource(std::filesystem::path file, std::string name, const TraceReadOptions& options);

  bool advance() override;
  const Header& header() override { return header_; }
  [[nodiscard]] StateAccess state_access() const override { return StateAccess::every_tick; }
  std::optional<Keyframe> state() override;
  [[nodiscard]] ByteView dynamic_state() const override { return parsed_->state; }
  const Observation& observation() override;
  const Ending& read_to_end() override;
  [[nodiscard]] std::vector<std::string> notes() const override;
  [[nodiscard]] std::string name() const override { return name_; }

  [[nodiscard]] std::string id_text(EntityId id) const override;

  /// Returns those of its notes which mean that something may go unjudged, without its name.
  [[nodiscard]] std::vector<std::string> warnings() const;

  /// Returns the counters that were last written as "nan".
  [[nodiscard]] const std::set<std::string>& nan_counters() const { return parser_.nan_counters(); }

  /// Returns the metrics of the frames so far.
  [[nodiscard]] MetricSummary summary() const;

  /// Returns the lines of the frames that are still to come.
  [[nodiscard]] const SurvivingLines& remaining() const { return survivors_; }

  /// Each counts lines: of chatter, and of ticks that were rolled back.
  [[nodiscard]] std::uint64_t skipped_lines() const { return chatter_lines_; }
  [[nodiscard]] std::uint64_t replaced_lines() const { return replaced_lines_; }

  /// Each returns a line as it was written. A trace without a heading gets one.
  [[nodiscard]] const std::string& heading_line() const { return heading_line_; }
  [[nodiscard]] const std::string& line() const { return line_; }

 private:
  void scan();
  void scan_line(std::string& line, std::uint64_t number);

  /// Calls `read`, and puts the file and the line before any `Error`.
  template <class Read>
  decltype(auto) at_line(std::uint64_t number, const Read& read) const;

  std::filesystem::path file_;
  std::string name_;
  std::optional<TemporaryFile> copy_;  ///< of a pipe
  LineParser parser_;
  bool measures_entities_;
  Header header_;
  Ending ending_;
  std::string heading_line_ = R"({"lockstep":1})";
  std::uint64_t heading_number_ = 0;  ///< of its line, or 0
  SurvivingLines survivors_;
  std::uint64_t tick_lines_ = 0;
  std::uint64_t replaced_lines_ = 0;
  std::uint64_t chatter_lines_ = 0;
  std::uint64_t first_buried_tick_ = 0;  ///< the number of a line of chatter that holds one, or 0

  std::unique_ptr<TraceLines> lines_;
  std::uint64_t ticks_read_ = 0;  ///< replaced ones too
  std::string line_;
  const ParsedLine* parsed_ = nullptr;
  std::optional<Tick> last_wanted_;
  bool has_ended_ = false;
  std::optional<Metrics> metrics_;
};

/// Copies all that a pipe holds to the end of `file`.
void copy_pipe(const std::filesystem::path& pipe, const TemporaryFile& file);

}  // namespace lockstep
