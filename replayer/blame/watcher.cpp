#include "replayer/blame/watcher.h"

#include <fmt/format.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

#include "replayer/blame/field_probe.h"
#include "replayer/frames/marked_step.h"
#include "replayer/process/forked_copy.h"

namespace lockstep {

std::string_view gdb_watch_script();  // watch.py

namespace {

constexpr std::chrono::seconds max_watching_time{8};
constexpr std::size_t max_hits = 2000;
constexpr unsigned max_probe_seconds = 2;

/// What gdb reads from this process's memory at each SIGTRAP.
struct WatchBoard {
  std::uint64_t is_done = 0;
  std::array<Watchpoint, max_watchpoints> watchpoints{};  ///< of size 0 where unused
};

/// Returns gdb's next line, or nothing once it has ended.
std::optional<std::string> line_from(int socket) {
  std::string line;
  for (char letter = 0; letter != '\n'; line += letter) {
    if (TEMP_FAILURE_RETRY(::read(socket, &letter, 1)) != 1) {
      return std::nullopt;
    }
  }
  line.pop_back();
  return line;
}

/// Reads the stack of each hit. A frame is a line for each of its four parts.
std::vector<std::vector<StackFrame>> stacks_from(int socket) {
  const auto next = [&] { return line_from(socket).value_or("end"); };
  std::vector<std::vector<StackFrame>> stacks;
  for (std::string line; (line = next()) != "end";) {
    if (line == "hit") {
      stacks.emplace_back();
    } else if (line == "frame" && !stacks.empty()) {
      stacks.back().push_back(
          {next(), next(), static_cast<std::uint32_t>(std::strtoul(next().c_str(), nullptr, 10)),
           next()});
    }
  }
  return stacks;
}

/// One system of one step, from the side of the process that is watched.
class WatchedSystem {
 public:
  WatchedSystem(const std::vector<Section>& sections, const WatchRequest& request, FieldProbe later)
      : sections_(sections), request_(request), later_(std::move(later)) {
    current = this;
    struct sigaction on_hit {};
    on_hit.sa_handler = [](int /*signal*/) { current->note_hit(); };
    sigaction(SIGUSR2, &on_hit, &handler_before_);
  }
  WatchedSystem(const WatchedSystem&) = delete;
  WatchedSystem& operator=(const WatchedSystem&) = delete;
  ~WatchedSystem() { sigaction(SIGUSR2, &handler_before_, nullptr); }

  [[nodiscard]] const WatchBoard& board() const { return board_; }

  void at_mark(std::uint32_t position) {
    if (position == request_.marks.first) {
      const FieldProbe probe = probe_fields(sections_, request_);
      found_.before = probe.values;
      began_ = std::chrono::steady_clock::now();
      post(watchpoints_for(probe, later_));
    } else if (position == request_.marks.last) {
      release();
      at_end_ = probe_fields(sections_, request_).values;
    }
  }

  /// Lets gdb detach.
  void release() {
    if (std::exchange(board_.is_done, 1) == 0) {
      post({});
    }
  }

  /// Keeps the hits that changed the field.
  WatchedWrites result(std::vector<std::vector<StackFrame>> stacks) {
    stacks.resize(hits_.size());
    if (!found_.is_cut) {
      hits_.push_back(at_end_);
      stacks.emplace_back();
    }
    std::uint64_t items = found_.before.items_around;
    for (std::size_t index = 0; index < hits_.size(); ++index) {
      if (!hits_[index]) {
        continue;
      }
      const bool resizes =
          std::exchange(items, hits_[index]->items_around) != hits_[index]->items_around;
      const FieldValues& last = found_.writes.empty() ? found_.before : found_.writes.back().after;
      if (hits_[index]->hashes[request_.watched] != last.hashes[request_.watched]) {
        found_.writes.push_back({*hits_[index], std::move(stacks[index]), resizes});
      }
    }
    return std::move(found_);
  }

 private:
  /// gdb has run the game out of any library code, so no lock is held. But the game may be half
  /// way through a change of its own, so a copy does the reading.
  void note_hit() {
    const int saved_errno = errno;
    std::vector<Watchpoint> next = posted_;
    try {
      const FieldProbe probe = in_forked_copy([&] {
        alarm(max_probe_seconds);
        return probe_fields(sections_, request_);
      });
      hits_.emplace_back(probe.values);
      next = watchpoints_for(probe, later_);
    } catch (const Error&) {
      hits_.emplace_back();
    }
    found_.is_cut =
        hits_.size() >= max_hits || std::chrono::steady_clock::now() - began_ > max_watching_time;
    post(found_.is_cut ? std::vector<Watchpoint>{} : next);
    errno = saved_errno;
  }

