#include "core/ai/chasers/profile.h"

#include <array>

#include "core/base/ids.h"

namespace lockstep::chasers {

ChaserProfile preset_profile(ChaserPreset preset) {
  constexpr std::size_t presets = names_of<ChaserPreset>.size();
  const auto number = [&](std::array<float, presets> values, float best_so_far, float max_value) {
    return Tunable<float>{values[index_of(preset)], best_so_far, max_value};
  };
  const auto whole = [&](std::array<std::int32_t, presets> values, std::int32_t max_value) {
    return Tunable<std::int32_t>{values[index_of(preset)], 1, max_value};
  };
  const auto flag = [&](std::array<bool, presets> values) {
    return Tunable<bool>{values[index_of(preset)]};
  };
  constexpr bool yes = true;
  constexpr bool no = false;
  // clang-format off
  return {
      //                         tail  pursuit aggressive guard   range
      .sight            = number({60,    40,    50,    12},    2, 200),
      .cone             = number({120,   120,   150,   90},    10, 360),
      .hearing          = number({40,    40,    40,    40},    0, 200),
      .tracks           =   flag({yes,   yes,   yes,   no}),
      .reaction         = number({0.8F,  0.5F,  0.25F, 0.6F},  0, 10),
      .lose_sight       = number({10,    8,     15,    5},     0.5F, 120),
      .search           = number({8,     8,     8,     8},     0, 120),
      .goes_home        =   flag({no,    no,    no,    yes}),
      .approach         = number({15,    6,     3,     8},     1, 60),
      .backs_off        =   flag({yes,   yes,   no,    no}),
      .flank            = number({0,     0,     4,     0},     0, 20),
      .repath           =  whole({30,    30,    30,    30},    600),
      .jumps            =   flag({no,    yes,   yes,   no}),
      .fires            =   flag({no,    yes,   yes,   yes}),
      .fire_range       = number({20,    20,    30,    15},    1, 150),
      .health           = number({100,   100,   150,   100},   1, 1000),
      .falls_on_any_hit =   flag({no,    no,    no,    yes}),
      .down             = number({3,     3,     2,     4},     0.2F, 30),
      .flee             = number({4,     3,     1.5F,  2.5F},  0, 30),
      .respawns         =   flag({no,    no,    yes,   yes}),
      .speed_share      = number({0.8F,  0.9F,  1,     0.6F},  0.1F, 1),
      .handbrake        =   flag({no,    yes,   yes,   no}),
      .boost            =   flag({no,    no,    yes,   no}),
      .enters_cars      =   flag({no,    yes,   yes,   no}),
      .leaves_cars      =   flag({yes,   yes,   yes,   no}),
      .crew             =  whole({1,     1,     2,     1},     max_seats),
      .shoots_from_car  =   flag({no,    yes,   yes,   yes}),
      .ram              =   flag({no,    no,    yes,   no}),
      .pit              =   flag({no,    no,    yes,   no}),
      .dismounts        =   flag({no,    no,    no,    no}),
  };
  // clang-format on
}

}  // namespace lockstep::chasers
