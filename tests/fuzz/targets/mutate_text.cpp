#include <algorithm>

#include "tests/fuzz/targets/target.h"

namespace lockstep::fuzz {
namespace {

constexpr std::array<std::string_view, 24> odd_numbers{
    "0",     "1",   "2",    "3",     "7",   "-1",   "0.5",        "0.001",
    "1e-30", "24",  "60",   "255",   "256", "1000", "49999",      "-50000",
    "1e6",   "9e8", "1e30", "1e308", "nan", "inf",  "4294967295", "9223372036854775807"};

}  // namespace

void Mutator::change_text(Bytes& text) {
  std::string changed(text_of(text));
  const std::size_t from = random.below(changed.size());
  const std::size_t digit = changed.find_first_of("0123456789", from);
  if (digit == std::string::npos || one_in(3)) {
    return scramble(text);
  }
  if (one_in(4)) {
    const std::size_t begin = changed.rfind('\n', from) + 1;
    const std::string line = changed.substr(begin, changed.find('\n', begin) - begin) + '\n';
    changed.replace(begin, line.size(), one_in(2) ? "" : line + line);
  } else {
    const std::size_t begin = changed.find_last_not_of("0123456789.-", digit) + 1;
    changed.replace(begin, changed.find_first_not_of("0123456789.", digit) - begin,
                    pick(odd_numbers));
  }
  text = bytes_in(changed);
}

}  // namespace lockstep::fuzz
