#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

namespace lockstep {

/// A file, or a pipe, that is read from front to back. Every failure is an `Error` that names it.
class InputFile {
 public:
  explicit InputFile(std::filesystem::path path);

  /// Reads `count` bytes, or fewer at the end. It allocates for the data present, not for `count`.
  std::string read(std::size_t count);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::size_t position() const { return position_; }

 private:
  struct Close {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
  };

  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, Close> stream_;
  std::size_t position_ = 0;
};

/// Returns a hash of the file's contents.
std::uint64_t digest_of_file(const std::filesystem::path& path);

/// Whether `a` is a regular file with the contents of `b`.
bool same_bytes(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace lockstep
