#pragma once

// The one place that starts, watches and ends other processes.

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lockstep {

/// Whether the kernel randomises a child's addresses.
enum class Addresses { inherited, fixed, random };

/// Whether this process may turn that off. A container's filter of system calls often forbids it.
bool can_fix_addresses();

/// How to start another build.
struct ChildCommand {
  /// The path of a program, or else shell text such as `ssh host lockstep`.
  std::string command;
  std::map<std::string, std::string> environment{};  ///< added to our own
  /// The time limit for starting, and then for each response.
  std::chrono::milliseconds timeout = std::chrono::seconds(60);
  Addresses addresses = Addresses::inherited;
};

/// How to start a program directly, without a shell.
struct ProgramLaunch {
  std::vector<std::string> words;                    ///< the first is a path, or a name on the PATH
  std::string folder;                                ///< to run it in
  std::map<std::string, std::string> environment{};  ///< added to our own
  std::optional<int> output{};                       ///< its stdout, which is otherwise dropped
  int errors = 2;                                    ///< its stderr
  std::string scratch{};  ///< a folder to delete should this process be killed
  Addresses addresses = Addresses::inherited;
};

/// A child process and a socket to it. The child is killed when this object is destroyed, or when
/// this process is killed. The constructors throw `Error` when it cannot be started.
class ChildProcess {
 public:
  /// Runs a command with `argument` appended, and the socket as its stdin and stdout. Whatever the
  /// command starts is killed with it.
  ChildProcess(const ChildCommand& child, const std::string& argument);

  /// Runs a program with no stdin and no socket. Whatever it starts is killed with it. Throws
  /// `std::system_error` if the program is missing or cannot be executed.
  explicit ChildProcess(const ProgramLaunch& launch);

  /// Forks, and calls `main` with the child's end of the socket. The child exits with what `main`
  /// returns, without running destructors. This process must have no other thread.
  explicit ChildProcess(const std::function<int(int socket)>& main);

  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { terminate(); }

  [[nodiscard]] int socket() const { return socket_; }

  /// Returns all that the child writes, until it closes its output.
  [[nodiscard]] std::string read_to_end() const;

  /// Waits for the child to end, and returns its status as `waitpid` gives it. Returns nothing if
  /// it is still running after `timeout`, or has been waited for already.
  std::optional<int> wait(std::optional<std::chrono::milliseconds> timeout = std::nullopt);

 private:
  void start_guard(const std::string& scratch);
  void terminate();

  pid_t guard_ = 0;  ///< leads a command's process group, and kills it when `lifeline_` closes
  pid_t child_ = 0;
  int lifeline_ = -1;
  int socket_ = -1;
};

/// Writes all of `bytes` to a socket. Returns false if the other end is gone.
bool send_all(int socket, std::string_view bytes);

/// Turns a status from `wait` into "exited with status 127" or "was killed by signal 11 (...)".
std::string describe_exit_status(int status);

/// Starts a program from the PATH that outlives this process, ignores its Ctrl-C and prints
/// nothing. Returns false if there is no such program.
bool start_detached(std::vector<std::string> words);

/// Returns the command that starts this program: the variable LOCKSTEP_SELF, which a program under
/// an emulator needs, or else the path of its own file.
std::string this_program();

}  // namespace lockstep
