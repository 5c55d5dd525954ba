#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace lockstep {

/// Reads a text file line by line, as UTF-8. A byte-order mark names the file's encoding, and
/// without one it is UTF-8. Lines end in LF, CRLF or CR. Every failure is an `Error` that names the
/// file.
class TextFile {
 public:
  /// Returns the next bytes of a file, or none at its end.
  using ReadBlock = std::function<std::string()>;

  /// Reads the text from `read_block`. `path` is only for messages.
  TextFile(std::filesystem::path path, ReadBlock read_block);
  ~TextFile();

  /// Returns the next line without its ending, or nothing at the end of the file.
  std::optional<std::string> next_line();

  /// The same into `line`, whose memory is reused. Returns false at the end of the file.
  bool read_line(std::string& line);

  /// Whether the line that was read last has an ending.
  [[nodiscard]] bool line_is_ended() const { return line_is_ended_; }

  /// The number of the line that was read last, from 1.
  [[nodiscard]] std::size_t line_number() const { return line_number_; }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  class Decoder;

  /// Refills `block_` once it is used up. Returns false at the end of the file.
  bool has_more();
  [[noreturn]] void refuse(const std::string& cause) const;

  std::filesystem::path path_;
  ReadBlock read_block_;
  std::unique_ptr<Decoder> decoder_;
  std::string block_;
  std::size_t taken_ = 0;  ///< bytes of `block_`
  bool after_return_ = false;
  bool line_is_ended_ = false;
  std::size_t line_number_ = 0;
};

/// Reads a whole file of at most 64 MB, with LF after each line.
std::string read_text_file(const std::filesystem::path& path);

}  // namespace lockstep
