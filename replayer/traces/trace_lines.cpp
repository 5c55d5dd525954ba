#include "replayer/traces/trace_lines.h"

#include "replayer/text/text_file.h"
#include "replayer/text/unpacked_file.h"

namespace lockstep {
namespace {

/// How much chatter may come before the first tick of a file whose name does not say what it is.
constexpr std::size_t max_sniffed_bytes = std::size_t{1} << 20U;

class TextLines final : public TraceLines {
 public:
  TextLines(const std::filesystem::path& file, const std::string& name)
      : bytes_(file, name), text_(name, [this] { return bytes_.read(); }) {}

  bool read(std::string& line) override {
    try {
      return text_.read_line(line);
    } catch (const DamageError&) {
      ending_.damage = "a gzipped file that is cut short in line " + std::to_string(number());
      return false;
    }
  }

  [[nodiscard]] std::uint64_t number() const override { return text_.line_number(); }
  [[nodiscard]] bool is_ended() const override { return text_.line_is_ended(); }
  [[nodiscard]] Header header() const override { return {}; }
  [[nodiscard]] Ending ending() override { return ending_; }

 private:
  UnpackedFile bytes_;
  TextFile text_;
  Ending ending_;
};

class RecordedLines final : public TraceLines {
 public:
  explicit RecordedLines(const std::filesystem::path& file) : reader_(file) {}

  bool read(std::string& line) override {
    const TickRecord* record = reader_.next();
    if (record != nullptr) {
      line.assign(record->input.begin(), record->input.end());
      ++number_;
    }
    return record != nullptr;
  }

  [[nodiscard]] std::uint64_t number() const override { return number_; }
  [[nodiscard]] bool is_ended() const override { return true; }
  [[nodiscard]] Header header() const override { return reader_.header(); }
  [[nodiscard]] Ending ending() override { return reader_.read_to_end(); }

 private:
  Reader reader_;
  std::uint64_t number_ = 0;
};

/// The first line that begins with a brace decides.
bool begins_as_trace(const std::filesystem::path& file) {
  TextLines lines(file, file.string());
  std::string line;
  for (std::size_t bytes = 0; bytes < max_sniffed_bytes && lines.read(line);
       bytes += line.size() + 1) {
    if (line.starts_with('{')) {
      return line.find("\"tick\"") != std::string::npos ||
             line.find("\"lockstep\"") != std::string::npos;
    }
  }
  return false;
}

}  // namespace

std::unique_ptr<TraceLines> open_trace_lines(const std::filesystem::path& file,
                                             const std::string& name) {
  if (is_recording(file)) {
    return std::make_unique<RecordedLines>(file);
  }
  return std::make_unique<TextLines>(file, name);
}

bool is_text_trace(const std::filesystem::path& file) {
  const std::string extension = (file.extension() == ".gz" ? file.stem() : file).extension();
  std::error_code ignored;  // a pipe can be read only once, so it is not sniffed
  const bool is_regular = std::filesystem::is_regular_file(file, ignored);
  if (same_name(extension, ".jsonl") || same_name(extension, ".ndjson")) {
    return !is_regular || !is_recording(file);
  }
  try {
    return is_regular && !same_name(extension, ".toml") && begins_as_trace(file);
  } catch (const Error& /*it is not text*/) {
    return false;
  }
}

bool is_trace(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(file, ignored) && is_recording(file)
             ? Reader(file).header().is_trace
             : is_text_trace(file);
}

}  // namespace lockstep
