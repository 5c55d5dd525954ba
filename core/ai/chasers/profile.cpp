#include "core/ai/chasers/profile.h"

#include <array>

#include "core/base/ids.h"

namespace lockstep::chasers {

namespace {

/// Picks one preset's column from a row of the table below.
struct PresetColumn {
  template <class T>
  using Row = std::array<T, names_of<ChaserPreset>.size()>;

  ChaserPreset preset;

  [[nodiscard]] Tunable<float> real(Row<float> row, float min_value, float max_value,
                                    const char* unit, const char* meaning) const {
    return {row[index_of(preset)], min_value, max_value, unit, meaning};
  }
  [[nodiscard]] Tunable<std::int32_t> whole(Row<std::int32_t> row, std::int32_t max_value,
                                            const char* unit, const char* meaning) const {
    return {row[index_of(preset)], 1, max_value, unit, meaning};
  }
  [[nodiscard]] Tunable<bool> flag(Row<bool> row, const char* meaning) const {
    return {.value = row[index_of(preset)], .meaning = meaning};
  }
};

}  // namespace

ChaserProfile preset_profile(ChaserPreset preset) {
  const PresetColumn pick{preset};
  constexpr bool yes = true;
  constexpr bool no = false;
  // clang-format off
  return {
      //                             tail  pursuit aggressive guard gang range
      .sight            =  pick.real({60,    40,    50,    12,    35},   2, 200, "m",
          "Sight range"),
      .cone             =  pick.real({120,   120,   150,   90,    180},  10, 360, "degrees",
          "Full angle of the view cone"),
      .hearing          =  pick.real({40,    40,    40,    40,    40},   0, 200, "m",
          "Range at which shots and blasts are heard"),
      .tracks           =  pick.flag({yes,   yes,   yes,   no,    no},
          "Whether it always knows where its assigned player is"),
      .reaction         =  pick.real({0.8F,  0.5F,  0.25F, 0.6F,  0.5F}, 0, 10, "s",
          "Time on alert before it chases"),
      .lose_sight       =  pick.real({10,    8,     15,    5,     8},    0.5F, 120, "s",
          "Time that it chases a target that is out of sight"),
      .search           =  pick.real({8,     8,     8,     8,     6},    0, 120, "s",
          "Time that it looks around at a search point"),
      .goes_home        =  pick.flag({no,    no,    no,    yes,   yes},
          "Whether it goes home after a search"),
      .approach         =  pick.real({15,    6,     3,     8,     9},    1, 60, "m",
          "Distance that it keeps from its target"),
      .backs_off        =  pick.flag({yes,   yes,   no,    no,    yes},
          "Whether it backs off from a target that comes too near"),
      .flank            =  pick.real({0,     0,     4,     0,     5},    0, 20, "m",
          "Sideways offset at which it approaches"),
      .repath           = pick.whole({30,    30,    30,    30,    30},   600, "ticks",
          "Time between path searches"),
      .jumps            =  pick.flag({no,    yes,   yes,   no,    yes},
          "Whether it jumps when it is stuck"),
      .fires            =  pick.flag({no,    yes,   yes,   yes,   yes},
          "Whether it fires on foot"),
      .fire_range       =  pick.real({20,    20,    30,    15,    22},   1, 150, "m",
          "Range within which it fires"),
      .health           =  pick.real({100,   100,   150,   100,   100},  1, 1000, "hp",
          "Full health"),
      .falls_on_any_hit =  pick.flag({no,    no,    no,    yes,   no},
          "Whether any hit knocks it down"),
      .down             =  pick.real({3,     3,     2,     4,     3},    0.2F, 30, "s",
          "Time that it stays down after a knockdown"),
      .flee             =  pick.real({4,     3,     1.5F,  2.5F,  2},    0, 30, "s",
          "Time that it runs from a carjacker"),
      .respawns         =  pick.flag({no,    no,    yes,   yes,   no},
          "Whether it respawns at its home"),
      .speed_share      =  pick.real({0.8F,  0.9F,  1,     0.6F,  0.8F}, 0.1F, 1, "ratio",
          "Share of its car's top speed that it uses"),
      .handbrake        =  pick.flag({no,    yes,   yes,   no,    no},
          "Whether it uses the handbrake in sharp bends"),
      .boost            =  pick.flag({no,    no,    yes,   no,    no},
          "Whether it uses the boost"),
      .enters_cars      =  pick.flag({no,    yes,   yes,   no,    no},
          "Whether it takes a car when its target drives off"),
      .leaves_cars      =  pick.flag({yes,   yes,   yes,   no,    yes},
          "Whether it leaves a car that is no more use"),
      .crew             = pick.whole({1,     1,     2,     1,     3},    max_seats, "count",
          "Crew of its car, with the driver, up to the car's seats"),
      .shoots_from_car  =  pick.flag({no,    yes,   yes,   yes,   yes},
          "Whether it fires from a seat"),
      .ram              =  pick.flag({no,    no,    yes,   no,    no},
          "Whether it rams its target's car"),
      .pit              =  pick.flag({no,    no,    yes,   no,    no},
          "Whether it spins its target's car with a PIT manoeuvre"),
      .dismounts        =  pick.flag({no,    no,    no,    no,    yes},
          "Whether the crew gets out to fight a stopped target"),
  };
  // clang-format on
}

}  // namespace lockstep::chasers
