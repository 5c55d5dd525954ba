#pragma once

#include <sys/types.h>

#include <chrono>
#include <map>
#include <string>

namespace lockstep {

/// How to start another build.
struct ChildCommand {
  /// The path of a program, or else shell text such as `ssh host lockstep`.
  std::string command;
  std::map<std::string, std::string> environment{};  ///< on top of our own
  /// How long it may take to start, and then over each answer.
  std::chrono::milliseconds timeout = std::chrono::seconds(60);
};

/// The command that starts this very program: the variable LOCKSTEP_SELF, which a program under an
/// emulator needs, or else the path of its own file.
std::string this_program();

/// From what `waitpid` gives: "exited with status 127", or "was killed by signal 11 (...)".
std::string describe_exit_status(int status);

/// A command with one more word, whose stdin and stdout are a socket to us. Neither it nor what it
/// starts outlives this object, or this process if that is killed.
class ChildProcess {
 public:
  ChildProcess(const ChildCommand& child, const std::string& word);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { end(); }

  [[nodiscard]] int socket() const { return socket_; }

  /// How it ended, once the talk has broken off.
  std::string describe_exit();

 private:
  void end();

  pid_t guard_ = 0;  ///< leads the process group, and kills it when `lifeline_` closes
  pid_t child_ = 0;
  int lifeline_ = -1;
  int socket_ = -1;
};

}  // namespace lockstep
