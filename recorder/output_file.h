#pragma once

// Writes files atomically, and guards against overwriting them by accident.

#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "core/contract/pack.h"

namespace lockstep {

/// An output path, and the rules for overwriting what is there.
struct Destination {
  std::filesystem::path path;
  bool force = false;                           ///< whether an existing file may be replaced
  std::vector<std::filesystem::path> inputs{};  ///< never replaced, even by force
  /// Called with an existing file before it is replaced. It throws an `Error` to keep the file.
  std::function<void(const std::filesystem::path&)> before_replacing{};
  /// An open descriptor to write to. `path` is then only a name for messages.
  std::optional<int> descriptor{};
  bool append = false;  ///< add to the end of the file, in place of replacing it
};

/// Returns the absolute path that writing to `path` creates or replaces, past any symbolic links.
std::filesystem::path end_of_links(const std::filesystem::path& path);

/// Returns the descriptor of this process that `path` names, such as 1 for `/dev/stdout`.
std::optional<int> descriptor_named_by(const std::filesystem::path& path);

/// A file that is written atomically. It has a temporary name beside its destination, and is
/// deleted unless it is published. It takes the mode of a file that it replaces, and it is locked
/// while open, so that no other `OutputFile` replaces it. A device, a pipe or an open descriptor is
/// written directly. Every failure is an `Error` that names the destination.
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

  /// Renames the file to `path`, in the same folder. Returns false if that name is taken.
  [[nodiscard]] bool publish_as_new(const std::filesystem::path& path);

  /// Syncs, publishes and closes.
  void commit();

  [[nodiscard]] bool is_published() const { return temporary_.empty(); }

  /// Returns the file's current path, which is the temporary one until `publish`.
  [[nodiscard]] const std::filesystem::path& location() const {
    return temporary_.empty() ? target_ : temporary_;
  }

 private:
  [[nodiscard]] int open_temporary();
  void open_stream(int descriptor);
  void sync();
  void refuse_inputs() const;
  void check_target() const;
  [[noreturn]] void fail() const;

  Destination destination_;
  std::filesystem::path target_;     ///< absolute, since a game may change the working folder
  std::filesystem::path temporary_;  ///< empty once published
  std::FILE* stream_ = nullptr;
};

/// Removes the temporary files that killed processes left in a folder and its subfolders.
void remove_abandoned_files(const std::filesystem::path& folder);

}  // namespace lockstep
