#include "tools/app/scenario/toml_limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/error.h"

namespace lockstep {
namespace {

constexpr std::size_t max_open_brackets = 64;
constexpr std::size_t max_dots_per_key = 64;
constexpr std::size_t max_key_length = 1000;
constexpr std::size_t max_list_entries = 100'000;
constexpr std::size_t max_keys_and_values = 4'000'000;
/// The parser searches all tables made by dotted keys each time it enters one, so their number is
/// limited.
constexpr std::size_t max_total_key_dots = 100'000;

class TomlScan {
 public:
  TomlScan(std::string_view text, const std::filesystem::path& file) : text_(text), file_(file) {}

  void check() {
    for (; at_ < text_.size(); ++at_) {
      switch (const char letter = text_[at_]) {
        case ' ':
        case '\t':
        case '\r': break;
        case '#': at_ = std::min(text_.find('\n', at_), text_.size()) - 1; break;
        case '[':
        case '{': open(); break;
        case ']':
        case '}':
        case ',':
        case '=':
        case '\n': end_item(letter); break;
        case '"':
        case '\'': pass_string(); break;
        default: ++item_.size; item_.dots += letter == '.' ? 1 : 0;
      }
    }
    end_item('\n');
  }

 private:
  /// A key, or a scalar value.
  struct Item {
    std::size_t size = 0;
    std::size_t dots = 0;
  };

  void require(bool holds, std::string_view otherwise) const {
    if (!holds) {
      const auto line = std::ranges::count(text_.substr(0, at_), '\n') + 1;
      throw Error(fmt::format("{}:{}: {}, which is the limit", file_.string(), line, otherwise));
    }
  }

  void count_one() {
    require(++count_ <= max_keys_and_values, "there are more than 4 million keys and values");
  }

  void open() {
    count_one();
    require(++depth_ <= max_open_brackets, "lists and tables are nested more than 64 deep");
    commas_.at(depth_) = 0;
  }

  void end_item(char ending) {
    if (item_.size > 0) {
      count_one();
    }
    if (ending == '=' || !in_value_) {
      dots_ += item_.dots;
      require(item_.dots <= max_dots_per_key, "a key has more than 64 dots");
      require(item_.size <= max_key_length, "a key is longer than 1000 bytes");
      require(dots_ <= max_total_key_dots, "the keys have more than 100,000 dots in all");
    }
    item_ = {};
    if (ending == ',') {
      require(++commas_.at(depth_) <= max_list_entries, "a list has more than 100,000 entries");
    }
    if ((ending == ']' || ending == '}') && depth_ > 0) {
      --depth_;
    }
    in_value_ = ending == '=' || (in_value_ && (ending != '\n' || depth_ > 0));
  }

  /// Skips a string, and stops on its closing quote.
  void pass_string() {
    const std::size_t start = at_;
    const char quote = text_[at_];
    const std::string_view three = quote == '"' ? R"(""")" : "'''";
    const std::string_view mark = three.substr(text_.substr(at_).starts_with(three) ? 0 : 2);
    for (at_ += mark.size(); at_ < text_.size() && !text_.substr(at_).starts_with(mark); ++at_) {
      at_ += quote == '"' && text_[at_] == '\\' ? 1 : 0;
    }
    // One or two quotes before the closing three belong to the string.
    at_ = std::min(mark == three ? text_.find_first_not_of(quote, at_) : at_ + 1, text_.size()) - 1;
    item_.size += at_ + 1 - start;
  }

  std::string_view text_;
  const std::filesystem::path& file_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  std::size_t count_ = 0;
  std::size_t dots_ = 0;
  bool in_value_ = false;  ///< after a line's `=`; before it, brackets are a heading's
  Item item_;
  std::array<std::size_t, max_open_brackets + 1> commas_{};  ///< of the open list at each depth
};

}  // namespace

void check_toml_limits(std::string_view text, const std::filesystem::path& file) {
  TomlScan(text, file).check();
}

}  // namespace lockstep
