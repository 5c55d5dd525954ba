#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

struct gzFile_s;

namespace lockstep {

/// The bytes of a file or a pipe, unpacked if it is gzipped. Every failure is an `Error` that names
/// the file.
class UnpackedFile {
 public:
  /// `name` stands for the path in messages.
  explicit UnpackedFile(const std::filesystem::path& path, const std::filesystem::path& name = {});

  /// Returns the next block, which is empty at the end of the file. Throws `DamageError` where a
  /// gzipped file is cut short.
  std::string read();

  /// Returns the block that `read` will return next.
  const std::string& peek();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  [[noreturn]] void fail(const std::string& cause) const;

  std::filesystem::path path_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
  std::optional<std::string> next_;
};

}  // namespace lockstep
