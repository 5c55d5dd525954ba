#pragma once

#include <filesystem>
#include <functional>

namespace lockstep {

/// Makes processes that ask for the same folder take turns. It leaves no file, and the system
/// releases it when its process ends, however that ends.
class FolderLock {
 public:
  /// Waits for its turn, and calls `before_waiting` if it has to.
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
