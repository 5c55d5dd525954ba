#include "replayer/traces/ignored_paths.h"

#include <algorithm>

#include "core/base/error.h"

namespace lockstep {
namespace {

constexpr std::size_t no_match = std::string_view::npos;

bool ends_step(std::string_view rest, std::size_t at) {
  return at == rest.size() || rest[at] == '.' || rest[at] == '[';
}

}  // namespace

IgnoredPaths::IgnoredPaths(std::vector<std::string> paths)
    : paths_(std::move(paths)), is_used_(paths_.size()) {
  for (const std::string& path : paths_) {
    if (path.empty() || path.front() == '[' || path.back() == '.' ||
        std::ranges::count(path, '[') != std::ranges::count(path, ']')) {
      throw Error("cannot ignore '" + path +
                  "': expected a path such as rng, units[].x or units[id=7].x");
    }
    if (path == "*" || path == "tick") {
      throw Error("cannot ignore '" + path + "': nothing would be compared");
    }
    rests_.push_back({rests_.size(), 0});
    names_ids_ = names_ids_ || path.find("[id=") != std::string::npos;
    may_ignore_ids_ = may_ignore_ids_ || path.ends_with(".id") || path.ends_with(".*");
  }
}

template <class Match>
bool IgnoredPaths::enter(const Match& matched_length) {
  const std::size_t first = levels_.back();
  levels_.push_back(rests_.size());
  bool is_ignored = false;
  for (std::size_t index = first; index < levels_.back(); ++index) {
    const auto [path, from] = rests_[index];
    const std::string_view rest = std::string_view(paths_[path]).substr(from);
    if (const std::size_t length = matched_length(rest); length == rest.size()) {
      is_ignored = is_used_[path] = true;
    } else if (length != no_match) {
      rests_.push_back({path, from + length + (rest[length] == '.' ? 1 : 0)});
    }
  }
  return is_ignored;
}

bool IgnoredPaths::enter_key(std::string_view key) {
  return enter([&](std::string_view rest) {
    return rest.starts_with(key) && ends_step(rest, key.size()) ? key.size()
           : rest.starts_with('*') && ends_step(rest, 1)        ? 1
                                                                : no_match;
  });
}

bool IgnoredPaths::enter_item(std::size_t index, std::string_view id) {
  return enter([&](std::string_view rest) -> std::size_t {
    if (!rest.starts_with('[')) {
      return 0;
    }
    const std::string_view which = rest.substr(1, rest.find(']') - 1);
    const bool matches =
        which.empty() || which == "*" || which == "id=*" ||
        (which.starts_with("id=") ? which.substr(3) == id : which == std::to_string(index));
    return matches ? std::min(which.size() + 2, rest.size()) : no_match;
  });
}

void IgnoredPaths::leave() {
  rests_.resize(levels_.back());
  levels_.pop_back();
}

std::vector<std::string> IgnoredPaths::unused() const {
  std::vector<std::string> paths;
  for (std::size_t index = 0; index < paths_.size(); ++index) {
    if (!is_used_[index]) {
      paths.push_back(paths_[index]);
    }
  }
  return paths;
}

}  // namespace lockstep
