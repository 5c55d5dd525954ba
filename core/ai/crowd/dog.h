#pragma once

#include <optional>

#include "core/ai/crowd/pavement_walker.h"
#include "core/ai/toolkit/director.h"
#include "core/ai/toolkit/mode.h"
#include "core/ai/toolkit/tick_context.h"

namespace lockstep::crowd {

/// On a lead it may `range` and `trot` to catch up; a stray may `roam`, `stand` and `follow`.
LOCKSTEP_ENUM(DogMode, range, trot, sniff, sit, roam, stand, follow, bolt, calm, return_, dodge)

/// The mind of one dog.
struct Dog {
  EntityId id{};
  bool ambient = true;
  EntityId walker{};  ///< none for a stray
  bool on_lead = false;
  Mode<DogMode> mode;
  Tick until = 0;  ///< its next decision
  /// Ranging, its place in its walker's frame. Else what it sniffs or flees.
  Vec2 mark;
  Tick taut = 0;          ///< ticks for which the lead has been
  Tick walker_stood = 0;  ///< ticks
  Tick barks_at = 0;
  EntityId followed{};
  std::optional<LinkProgress> course;  ///< of a stray
  WalkState walk;
  LOCKSTEP_FIELDS(id, ambient, walker, on_lead, mode, until, mark, taut, walker_stood, barks_at,
                  followed, course, walk)
  LOCKSTEP_KEEP_IDS(walker)  // a dog on its lead has to notice that its walker is gone
};

/// One tick of a dog's mind. A bark is a notice.
Input think(Dog& self, const Character& body, const CrowdContext& context, Random& random,
            std::vector<AiEvent>& ai_events);

/// The share of its pace that a dog leaves its walker.
float walker_pace(const Dog& dog, const CrowdContext& context);

/// Picks what to sniff: another dog, else a thing within `reach`, else the ground.
void start_sniffing(Dog& self, const Character& body, float reach, const CrowdContext& context,
                    Random& random);

/// Up to what it sniffs, and nose down.
Input sniff(const Dog& self, const Character& body, const CrowdContext& context);

Input think_on_lead(Dog& self, const Character& body, const CharacterMotion& walker,
                    const CrowdContext& context, Random& random);
Input think_as_stray(Dog& self, const Character& body, const CrowdContext& context, Random& random);

}  // namespace lockstep::crowd
