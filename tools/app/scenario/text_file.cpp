#include "tools/app/scenario/text_file.h"

#include "core/base/error.h"

namespace lockstep {
namespace {

constexpr std::size_t block_size = std::size_t{64} << 10U;
constexpr std::size_t longest_line = std::size_t{16} << 20U;
constexpr std::size_t largest_file = std::size_t{64} << 20U;

void append_utf8(std::string& text, char32_t code) {
  const unsigned following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const unsigned lead = following == 0 ? 0 : 0xFF80U >> following;
  text += static_cast<char>(lead | (code >> (6 * following)));
  for (unsigned left = following; left > 0; --left) {
    text += static_cast<char>(0x80U | ((code >> (6 * (left - 1))) & 0x3FU));
  }
}

}  // namespace

TextFile::TextFile(const std::filesystem::path& path)
    : file_(path), block_(file_.read(block_size)) {
  // Without a mark, UTF-16 shows by the zero half of its first letter.
  const bool zero_first = block_.size() >= 2 && block_[0] == '\0';
  const bool zero_second = block_.size() >= 2 && block_[1] == '\0';
  if (block_.starts_with("\xEF\xBB\xBF")) {
    taken_ = 3;
  } else if (block_.starts_with("\xFF\xFE") || block_.starts_with("\xFE\xFF")) {
    encoding_ = block_[0] == '\xFF' ? Encoding::utf16_little : Encoding::utf16_big;
    taken_ = 2;
  } else if (zero_first != zero_second) {
    encoding_ = zero_second ? Encoding::utf16_little : Encoding::utf16_big;
  }
}

std::optional<std::string> TextFile::next_line() {
  std::optional<char32_t> unit = next_unit();
  if (after_return_ && unit == U'\n') {
    unit = next_unit();
  }
  if (!unit) {
    return std::nullopt;
  }
  ++line_number_;
  std::string line;
  for (; unit && unit != U'\n' && unit != U'\r'; unit = next_unit()) {
    append(line, *unit);
  }
  after_return_ = unit == U'\r';
  return line;
}

std::optional<char32_t> TextFile::next_byte() {
  if (taken_ == block_.size()) {
    block_ = file_.read(block_size);
    taken_ = 0;
  }
  if (block_.empty()) {
    return std::nullopt;
  }
  return static_cast<unsigned char>(block_[taken_++]);
}

std::optional<char32_t> TextFile::next_unit() {
  const std::optional<char32_t> first = next_byte();
  if (!first || encoding_ == Encoding::utf8) {
    return first;
  }
  const std::optional<char32_t> second = next_byte();
  if (!second) {
    refuse("the file ends in the middle of a UTF-16 character");
  }
  return encoding_ == Encoding::utf16_little ? *first | (*second << 8U) : *second | (*first << 8U);
}

void TextFile::append(std::string& line, char32_t unit) {
  if (unit == 0) {
    refuse("this is not a text file");
  }
  if (line.size() >= longest_line) {
    refuse("the line is longer than 16 MB, which is the limit");
  }
  if (encoding_ == Encoding::utf8) {
    line += static_cast<char>(unit);
  } else if (unit < 0xD800 || unit >= 0xE000) {
    append_utf8(line, unit);
  } else {
    const char32_t low = next_unit().value_or(0);
    if (unit >= 0xDC00 || low < 0xDC00 || low >= 0xE000) {
      refuse("this is not valid UTF-16; save the file as UTF-8");
    }
    append_utf8(line, 0x10000 + ((unit - 0xD800) << 10U) + (low - 0xDC00));
  }
}

void TextFile::refuse(const std::string& cause) const {
  throw Error(path().string() + ":" + std::to_string(line_number_) + ": " + cause);
}

std::string read_text_file(const std::filesystem::path& path) {
  const auto check_size = [&](std::uintmax_t size) {
    if (size > largest_file) {
      throw Error(path.string() + ": is larger than 64 MB, which is the limit");
    }
  };
  TextFile file(path);
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
    check_size(std::filesystem::file_size(path, ignored));
  }
  std::string text;
  while (const std::optional<std::string> line = file.next_line()) {
    text += *line;
    text += '\n';
    check_size(text.size());
  }
  return text;
}

}  // namespace lockstep
