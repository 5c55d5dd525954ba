#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/contract/value.h"

namespace lockstep {

/// Parses TOML into `Value`s, and remembers where each field came from.
class TomlSource {
 public:
  /// Parses one file. `path` is the field that its table becomes, and is empty for the main file,
  /// which must be parsed first. Throws an `Error` with the file, line and column.
  Value parse(std::string_view text, const std::filesystem::path& file, const std::string& path);

  /// Returns the `file:line:column` of a field, or of the nearest field around it that a file has.
  [[nodiscard]] std::string where(std::string_view path) const;

  /// Returns the error with its source location, as `file:line:column: cause`.
  [[nodiscard]] Error locate(const FieldError& error) const;

  [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }

 private:
  struct Place {
    std::string where;
    bool written = false;  ///< whether a file has the field itself
  };
  struct Parsed;

  [[nodiscard]] Place find(std::string_view path) const;

  std::vector<std::filesystem::path> files_;
  std::vector<std::shared_ptr<const Parsed>> parsed_;  ///< of each of the files
};

}  // namespace lockstep
