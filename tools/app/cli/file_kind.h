#pragma once

#include <filesystem>
#include <string_view>

namespace lockstep {

/// What a file holds, as far as the rule for outputs needs to know.
enum class FileKind {
  empty,
  recording,
  trace,
  lfs_pointer,  ///< stands for a file that Git LFS has not fetched
  scenario,
  level,  ///< any TOML that is not a scenario
  program,
  summary,   ///< the `.txt` beside a golden
  report,    ///< HTML, Markdown or JUnit
  one_line,  ///< a short one, as a placeholder is
  other,
};

/// Recognises a regular file by its first bytes or, failing that, by its extension.
FileKind kind_of_file(const std::filesystem::path& file);

/// Returns the kind with its article, such as "a recording".
std::string_view describe(FileKind kind);

}  // namespace lockstep
