#include "replayer/process/forked_copy.h"

#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>

#include "replayer/process/child_process.h"

namespace lockstep {
namespace {

// The last byte of a copy's answer.
constexpr char copy_returned = '+';
constexpr char copy_threw = '-';

int socket_to_original = -1;

}  // namespace

bool has_one_thread() {
  std::error_code ignored;
  return std::distance(std::filesystem::directory_iterator("/proc/self/task", ignored), {}) == 1;
}

void return_from_forked_copy(const Bytes& bytes) {
  _exit(send_all(socket_to_original, std::string(bytes.begin(), bytes.end()) + copy_returned) ? 0
                                                                                              : 1);
}

Bytes bytes_from_forked_copy(const std::function<Bytes()>& work) {
  ChildProcess copy([&](int socket) {
    socket_to_original = socket;
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    try {
      return_from_forked_copy(work());
    } catch (const std::exception& error) {
      return send_all(socket, std::string(error.what()) + copy_threw) ? 0 : 1;
    }
  });
  std::string answer = copy.read_to_end();
  if (const int status = copy.wait().value_or(0); status != 0 || answer.empty()) {
    throw Error("it " + describe_exit_status(status));
  }
  const bool has_thrown = answer.back() == copy_threw;
  answer.pop_back();
  return has_thrown ? throw Error(answer) : Bytes(answer.begin(), answer.end());
}

}  // namespace lockstep
