#include "tools/app/cli/command_line.h"

#include <CLI/CLI.hpp>
#include <csignal>

#include "recorder/recording.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/isolation.h"
#include "tools/app/cli/outputs.h"

namespace lockstep {
namespace {

constexpr const char* statuses =
    "Exit status: 0 the same, or passed; 1 a difference or a failed expectation; 2 bad usage,\n"
    "unreadable input or a failed write; 3 a recording is cut short or damaged, and its intact\n"
    "part is identical.";

std::string last_name(const Option& option) {
  return option.names.substr(option.names.rfind(',') + 1);
}

void declare(CLI::App& app, const Command& command) {
  CLI::App& parser = *app.add_subcommand(command.name, command.summary);
  parser.footer("Example:\n  " + app.get_name() + " " + command.name + " " + command.example);
  for (const Option& option : command.options) {
    const bool positional = !option.names.starts_with('-');
    if (!positional && option.value.empty()) {
      parser.add_flag(option.names)->description(option.help)->disable_flag_override();
      continue;
    }
    CLI::Option& added = *parser.add_option(option.names)->description(option.help);
    added.type_name(option.value)->required(option.required);
    if (option.repeats && positional) {
      added.expected(1, -1)->allow_extra_args();
    }
    if (option.repeats) {
      added.take_all();
    }
  }
}

void refuse_unknown_command(std::string_view word, const std::vector<Command>& commands) {
  std::vector<std::string_view> names;
  names.reserve(commands.size());
  for (const Command& command : commands) {
    names.emplace_back(command.name);
  }
  if (!word.starts_with('-') && std::find(names.begin(), names.end(), word) == names.end()) {
    throw Error(unknown_name("command", word, names));
  }
}

Status dispatch(const Game& game, int argc, char** argv, const std::vector<Command>& commands) {
  const std::string program = argc > 0 ? argv[0] : "lockstep";
  const std::string name = std::filesystem::path(program).filename();
  CLI::App app("Record a simulation, replay it on another build, and see what changed.", name);
  app.set_version_flag("--version", name + " " + to_text(this_build()) + ", format version " +
                                        std::to_string(format_version));
  app.require_subcommand(1)->footer(statuses);
  for (const Command& command : commands) {
    declare(app, command);
  }
  if (argc <= 1) {
    log_error(app.help());
    return Status::unusable;
  }
  refuse_unknown_command(argv[1], commands);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Status::passed : Status::unusable;
  }
  const CLI::App& parser = *app.get_subcommands().front();
  const Command& command =
      *std::find_if(commands.begin(), commands.end(),
                    [&](const Command& each) { return each.name == parser.get_name(); });
  Invocation invocation{game, program};
  for (const Option& option : command.options) {
    invocation.given[last_name(option)] = parser.get_option(last_name(option))->results();
  }
  share_out_streams(invocation);
  return command.run(invocation);
}

/// Lockstep's own commands keep stdout for their reports, and do not let the game exit. A game's
/// commands do as they like.
Command guarded(Command command) {
  const auto is_json = [](const Option& option) { return option.names == "--json"; };
  if (std::ranges::any_of(command.options, is_json)) {
    command.run = [run = std::move(command.run)](const Invocation& invocation) {
      const ReservedStdout reserved(invocation.has("--json"));
      const ExitGuard exit_guard;
      return run(invocation);
    };
  }
  return command;
}

}  // namespace

int run_command_line(const Game& game, int argc, char** argv, std::vector<Command> extra) {
  fill_closed_streams();
  std::signal(SIGXFSZ, SIG_IGN);  // a file size limit is then a failed write, with a message
  for (Command& command : common_commands()) {
    extra.push_back(guarded(std::move(command)));
  }
  Status status = Status::unusable;
  try {
    status = dispatch(game, argc, argv, extra);
  } catch (const Interrupted&) {
    log_error("interrupted; nothing was written");
    status = Status::interrupted;
  } catch (const std::bad_alloc&) {
    log_error("out of memory");
  } catch (const std::runtime_error& error) {
    log_error(error.what());
  } catch (const std::exception& error) {
    const Tick tick = process_heartbeat();
    log_error("uncaught exception" + (tick > 0 ? " at tick " + std::to_string(tick) : "") + ": " +
              error.what());
  }
  return static_cast<int>(status);
}

}  // namespace lockstep
