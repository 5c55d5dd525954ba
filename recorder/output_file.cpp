#include "recorder/output_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <string>
#include <system_error>
#include <utility>

#include "core/base/error.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_prefix = ".lockstep-";
constexpr int max_links = 40;

fs::path temporary_beside(const fs::path& target) {
  static std::atomic<unsigned> count = 0;
  return target.parent_path() / (std::string(temporary_prefix) + std::to_string(getpid()) + "-" +
                                 std::to_string(count++) + ".tmp");
}

enum class Lock { free, held, unknown };

/// A lock, unlike a process id, means the same in every container that shares the folder.
Lock lock_on(const fs::path& file) {
  const int descriptor = open(file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) {
    return Lock::unknown;
  }
  const Lock lock = flock(descriptor, LOCK_SH | LOCK_NB) == 0 ? Lock::free
                    : errno == EWOULDBLOCK                    ? Lock::held
                                                              : Lock::unknown;
  ::close(descriptor);
  return lock;
}

bool is_abandoned(const fs::path& file) {
  return file.filename().string().starts_with(temporary_prefix) && file.extension() == ".tmp" &&
         lock_on(file) == Lock::free;
}

/// Returns `path`, then each path that its chain of symbolic links leads through.
std::vector<fs::path> chain_of_links(const fs::path& path) {
  std::vector<fs::path> chain{path};
  for (std::error_code ignored; chain.size() < max_links && is_symlink(chain.back(), ignored);) {
    chain.push_back(chain.back().parent_path() / fs::read_symlink(chain.back(), ignored));
  }
  return chain;
}

}  // namespace

fs::path end_of_links(const fs::path& path) { return fs::absolute(chain_of_links(path).back()); }

std::optional<int> descriptor_named_by(const fs::path& path) {
  for (const fs::path& step : chain_of_links(path)) {
    const std::string name = step.filename();
    int descriptor = 0;
    if (std::error_code ignored;
        fs::equivalent(step.parent_path(), "/proc/self/fd", ignored) &&
        std::from_chars(name.data(), name.data() + name.size(), descriptor).ec == std::errc{}) {
      return descriptor;
    }
  }
  return std::nullopt;
}

OutputFile::OutputFile(Destination destination)
    : destination_(std::move(destination)), target_(destination_.path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(target_, ignored);
  if (target_.filename().empty() || fs::is_directory(status)) {
    throw Error("'" + target_.string() + "' is a folder; name a file to write");
  }
  refuse_inputs();
  if (const auto given =
          destination_.descriptor ? destination_.descriptor : descriptor_named_by(target_)) {
    open_stream(dup(*given));  // opening it by name would lose its position and its append mode
  } else if (fs::is_other(status) || destination_.append) {
    open_stream(open(target_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, DEFFILEMODE));
  } else {
    target_ = end_of_links(target_);
    check_target();
    open_stream(open_temporary());
  }
}

int OutputFile::open_temporary() {
  struct stat replaced {};
  const bool replaces = stat(target_.c_str(), &replaced) == 0;
  int descriptor = -1;
  do {  // another container may have a process with our id
    temporary_ = temporary_beside(target_);
    descriptor = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                      replaces ? S_IRUSR | S_IWUSR : DEFFILEMODE);
  } while (descriptor < 0 && errno == EEXIST);
  if (descriptor >= 0) {  // both calls may fail on a file system without locks or modes
    flock(descriptor, LOCK_EX);
    if (replaces) {
      fchmod(descriptor, replaced.st_mode & ACCESSPERMS);
    }
  }
  return descriptor;
}

/// Moves the file past the standard descriptors. If one of those is closed, the file would get its
/// number, and with it everything that the process prints.
void OutputFile::open_stream(int descriptor) {
  if (descriptor < 0) {
    fail();
  }
  const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  stream_ = moved < 0 ? nullptr : fdopen(moved, "wb");
  const int cause = errno;
  ::close(descriptor);
  if (stream_ == nullptr) {
    ::close(moved);
    std::remove(temporary_.c_str());
    errno = cause;
    fail();
  }
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr) {
    std::fclose(stream_);
  }
  if (!temporary_.empty()) {
    std::remove(temporary_.c_str());
  }
}

