// Laws of the containers that are stored through a codec.

#include <deque>
#include <map>
#include <unordered_map>

#include "core/contract/document.h"
#include "core/contract/types/codecs.h"
#include "tests/properties/draw.h"

namespace lockstep {
namespace {

using DrawnEntries = std::vector<std::pair<std::int64_t, std::string>>;

/// Small keys come up often, so some repeat.
DrawnEntries draw_entries() {
  DrawnEntries entries(draw_below(20));
  for (auto& entry : entries) {
    entry = {draw_number<std::int64_t>(), draw_text()};
  }
  return entries;
}

RC_GTEST_PROP(Containers, ReadBackWhatTheyPacked, ()) {
  std::map<std::string, std::deque<std::pair<std::int64_t, std::string>>> nested;
  for (const auto& entry : draw_entries()) {
    nested[draw_text()].push_back(entry);
  }
  RC_ASSERT(from_value<decltype(nested)>(to_value(nested)) == nested);
}

RC_GTEST_PROP(Containers, PackAlikeWhateverTheirBucketsAndHistory, ()) {
  const DrawnEntries entries = draw_entries();
  using Multimap = std::unordered_multimap<std::int64_t, std::string>;
  const Multimap forward(entries.begin(), entries.end());
  const Multimap backward(entries.rbegin(), entries.rend(), 1 + draw_below(200));
  RC_ASSERT(pack(forward) == pack(backward));
  RC_ASSERT(from_value<Multimap>(to_value(forward)) == forward);

  const std::unordered_map<std::int64_t, std::string> unique(entries.begin(), entries.end());
  RC_ASSERT(pack(unique) == pack(std::map(unique.begin(), unique.end())));
}

}  // namespace
}  // namespace lockstep
