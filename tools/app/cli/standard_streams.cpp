#include "tools/app/cli/standard_streams.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "core/base/error.h"
#include "recorder/output_file.h"

namespace lockstep {
namespace {

int real_stdout = STDOUT_FILENO;
bool prints_to_stderr = false;

}  // namespace

void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) {  // `open` takes the lowest free number, which is this one
      open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
    }
  }
}

ReservedStdout::ReservedStdout(bool for_good) : for_good_(for_good) {
  if (real_stdout == STDOUT_FILENO) {
    real_stdout = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);
  }
  std::fflush(stdout);  // what the game printed before `main`, unless it has left the buffer
  setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // its last lines are seen even if it crashes
}

ReservedStdout::~ReservedStdout() {
  prints_to_stderr = false;
  if (!for_good_) {
    std::fflush(stdout);
    dup2(real_stdout, STDOUT_FILENO);
    close(std::exchange(real_stdout, STDOUT_FILENO));
  }
}

int report_descriptor() { return real_stdout; }

bool is_report_stream(const std::filesystem::path& path) {
  if (const std::optional<int> named = descriptor_named_by(path)) {
    return *named == STDOUT_FILENO;
  }
  struct stat file {};
  struct stat stream {};
  return stat(path.c_str(), &file) == 0 && fstat(real_stdout, &stream) == 0 &&
         S_ISREG(file.st_mode) && file.st_dev == stream.st_dev && file.st_ino == stream.st_ino;
}

void print(std::string_view text) {
  std::fflush(stdout);
  while (!text.empty()) {
    const ssize_t written =
        write(prints_to_stderr ? STDERR_FILENO : real_stdout, text.data(), text.size());
    if (written < 0 && errno != EINTR) {
      throw Error("cannot write the report: " + std::generic_category().message(errno));
    }
    text.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
  }
}

void print_to_stderr() { prints_to_stderr = true; }

}  // namespace lockstep