void OutputFile::write(std::string_view text) {
  ensure(stream_ != nullptr, "a closed file is not written to");
  if (!text.empty() && std::fwrite(text.data(), 1, text.size(), stream_) != text.size()) {
    fail();
  }
}

void OutputFile::write(ByteView bytes) {
  write(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

void OutputFile::flush() {
  if (std::fflush(stream_) != 0) {
    fail();
  }
}

void OutputFile::sync() {
  flush();
  if (fsync(fileno(stream_)) != 0 && errno != EINVAL) {  // a pipe has no disk
    fail();
  }
}

void OutputFile::close() {
  if (stream_ == nullptr) {
    return;
  }
  sync();
  flock(fileno(stream_), LOCK_UN);  // a forked process would keep it
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) {
    fail();
  }
}

void OutputFile::publish() {
  if (temporary_.empty() || publish_as_new(target_)) {
    return;
  }
  check_target();  // again: it may have appeared or changed meanwhile
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) {
    fail();
  }
  temporary_.clear();
}

bool OutputFile::publish_as_new(const fs::path& path) {
  int result = renameat2(AT_FDCWD, temporary_.c_str(), AT_FDCWD, path.c_str(), RENAME_NOREPLACE);
  if (result != 0 && errno == EINVAL) {  // NFS, for one, cannot check and rename in one step
    if (fs::exists(fs::symlink_status(path))) {
      return false;
    }
    result = std::rename(temporary_.c_str(), path.c_str());
  }
  if (result != 0 && errno != EEXIST) {
    fail();
  }
  if (result == 0) {
    target_ = path;
    temporary_.clear();
  }
  return result == 0;
}

void OutputFile::commit() {
  if (stream_ != nullptr) {
    sync();
  }
  publish();
  close();
}

void OutputFile::refuse_inputs() const {
  const fs::path written =
      destination_.descriptor ? fs::path("/proc/self/fd") / std::to_string(*destination_.descriptor)
                              : target_;
  for (const fs::path& input : destination_.inputs) {
    if (std::error_code ignored; fs::equivalent(input, written, ignored)) {
      throw Error(destination_.path.string() + ": is also an input; write to another file");
    }
  }
}

void OutputFile::check_target() const {
  std::error_code ignored;
  if (!fs::exists(fs::symlink_status(target_, ignored))) {
    return;
  }
  const std::string name = destination_.path.string();
  if (destination_.before_replacing) {
    destination_.before_replacing(
        fs::equivalent(destination_.path, target_, ignored) ? destination_.path : target_);
  }
  if (!destination_.force) {
    throw Error(name + ": already exists; add --force to replace it");
  }
  if (lock_on(target_) == Lock::held) {
    throw Error(name + ": another process is writing it; wait for that, or write to another file");
  }
}

void OutputFile::fail() const {
  const int cause = errno;
  const bool full = cause == ENOSPC || cause == EFBIG || cause == EDQUOT;
  const char* advice = full              ? "; make room and try again"
                       : cause == ENOENT ? "; create its folder first"
                                         : "";
  throw Error(destination_.path.string() +
              ": cannot write: " + std::generic_category().message(cause) + advice);
}

void remove_abandoned_files(const fs::path& folder) {
  std::error_code unreadable;
  const auto options = fs::directory_options::skip_permission_denied;
  for (fs::recursive_directory_iterator each(folder, options, unreadable), end;
       !unreadable && each != end; each.increment(unreadable)) {
    if (std::error_code ignored; is_abandoned(each->path())) {
      fs::remove(each->path(), ignored);
    }
  }
}

}  // namespace lockstep