  void post(std::vector<Watchpoint> watchpoints) {
    posted_ = std::move(watchpoints);
    board_.watchpoints = {};
    std::ranges::copy(posted_, board_.watchpoints.begin());
    std::raise(SIGTRAP);
  }

  static inline WatchedSystem* current = nullptr;  ///< for the signal handler

  const std::vector<Section>& sections_;
  const WatchRequest& request_;
  FieldProbe later_;
  struct sigaction handler_before_ {};
  WatchBoard board_;
  std::vector<Watchpoint> posted_;
  std::chrono::steady_clock::time_point began_;
  std::vector<std::optional<FieldValues>> hits_;  ///< nothing where the state could not be read
  std::optional<FieldValues> at_end_;
  WatchedWrites found_;
};

/// Rehearses the step without gdb, and probes at the end of the system.
FieldProbe probe_ahead(const Run& run, const std::function<std::string()>& step,
                       const WatchRequest& request) {
  return in_forked_copy([&] {
    std::uint32_t position = 0;
    step_listening(run, step, [&](std::string_view /*system*/) {
      if (position++ == request.marks.last) {
        return_from_forked_copy(pack(probe_fields(sections_within_step(run), request)));
      }
    });
    return FieldProbe{};
  });
}

/// Has gdb, which the process `original` started, attach to this one. Returns why it cannot.
/// Without a board it only waits for a failure.
std::string attach(int gdb, pid_t original, const WatchBoard* board) {
  prctl(PR_SET_PTRACER, original);  // or Yama lets only an ancestor attach
  send_all(gdb, fmt::format("{} {}\n", getpid(), reinterpret_cast<std::uintptr_t>(board)));
  const std::string answer = line_from(gdb).value_or("it ended");
  return answer == "ready" ? ""
                           : "gdb cannot attach (" + answer +
                                 "); allow ptrace, as with `docker run --cap-add SYS_PTRACE`";
}

WatchedWrites watch_for_failure(int gdb, const std::function<std::string()>& step) {
  WatchedWrites found;
  try {
    found.obstacle = in_forked_copy([&, original = getpid()] {
      std::string obstacle = attach(gdb, original, nullptr);
      if (obstacle.empty()) {
        step();
      }
      return obstacle;
    });
  } catch (const Error& /*that is the failure*/) {
  }
  if (found.obstacle.empty()) {
    for (std::vector<StackFrame>& stack : stacks_from(gdb)) {
      found.failure = std::move(stack);
    }
  }
  return found;
}

/// A copy of `original` ends with the system, since a later one may crash.
WatchedWrites watch_here(int gdb, pid_t original, const Run& run,
                         const std::function<std::string()>& step, const WatchRequest& request) {
  const bool is_copy = getpid() != original;
  const std::vector<Section> sections = sections_within_step(run);
  WatchedSystem system(sections, request, is_copy ? probe_ahead(run, step, request) : FieldProbe{});
  if (std::string obstacle = attach(gdb, original, &system.board()); !obstacle.empty()) {
    return {.obstacle = std::move(obstacle)};
  }
  std::uint32_t position = 0;
  try {
    step_listening(run, step, [&](std::string_view /*system*/) {
      system.at_mark(position);
      if (position++ == request.marks.last && is_copy) {
        return_from_forked_copy(pack(system.result(stacks_from(gdb))));
      }
    });
  } catch (...) {
    system.release();
    throw;
  }
  system.release();
  return system.result(stacks_from(gdb));
}

}  // namespace

bool FieldWatcher::start_gdb() {
  const ChildCommand gdb{
      R"(exec gdb -nx -batch -ex 'python import os; exec(os.environ["LOCKSTEP_GDB_SCRIPT"])')",
      {{"LOCKSTEP_GDB_SCRIPT", std::string(gdb_watch_script())},
       {"LD_PRELOAD", ""},
       {"DEBUGINFOD_URLS", ""}}};
  if (line_from(gdb_.emplace(gdb, "3>&1 </dev/null >/dev/null 2>&1").socket()) != "hello") {
    gdb_.reset();
  }
  return gdb_.has_value();
}

WatchedWrites FieldWatcher::watch(const Run& run, const std::function<std::string()>& step,
                                  const WatchRequest& request) {
  if (!gdb_ && !start_gdb()) {
    return {.obstacle =
                "install gdb, with its Python support, to see the write (on Debian: apt "
                "install gdb)"};
  }
  if (request.paths.empty()) {
    return has_one_thread() ? watch_for_failure(gdb_->socket(), step) : WatchedWrites{};
  }
  ensure(request.watched < request.paths.size(), "the watched field is one of the fields");
  const auto watch = [&, original = getpid()] {
    return watch_here(gdb_->socket(), original, run, step, request);
  };
  return has_one_thread() ? in_forked_copy(watch) : watch();
}

}  // namespace lockstep
