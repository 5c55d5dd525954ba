#include "tools/app/cli/browser.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/commands/moment_options.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/piped_input.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/cli/trace_options.h"
#include "tools/app/viewer/view_server.h"
#include "tools/app/viewer/view_session.h"

namespace lockstep {
namespace {

Status view(const Invocation& invocation) {
  spool_piped_runs(invocation);
  spool_piped_runs(invocation, "OTHER");
  const std::uint16_t port = port_of(invocation);
  const std::vector<std::string>& others = invocation.texts("OTHER");
  if (invocation.has("--peers") && others.empty()) {
    throw Error("--peers: expected two or more recordings or traces of one match");
  }
  viewer::ViewOptions options{.files = {*invocation.text("FILE")},
                              .are_peers = invocation.has("--peers") || others.size() > 1,
                              .overrides = invocation.overrides(),
                              .ignored = invocation.texts("--ignore"),
                              .epsilon = epsilon_of(invocation)};
  options.files.insert(options.files.end(), others.begin(), others.end());
  if (const std::optional<std::string> base = invocation.text("--base")) {
    options.base = ChildCommand{*base};
  }
  viewer::ViewSession session(invocation.game, options);
  const viewer::TimeSpan span = session.span();
  std::vector<std::string> files(options.files.begin(), options.files.end());
  if (invocation.has("--peers")) {
    files.emplace_back("--peers");
  }
  session.open_at({tick_of(invocation, span.rate, span.first, span.last).value_or(span.first),
                   invocation.text("--entity"), suggest_view_command(invocation, files)});
  viewer::ViewServer server(port, session.is_trace() ? PageFiles() : PageFiles(invocation.game),
                            viewer::scenery_message(session.scenery()));
  catch_interrupts();
  announce(invocation, "View", server.address(), "ends it");
  while (!interrupted()) {
    server.answer_next([&](const viewer::ViewRequest& request) { return session.answer(request); });
  }
  return Status::passed;
}

}  // namespace

Command view_command() {
  return {"view",
          "Watch a recording or a trace in the browser, alone or with other runs as its ghosts",
          "goldens/first.replay --tick 412",
          {{"FILE", "", "A recording or a trace", true},
           {"OTHER", "", "Others, each drawn as a ghost; fields are compared with the first", false,
            true},
           {"--peers", "", "Compare only the ticks that the files share, as with three or more"},
           {"--tick", "N", "Open at this tick"},
           options::time(),
           {"--entity", "ID", "Select and follow the entity with this id or name"},
           {"--base", "COMMAND", "The build that runs the ghost"},
           options::set(),
           options::ignore(),
           options::epsilon(),
           options::port(),
           options::no_open()},
          view};
}

}  // namespace lockstep
