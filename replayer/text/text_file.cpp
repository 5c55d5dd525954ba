#include "replayer/text/text_file.h"

#include <unicode/ucnv.h>

#include <array>
#include <cstring>
#include <utility>

#include "core/base/error.h"
#include "recorder/input_file.h"

namespace lockstep {
namespace {

constexpr std::size_t block_size = std::size_t{64} << 10U;
constexpr std::size_t max_line_bytes = std::size_t{16} << 20U;
constexpr std::size_t max_file_bytes = std::size_t{64} << 20U;

}  // namespace

/// Converts the blocks of a file to UTF-8 with ICU. A character may span two blocks.
class TextFile::Decoder {
 public:
  explicit Decoder(const char* encoding)
      : from_(ucnv_open(encoding, &status_)), to_(ucnv_open("UTF-8", &status_)) {
    ucnv_setToUCallBack(from_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status_);
  }

  /// An empty block ends the file. At a malformed character, returns the text before it.
  std::string decode(std::string_view block) {
    std::string text(U8_MAX_LENGTH * (block.size() + 1), '\0');
    char* target = text.data();
    const char* source = block.data();
    ucnv_convertEx(to_.getAlias(), from_.getAlias(), &target, target + text.size(), &source,
                   source + block.size(), pivot_.data(), &pivot_source_, &pivot_target_,
                   pivot_.data() + pivot_.size(), 0, block.empty() ? 1 : 0, &status_);
    if (failed()) {  // the text before the bad character is still in the pivot
      UErrorCode ignored = U_ZERO_ERROR;
      const UChar* waiting = pivot_source_;
      ucnv_fromUnicode(to_.getAlias(), &target, text.data() + text.size(), &waiting, pivot_target_,
                       nullptr, 1, &ignored);
    }
    text.resize(target - text.data());
    return text;
  }

  [[nodiscard]] bool failed() const { return U_FAILURE(status_) != 0; }

 private:
  UErrorCode status_ = U_ZERO_ERROR;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_source_ = pivot_.data();
  UChar* pivot_target_ = pivot_.data();
};

TextFile::TextFile(std::filesystem::path path, ReadBlock read_block)
    : path_(std::move(path)), read_block_(std::move(read_block)), block_(read_block_()) {
  std::int32_t mark_size = 0;
  UErrorCode status = U_ZERO_ERROR;
  const char* encoding = ucnv_detectUnicodeSignature(
      block_.data(), static_cast<std::int32_t>(block_.size()), &mark_size, &status);
  block_.erase(0, mark_size);
  if (encoding != nullptr && std::string_view(encoding) != "UTF-8") {
    decoder_ = std::make_unique<Decoder>(encoding);
    block_ = decoder_->decode(block_);
  }
}

TextFile::~TextFile() = default;

std::optional<std::string> TextFile::next_line() {
  std::string line;
  return read_line(line) ? std::optional(std::move(line)) : std::nullopt;
}

bool TextFile::read_line(std::string& line) {
  if (after_return_ && has_more() && block_[taken_] == '\n') {
    ++taken_;
  }
  after_return_ = false;
  ++line_number_;  // first, so that a bad first character is reported on its own line
  if (!has_more()) {
    --line_number_;
    return false;
  }
  line.clear();
  line_is_ended_ = false;
  while (has_more()) {
    const std::size_t end = taken_ + std::strcspn(&block_[taken_], "\r\n");  // or a zero byte
    line.append(block_, taken_, end - taken_);
    taken_ = end;
    if (line.size() > max_line_bytes) {
      refuse("the line is longer than 16 MB, which is the limit");
    }
    if (end < block_.size()) {
      if (block_[end] == '\0') {
        refuse(
            "this is not a text file, or it is UTF-16 without a byte-order mark; save it as UTF-8");
      }
      after_return_ = block_[taken_++] == '\r';
      line_is_ended_ = true;
      break;
    }
  }
  return true;
}

bool TextFile::has_more() {
  for (bool ended = false; taken_ == block_.size();) {
    if (decoder_ && decoder_->failed()) {
      refuse("this is not valid in the encoding of its byte-order mark; save the file as UTF-8");
    }
    if (ended) {
      return false;
    }
    std::string bytes = read_block_();
    ended = bytes.empty();
    block_ = decoder_ ? decoder_->decode(bytes) : std::move(bytes);
    taken_ = 0;
  }
  return true;
}

void TextFile::refuse(const std::string& cause) const {
  throw Error(path().string() + ":" + std::to_string(line_number_) + ": " + cause);
}

std::string read_text_file(const std::filesystem::path& path) {
  const auto check_size = [&](std::uintmax_t size) {
    if (size > max_file_bytes) {
      throw Error(path.string() + ": is larger than 64 MB, which is the limit");
    }
  };
  InputFile input(path);
  TextFile file(path, [&] { return input.read(block_size); });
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
