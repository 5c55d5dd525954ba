#pragma once

// What the terminal and the page say of the recording when live play ends.

#include <filesystem>
#include <string>

#include "core/base/tick.h"
#include "tools/app/cli/command.h"

namespace lockstep {

/// Command lines for a recording, quoted for a shell.
struct FileCommands {
  std::string replay;
  std::string view;
  std::string accept;   ///< keeps it as a golden; only if it is whole and has ticks
  std::string recover;  ///< only if it is cut short
  LOCKSTEP_FIELDS(replay, view, accept, recover)
};

FileCommands commands_for(const Invocation& invocation, const std::filesystem::path& file);

struct PlayEnding {
  bool is_whole = false;
  Tick ticks = 0;
  std::vector<Tick> marks{};
  std::string error{};  ///< why the file is not whole
  LOCKSTEP_FIELDS(is_whole, ticks, marks, error)
};

/// Says whether the file is whole, and lists the commands that apply to it, a line each.
std::string ending_text(const PlayEnding& ending, const FileCommands& commands);

}  // namespace lockstep
