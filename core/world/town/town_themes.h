#pragma once

// The themes of the generated town's districts: street shape, building sizes and pedestrian mix.

#include <array>
#include <string_view>

#include "core/base/box.h"
#include "core/world/level/level.h"

namespace lockstep {

struct TownTheme {
  std::string_view name;
  float crooked = 0.0F;  ///< m by which junctions are offset and streets bow
  float merged = 0.0F;   ///< fraction of side streets that are left out
  float limit = 0.0F;    ///< km/h on its side streets
  float setback = 0.0F;  ///< m from the kerb to a building's front
  Interval frontage;     ///< m
  Interval depth;        ///< m
  Interval gap;          ///< m between neighbours
  Interval height;       ///< m
  float leafy = 0.0F;    ///< density of trees, from 0 to 1
  float busy = 0.0F;     ///< density of benches, kiosks and stalls, from 0 to 1
  DistrictMix pedestrians;
};

// clang-format off
inline constexpr TownTheme downtown_theme{
    "Downtown", 0, 0.0F, 40, 6.0F, {14, 36}, {16, 32}, {0.8F, 2}, {24, 90}, 0.15F, 0.5F,
    {.civilian = 4, .commuter = 6, .shopkeeper = 2, .street_sweeper = 0.5F, .foot_officer = 1,
     .smoker = 1.5F, .vendor = 1, .queuer = 1.5F, .sitter = 1}};
inline constexpr TownTheme old_town_theme{
    "Old Town", 12, 0.1F, 30, 5.2F, {8, 14}, {13, 22}, {0.3F, 0.5F}, {7, 14}, 0.1F, 0.5F,
    {.civilian = 6, .commuter = 1, .shopkeeper = 4, .dog_walker = 0.5F, .street_sweeper = 0.5F,
     .foot_officer = 0.5F, .smoker = 1, .vendor = 1.5F, .sitter = 1.5F}};
inline constexpr TownTheme market_theme{
    "Market Quarter", 6, 0.1F, 30, 6.0F, {12, 20}, {16, 26}, {0.4F, 1.5F}, {9, 18}, 0.25F, 0.8F,
    {.civilian = 6, .commuter = 2, .shopkeeper = 4, .street_sweeper = 1, .foot_officer = 0.5F,
     .smoker = 1, .vendor = 3, .queuer = 1, .sitter = 1}};
inline constexpr TownTheme campus_theme{
    "Tech Campus", 5, 0.7F, 30, 13.0F, {32, 52}, {20, 34}, {10, 18}, {12, 24}, 0.7F, 0.35F,
    {.civilian = 1, .commuter = 6, .jogger = 4, .smoker = 0.5F, .vendor = 0.5F, .queuer = 1,
     .sitter = 1.5F}};
inline constexpr TownTheme works_theme{
    "The Works", 2, 0.5F, 50, 9.0F, {28, 56}, {22, 36}, {5, 10}, {6, 12}, 0.05F, 0.05F,
    {.civilian = 1, .commuter = 5, .street_sweeper = 1, .foot_officer = 0.5F, .smoker = 2,
     .queuer = 1}};
inline constexpr TownTheme terraces_theme{
    "The Terraces", 3, 0.15F, 30, 6.5F, {13, 22}, {10, 13}, {0.4F, 3}, {8, 13}, 0.45F, 0.15F,
    {.civilian = 5, .commuter = 3, .jogger = 1, .shopkeeper = 1, .dog_walker = 1.5F, .smoker = 0.5F,
     .queuer = 1, .sitter = 0.5F}};
inline constexpr TownTheme suburb_theme{
    "", 10, 0.35F, 30, 9.5F, {10, 15}, {9, 13}, {5, 9}, {5, 8}, 0.7F, 0.08F,
    {.civilian = 4, .commuter = 2, .jogger = 3, .dog_walker = 3, .queuer = 0.5F, .sitter = 0.5F}};
inline constexpr TownTheme country_theme{
    "Countryside", 0, 0.0F, 70, 12.0F, {11, 16}, {9, 12}, {120, 320}, {5, 8}, 0.5F, 0.0F,
    {.civilian = 1, .jogger = 2, .dog_walker = 2}};
// clang-format on

}  // namespace lockstep
