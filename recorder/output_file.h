#pragma once

// Writes files atomically, and guards against overwriting them by accident.

#include <cstdio>
#include <filesystem>
#include <string_view>
#include <vector>

#include "core/contract/pack.h"

namespace lockstep {

/// An output path, and the rules for overwriting what is there.
struct Destination {
  std::filesystem::path path;
  bool force = false;                           ///< whether an existing file may be replaced
  std::vector<std::filesystem::path> inputs{};  ///< never replaced, even by force
};

/// A file that is written atomically. It has a temporary name beside its destination, and is
/// deleted unless it is published. A device or a pipe is written directly. Every failure is an
/// `Error` that names the destination.
class OutputFile {
 public:
  explicit OutputFile(Destination destination);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  void write(ByteView bytes);

  /// Flushes buffered data to the operating system, so that it survives a crash of this process.
  void flush();

  /// Syncs the file to disk and closes it.
  void close();

  /// Renames the file to its destination. If it is still open, writing continues there.
  void publish();

  /// Closes, then publishes.
  void commit();

  /// Returns the file's current path, which is the temporary one until `publish`.
  [[nodiscard]] const std::filesystem::path& location() const {
    return temporary_.empty() ? target_ : temporary_;
  }

 private:
  void refuse_to_replace() const;
  [[noreturn]] void fail() const;

  Destination destination_;
  std::filesystem::path target_;     ///< with symbolic links followed
  std::filesystem::path temporary_;  ///< empty once published
  std::FILE* stream_ = nullptr;
};

/// Removes the temporary files that killed processes left in a folder and its subfolders.
void remove_abandoned_files(const std::filesystem::path& folder);

}  // namespace lockstep
