#pragma once

// The brain of a dog, on a lead or stray.

#include <optional>

#include "core/ai/crowd/pavement_walker.h"
#include "core/ai/toolkit/director.h"
#include "core/ai/toolkit/mode.h"
#include "core/ai/toolkit/tick_context.h"

namespace lockstep::crowd {

/// `range` and `trot` are for a dog on a lead, and `roam`, `stand` and `follow` for a stray.
LOCKSTEP_ENUM(DogMode, range, trot, sniff, sit, roam, stand, follow, bolt, calm, return_, dodge)

/// The state of one dog's brain.
struct Dog {
  EntityId id{};
  bool ambient = true;
  EntityId walker{};  ///< none for a stray
  bool on_lead = false;
  Mode<DogMode> mode;
  Tick until = 0;  ///< when it next decides
  /// In `range`, its place in its walker's frame. Otherwise, what it sniffs or flees from.
  Vec2 mark;
  Tick taut = 0;          ///< ticks that the lead has been taut
  Tick walker_stood = 0;  ///< ticks
  Tick barks_at = 0;
  EntityId followed{};
  std::optional<LinkProgress> course;  ///< of a stray
  WalkState walk;
  LOCKSTEP_FIELDS(id, ambient, walker, on_lead, mode, until, mark, taut, walker_stood, barks_at,
                  followed, course, walk)
  LOCKSTEP_KEEP_IDS(walker)  // a dog on its lead has to notice that its walker is gone
};

/// Runs one tick of a dog's brain, and returns its input. It reports `bark` events.
Input think(Dog& self, const Character& body, const CrowdContext& context, Random& random,
            std::vector<AiEvent>& ai_events);

/// Returns the share of the normal pace at which the dog's walker can go.
float walker_pace(const Dog& dog, const CrowdContext& context);

/// Picks what to sniff: another dog, else a thing within `reach`, else the ground.
void start_sniffing(Dog& self, const Character& body, float reach, const CrowdContext& context,
                    Random& random);

/// Returns the input that takes the dog to what it sniffs, and keeps it there.
Input sniff(const Dog& self, const Character& body, const CrowdContext& context);

Input think_on_lead(Dog& self, const Character& body, const CharacterMotion& walker,
                    const CrowdContext& context, Random& random);
Input think_as_stray(Dog& self, const Character& body, const CrowdContext& context, Random& random);

}  // namespace lockstep::crowd
