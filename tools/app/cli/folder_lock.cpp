#include "tools/app/cli/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace lockstep {

FolderLock::FolderLock(const std::filesystem::path& folder,
                       const std::function<void()>& before_waiting)
    : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  held_ = flock(descriptor_, LOCK_EX | LOCK_NB) == 0;
  if (!held_ && errno == EWOULDBLOCK) {
    before_waiting();
    do {
      held_ = flock(descriptor_, LOCK_EX) == 0;
    } while (!held_ && errno == EINTR);
  }
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) {
    close(descriptor_);
  }
}

}  // namespace lockstep
