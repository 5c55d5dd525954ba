#include "tools/app/cli/piped_input.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>

#include "recorder/container.h"
#include "recorder/output_file.h"
#include "replayer/traces/trace_source.h"
#include "tools/app/cli/console.h"

namespace lockstep {
namespace {

std::optional<int> pipe_named_by(const std::filesystem::path& file) {
  std::error_code ignored;
  return is_fifo(file, ignored) ? descriptor_named_by(file) : std::nullopt;
}

/// Waits for the first byte, and leaves it in the pipe. Returns nothing if none can be read.
std::optional<char> peek_at_pipe(int descriptor) {
  std::array<int, 2> scratch{};
  if ((fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_WRONLY || pipe(scratch.data()) != 0) {
    return std::nullopt;
  }
  pollfd readable{descriptor, POLLIN, 0};  // `tee` does not wait on a non-blocking pipe
  char byte = 0;
  const bool has_byte = poll(&readable, 1, -1) == 1 && tee(descriptor, scratch[1], 1, 0) == 1 &&
                        read(scratch[0], &byte, 1) == 1;
  close(scratch[0]);
  close(scratch[1]);
  return has_byte ? std::optional(byte) : std::nullopt;
}

/// A named pipe that is opened again after its writer has left would wait for another.
bool is_anonymous(const std::filesystem::path& pipe) {
  std::error_code ignored;
  return canonical(pipe, ignored).empty();
}

bool holds_stored_run(const std::filesystem::path& file) {
  const std::optional<int> descriptor = pipe_named_by(file);
  const std::optional<char> first =
      descriptor && is_anonymous(file) ? peek_at_pipe(*descriptor) : std::nullopt;
  return first && (*first == recording_magic.front() || *first == '{');
}

void replace_pipe(const std::filesystem::path& file, const TemporaryFile& copy) {
  copy_pipe(file, copy);
  if (copy.size() == 0) {
    throw Error(file.string() + ": the pipe is empty");
  }
  dup2(copy.descriptor(), pipe_named_by(file).value_or(-1));
}

}  // namespace

void spool_pipe(const std::filesystem::path& file) {
  if (pipe_named_by(file)) {
    replace_pipe(file, TemporaryFile());
  }
}

void spool_piped_runs(const Invocation& invocation, const std::string& argument) {
  for (const std::string& file : invocation.texts(argument)) {
    if (!holds_stored_run(file)) {
      continue;
    }
    std::optional<TemporaryFile> copy;
    try {
      copy.emplace();
    } catch (const Error& error) {  // a command that reads it only once still works
      log_warning(file + ": " + error.what());
      continue;
    }
    replace_pipe(file, *copy);
  }
}

}  // namespace lockstep
