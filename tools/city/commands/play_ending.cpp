#include "tools/city/commands/play_ending.h"

#include <fmt/format.h>

#include "tools/app/report/plain_text.h"

namespace lockstep {
namespace {

/// Returns a name that `accept` takes for a new scenario: the file's own, if it is plain.
std::string golden_name_for(const std::filesystem::path& file) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  const std::string stem = file.stem().string();
  const bool is_plain = !stem.empty() && stem.find_first_not_of(plain) == std::string::npos;
  return is_plain && !stem.starts_with('-') && stem != "levels" ? stem : "my-drive";
}

}  // namespace

FileCommands commands_for(const Invocation& invocation, const std::filesystem::path& file) {
  // A name that begins with a dash would be read as an option.
  std::filesystem::path path = file.string().starts_with('-') ? "." / file : file;
  const std::string name = path.string();
  path.replace_filename(path.stem().string() + "-recovered.replay");
  return {.replay = invocation.suggest({"replay", name}),
          .view = invocation.suggest({"view", name}),
          .accept = invocation.suggest({"accept", golden_name_for(file), "--from", name}),
          .recover = invocation.suggest({"recover", name, "-o", path.string()})};
}

std::string ending_text(const PlayEnding& ending, const FileCommands& commands) {
  if (!ending.is_whole) {
    return fmt::format(
        "The file is cut short. Its intact part is kept.\n"
        "  check it: {}\n  view it: {}\n  recover it: {}",
        commands.replay, commands.view, commands.recover);
  }
  return fmt::format(
      "  the file is whole{}\n  check it: {}\n  view it: {}{}",
      ending.marks.empty() ? "" : ", with " + count_text(ending.marks.size(), "mark"),
      commands.replay, commands.view,
      ending.ticks == 0 ? "" : "\n  keep it as a golden: " + commands.accept);
}

}  // namespace lockstep
