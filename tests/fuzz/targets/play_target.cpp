// Plays a golden's city by the messages of a page. An input is the golden's name, and then a
// message a line.

#include <fmt/format.h>

#include <sstream>

#include "tests/fuzz/targets/corpus.h"
#include "tests/fuzz/targets/target.h"
#include "tools/app/report/json.h"
#include "tools/app/viewer/json_writer.h"
#include "tools/city/commands/live_city.h"

namespace lockstep::fuzz {
namespace {

constexpr Tick most_played = 24;
constexpr Tick ticks_a_message = 3;
constexpr std::size_t most_seed_commands = 4;

void play_messages(ByteView input) {
  std::istringstream lines{std::string(text_of(input))};
  std::string line;
  std::getline(lines, line);
  const Golden& golden = golden_named(line);
  OutputFile file({"/dev/null"});
  RunSpec spec = golden.header.spec;
  spec.input_type = small_city().input_type();
  Capture capture(small_city(), spec, file, FlushPolicy::live);
  LiveCity city(small_city(), capture);
  bool understood = true;
  while (city.tick() < most_played && std::getline(lines, line)) {
    line.resize(std::min(line.size(), viewer::max_message_bytes));
    viewer::read_request(line);
    std::vector<viewer::Seat> seats;
    if (const std::optional<viewer::Controls> controls = viewer::read_controls(line)) {
      seats.push_back({viewer::SeatId{1}, *controls, {}, controls->mark});
      if (controls->command) {
        seats[0].commands.push_back(*controls->command);
      }
    }
    understood = understood && !seats.empty();
    try {
      for (Tick tick = 0; tick < ticks_a_message; ++tick) {
        city.step(seats);
        std::ranges::for_each(seats, [](viewer::Seat& seat) { seat.commands.clear(); });
      }
    } catch (const Error& error) {
      throw std::logic_error(std::string("a message ended the game: ") + error.what());
    }
  }
  city.take_status(viewer::SeatId{1});
  viewer::json_of(city.observation());
  if (!understood) {
    throw Error("a message was passed over");
  }
}

std::string message_with(const CityCommand& command) {
  return fmt::format(R"({{"forward":1,"right":0.5,"hold":false,"boost":true,"command":{}}})",
                     to_json(to_value(command))) +
         "\n";
}

std::vector<Bytes> golden_commands() {
  std::vector<Bytes> seeds;
  for (const Golden& golden : goldens()) {
    const auto setup = from_value<CitySetup>(decode(golden.header.spec.setup));
    std::vector<CityCommand> commands;
    const auto add_first = [&](const auto&... lists) {
      ((lists.empty() ? void() : commands.push_back(lists.front())), ...);
    };
    add_first(setup.vehicles, setup.dummies, setup.chasers, setup.actors, setup.pedestrians,
              setup.strays, setup.sentries, setup.bots, setup.soldiers, setup.monsters);
    for (const TimedCommand& each : setup.commands) {
      commands.push_back(each.do_);
    }
    std::string messages;
    for (std::size_t index = 0; index < commands.size(); ++index) {
      messages += message_with(commands[index]);
      if ((index + 1) % most_seed_commands == 0 || index + 1 == commands.size()) {
        seeds.push_back(bytes_in(
            golden.name + "\n" + std::exchange(messages, "") +
            R"({"forward":0,"right":1,"hold":true,"boost":false,"aim":{"x":5,"z":9},"fire":true,)"
            R"("slot":0,"action":"get_out","ask":"frame","tick":3,"entity":1,"marks":0})"));
      }
    }
  }
  return seeds;
}

void change_messages(Bytes& input, Mutator& mutator) {
  if (!mutator.one_in(8)) {
    return mutator.change_text(input);
  }
  Bytes command;
  mutator.change_field(type_of<CityCommand>(), command);
  const auto made = from_value<CityCommand>(decode(type_of<CityCommand>(), command));
  std::string text(text_of(input));
  input = bytes_in(text.insert(text.find('\n') + 1, message_with(made)));
}

}  // namespace

Target play_target() { return {"play", play_messages, golden_commands, change_messages}; }

}  // namespace lockstep::fuzz
