#pragma once

// Exceptions for the user's mistakes, and the assertion for ours.

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace lockstep {

/// A failure that the user can fix: bad input, an unreadable file, a failed write. Its message is
/// shown verbatim, so it says where, what, and what to do.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An error in one field of a document. The code that read the document from a file turns the path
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

/// Builds the path `parent.name`, as errors and diffs name a field. `item_path` builds
/// `parent[index]`.
inline std::string field_path(std::string_view parent, std::string_view name) {
  return std::string(parent) + (parent.empty() ? "" : ".") + std::string(name);
}

inline std::string item_path(std::string_view parent, std::size_t index) {
  return std::string(parent) + "[" + std::to_string(index) + "]";
}

/// Asserts an internal invariant, in every build. Throws `std::logic_error`.
constexpr void ensure(bool holds, const char* invariant) {
  if (!holds) {
    throw std::logic_error(invariant);
  }
}

}  // namespace lockstep
