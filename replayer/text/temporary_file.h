#pragma once

#include <cstdint>
#include <filesystem>

#include "core/contract/pack.h"

namespace lockstep {

/// A file with no name, so that nothing is left of it however this process ends. A forked process
/// shares it. Every failure is an `Error`.
class TemporaryFile {
 public:
  /// Makes an empty one under TMPDIR.
  TemporaryFile();
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  /// Becomes the regular file at `path`, which stays readable once it is deleted.
  void take_over(const std::filesystem::path& path);

  void append(ByteView bytes) const;

  /// Returns up to `count` bytes from `offset`.
  [[nodiscard]] Bytes read(std::uint64_t offset, std::size_t count) const;

  [[nodiscard]] std::uint64_t size() const;
  [[nodiscard]] int descriptor() const { return descriptor_; }

  /// Returns a path by which this process can open it afresh.
  [[nodiscard]] std::filesystem::path path() const;

 private:
  int descriptor_;
};

/// A new folder under TMPDIR, which is deleted with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace lockstep
