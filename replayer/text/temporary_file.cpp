#include "replayer/text/temporary_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "core/base/error.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const std::error_code& cause) {
  throw Error("cannot use a temporary file: " + cause.message() + "; TMPDIR says where they go");
}

template <class Result>
Result checked(Result result) {
  if (result < 0) {
    fail({errno, std::generic_category()});
  }
  return result;
}

std::string name_pattern() {
  std::error_code cause;
  const fs::path folder = fs::temp_directory_path(cause);
  if (cause) {
    fail(cause);
  }
  return fs::absolute(folder) / "lockstep-XXXXXX";
}

}  // namespace

TemporaryFile::TemporaryFile() {
  std::string name = name_pattern();
  descriptor_ = checked(mkostemp(name.data(), O_CLOEXEC | O_APPEND));
  unlink(name.c_str());
}

TemporaryFile::~TemporaryFile() { close(descriptor_); }

void TemporaryFile::take_over(const fs::path& path) {
  close(std::exchange(descriptor_, checked(open(path.c_str(), O_RDONLY | O_CLOEXEC))));
}

void TemporaryFile::append(ByteView bytes) const {
  while (!bytes.empty()) {
    bytes = bytes.subspan(checked(write(descriptor_, bytes.data(), bytes.size())));
  }
}

Bytes TemporaryFile::read(std::uint64_t offset, std::size_t count) const {
  Bytes bytes(count);
  bytes.resize(checked(pread(descriptor_, bytes.data(), count, static_cast<off_t>(offset))));
  return bytes;
}

std::uint64_t TemporaryFile::size() const {
  struct stat status {};
  checked(fstat(descriptor_, &status));
  return status.st_size;
}

fs::path TemporaryFile::path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

TemporaryFolder::TemporaryFolder() {
  std::string name = name_pattern();
  checked(mkdtemp(name.data()) != nullptr ? 0 : -1);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace lockstep
