#include "replayer/process/forked_copy.h"

#include <sys/resource.h>

#include <filesystem>

#include "replayer/process/child_process.h"

namespace lockstep {

bool has_one_thread() {
  std::error_code ignored;
  return std::distance(std::filesystem::directory_iterator("/proc/self/task", ignored), {}) == 1;
}

Bytes bytes_from_forked_copy(const std::function<Bytes()>& work) {
  constexpr char succeeded = '+';
  constexpr char threw = '-';
  ChildProcess copy([&](int socket) {
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    std::string answer;
    try {
      const Bytes bytes = work();
      answer = std::string(bytes.begin(), bytes.end()) + succeeded;
    } catch (const std::exception& error) {
      answer = std::string(error.what()) + threw;
    }
    return send_all(socket, answer) ? 0 : 1;
  });
  std::string answer = copy.read_to_end();
  if (const int status = copy.wait().value_or(0); status != 0 || answer.empty()) {
    throw Error("it " + describe_exit_status(status));
  }
  const bool has_thrown = answer.back() == threw;
  answer.pop_back();
  return has_thrown ? throw Error(answer) : Bytes(answer.begin(), answer.end());
}

}  // namespace lockstep
