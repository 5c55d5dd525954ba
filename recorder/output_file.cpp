#include "recorder/output_file.h"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <string>
#include <system_error>
#include <utility>

#include "core/base/error.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_prefix = ".lockstep-";

fs::path temporary_beside(const fs::path& target) {
  static std::atomic<unsigned> count = 0;
  return target.parent_path() / (std::string(temporary_prefix) + std::to_string(getpid()) + "-" +
                                 std::to_string(count++) + ".tmp");
}

bool is_abandoned(const std::string& name) {
  if (!name.starts_with(temporary_prefix) || !name.ends_with(".tmp")) {
    return false;
  }
  pid_t writer = 0;
  std::from_chars(name.data() + temporary_prefix.size(), name.data() + name.size(), writer);
  return writer > 0 && kill(writer, 0) != 0 && errno == ESRCH;
}

}  // namespace

OutputFile::OutputFile(Destination destination)
    : destination_(std::move(destination)), target_(destination_.path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(target_, ignored);
  if (target_.filename().empty() || fs::is_directory(status)) {
    throw Error("'" + target_.string() + "' is a folder; name a file to write");
  }
  if (!fs::is_other(status)) {
    refuse_to_replace();
    if (fs::exists(status)) {
      target_ = fs::canonical(target_);
    }
    temporary_ = temporary_beside(target_);
  }
  stream_ = std::fopen(location().c_str(), "wbe");
  if (stream_ == nullptr) {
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

void OutputFile::close() {
  if (stream_ == nullptr) {
    return;
  }
  flush();
  const bool synced = fsync(fileno(stream_)) == 0 || errno == EINVAL;  // a pipe has no disk
  if (!synced || std::fclose(std::exchange(stream_, nullptr)) != 0) {
    fail();
  }
}

void OutputFile::publish() {
  if (temporary_.empty()) {
    return;
  }
  refuse_to_replace();  // again: it may have appeared meanwhile
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) {
    fail();
  }
  temporary_.clear();
}

void OutputFile::commit() {
  close();
  publish();
}

void OutputFile::refuse_to_replace() const {
  std::error_code ignored;
  for (const fs::path& input : destination_.inputs) {
    if (fs::equivalent(input, target_, ignored)) {
      throw Error(destination_.path.string() + ": is also an input; write to another file");
    }
  }
  if (!destination_.force && fs::exists(target_, ignored)) {
    throw Error(destination_.path.string() + ": already exists; add --force to replace it");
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
    if (std::error_code ignored; is_abandoned(each->path().filename().string())) {
      fs::remove(each->path(), ignored);
    }
  }
}

}  // namespace lockstep
