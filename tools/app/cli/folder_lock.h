#pragma once

#include <filesystem>
#include <functional>

namespace lockstep {

/// An exclusive lock on a folder, between processes. It creates no file, and the system releases it
/// when its process ends for any reason.
class FolderLock {
 public:
  /// Blocks until it has the lock. Calls `before_waiting` first if another process holds it.
  FolderLock(const std::filesystem::path& folder, const std::function<void()>& before_waiting);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  /// False when the folder cannot be opened, or when its file system has no such locks.
  [[nodiscard]] bool held() const { return held_; }

 private:
  int descriptor_;
  bool held_ = false;
};

}  // namespace lockstep
