#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace lockstep {

/// A failure that the user can mend: bad input, an unreadable file, a failed write. Its message is
/// shown as it is, so it says where, what, and what to do.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An error in one field of a document. Whoever read the document from a file turns the path
/// (`level.roads[3].from`) into a line and a column.
class FieldError : public Error {
 public:
  FieldError(std::string path, std::string cause)
      : Error(path.empty() ? cause : path + ": " + cause),
        path_(std::move(path)),
        cause_(std::move(cause)) {}

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::string& cause() const { return cause_; }

 private:
  std::string path_;
  std::string cause_;
};

/// `parent.name` and `parent[index]`: how errors and diffs name a field.
inline std::string field_path(std::string_view parent, std::string_view name) {
  return std::string(parent) + (parent.empty() ? "" : ".") + std::string(name);
}

inline std::string item_path(std::string_view parent, std::size_t index) {
  return std::string(parent) + "[" + std::to_string(index) + "]";
}

/// Checks one of our own invariants. It stays on in every build.
constexpr void ensure(bool holds, const char* invariant) {
  if (!holds) {
    throw std::logic_error(invariant);
  }
}

}  // namespace lockstep
