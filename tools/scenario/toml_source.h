#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/contract/value.h"

namespace lockstep {

/// Parses TOML into `Value`s, and remembers where each field came from.
class TomlSource {
 public:
  /// `path` is the field that the file's table will be: empty for the main file, which comes first.
  /// Throws an `Error` with file, line and column.
  Value parse(std::string_view text, const std::filesystem::path& file, const std::string& path);

  /// `file:line:column` of a field, or of the nearest field around it that a file has.
  [[nodiscard]] std::string where(std::string_view path) const;

  /// The error as a person can act on it: `file:line:column: cause`.
  [[nodiscard]] Error locate(const FieldError& error) const;

  [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }

 private:
  struct Place {
    std::size_t file = 0;
    std::size_t line = 1;
    std::size_t column = 1;
  };
  class Converter;

  std::vector<std::filesystem::path> files_;
  std::map<std::string, Place> places_;  ///< by folded path, since keys match in any case
};

}  // namespace lockstep
