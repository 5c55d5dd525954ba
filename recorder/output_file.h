#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>
#include <vector>

#include "core/contract/pack.h"

namespace lockstep {

/// Where to write, and what may be lost by it.
struct Destination {
  std::filesystem::path path;
  bool force = false;                           ///< whether an existing file may be replaced
  std::vector<std::filesystem::path> inputs{};  ///< never replaced, even by force
};

/// A file that appears whole or not at all. It is written under a temporary name beside its
/// destination, and vanishes unless it is published. A device or a pipe is written directly.
/// Every failure is an `Error` that names the destination.
class OutputFile {
 public:
  explicit OutputFile(Destination destination);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  void write(ByteView bytes);

  /// Hands what has been written to the system, where it survives this process.
  void flush();

  /// Waits until all is on the disk. Nothing can be written afterwards.
  void close();

  /// Gives the file its name. One that is still open goes on growing there.
  void publish();

  /// Closes, then publishes.
  void commit();

  /// Where the bytes are at present.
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

/// Removes the temporary files, in a folder and below it, of processes that were killed.
void remove_abandoned_files(const std::filesystem::path& folder);

}  // namespace lockstep
