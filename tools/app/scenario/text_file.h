#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "recorder/input_file.h"

namespace lockstep {

/// The lines of a text file as people save it, in UTF-8: with or without a byte-order mark, in
/// UTF-8 or UTF-16, with LF, CRLF or CR. Every failure is an `Error` that names the file.
class TextFile {
 public:
  explicit TextFile(const std::filesystem::path& path);

  /// The next line, without its ending; none at the end of the file.
  std::optional<std::string> next_line();

  /// Of the line that was read last, from 1.
  [[nodiscard]] std::size_t line_number() const { return line_number_; }
  [[nodiscard]] const std::filesystem::path& path() const { return file_.path(); }

 private:
  enum class Encoding { utf8, utf16_little, utf16_big };

  std::optional<char32_t> next_byte();
  std::optional<char32_t> next_unit();
  void append(std::string& line, char32_t unit);
  [[noreturn]] void refuse(const std::string& cause) const;

  InputFile file_;
  std::string block_;
  std::size_t taken_ = 0;  ///< of `block_`
  Encoding encoding_ = Encoding::utf8;
  bool after_return_ = false;
  std::size_t line_number_ = 0;
};

/// A whole file of at most 64 MB, with LF after each line.
std::string read_text_file(const std::filesystem::path& path);

}  // namespace lockstep
