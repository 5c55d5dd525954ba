// Why chasers, officers, bots and sentries do what they do.

#include "core/city/explanations/explainer.h"

namespace lockstep::explanations {
namespace {

using bots::BotMode;
using chasers::ChaserMode;

std::string chaser_mode_text(const chasers::Chaser& self, const Explainer& out) {
  switch (self.mode.current) {
    case ChaserMode::idle: return "It has nothing left to look for.";
    case ChaserMode::alert:
      return self.last_seen ? "It saw this, was hit by it, or was set on it."
                            : "It heard gunfire or a blast.";
    case ChaserMode::chase:
      return out.is_fresh(self.last_seen ? self.last_seen->when : 0)
                 ? "It knows where its target is."
                 : "It has had time to react.";
    case ChaserMode::search: return "It has a place to look at, but no target in sight.";
    case ChaserMode::return_: return "Its search found nobody.";
    case ChaserMode::flee: break;
  }
  return "It was pulled out of its car.";
}

void explain_chaser(const chasers::Chaser& self, const Explainer& out) {
  out.mode(chaser_mode_text(self, out), self.last_seen ? self.last_seen->who : EntityId::none);
  if (self.last_seen) {
    out.target(*self.last_seen);
  } else if (self.mode.is(ChaserMode::search) || self.mode.is(ChaserMode::alert)) {
    out.target("It last saw or heard something here.", self.interest.at);
  } else if (self.mode.is(ChaserMode::return_)) {
    out.target("Its home.", self.home.position);
  }
  out.route(self.walk);
  out.route(self.drive);
}

void explain_officer(const police::Officer& self, const Explainer& out) {
  switch (self.duty) {
    case police::Duty::box_in:
      out.mode("The wanted player's car has nearly stopped, close by.");
      break;
    case police::Duty::pull_out:
      out.mode("The wanted player sits still, and it is nearest to the door.");
      break;
    case police::Duty::roadblock: out.mode("It was posted at a roadblock."); break;
    case police::Duty::give_up:
      out.mode("Its unit is no longer needed, or cannot keep up.");
      out.target("Where it came from.", self.mind.home.position);
      out.route(self.mind.walk);
      out.route(self.mind.drive);
      return;
    case police::Duty::none: break;
  }
  explain_chaser(self.mind, out);
}

std::string bot_mode_text(const bots::Bot& self, const Explainer& out) {
  switch (self.mind.mode.current) {
    case BotMode::flee:
      return out.sim().tick() <= self.backs_off_until ? "The game has it back off."
             : self.scared                            ? "It is set to be scared."
             : self.role == bots::BotRole::coward     ? "It is a coward, and its target is near."
                                                      : "It is badly hurt.";
    case BotMode::strafe: return "It sees its target, within its preferred range.";
    case BotMode::chase: return "It has noticed a target.";
    case BotMode::investigate:
      return self.mind.trail_ended ? "Its target is not where it last saw it."
                                   : "It heard or felt something.";
    case BotMode::objective: return "It has an objective, and no target that comes first.";
    case BotMode::return_: return "It has no target, and nothing to investigate.";
    default: return "It is at its patrol or its home, with no target.";
  }
}

void explain_bot(const bots::Bot& self, const Explainer& out) {
  const bots::BotBrain& mind = self.mind;
  out.mode(bot_mode_text(self, out), mind.target ? mind.target->who : EntityId::none);
  if (mind.target) {
    out.target(*mind.target);
  } else if (mind.interest) {
    out.target("It investigates here.", mind.interest->at);
  } else if (self.objective) {
    out.target("Its objective.", *self.objective);
  }
  if (mind.walk.path.empty() && mind.leg) {
    out.route({mind.leg->at});
  } else {
    out.route(mind.walk);
  }
}

std::string sentry_mode_text(const stealth::Sentry& self) {
  switch (self.awareness.phase.current) {
    case AlertPhase::normal: return "Nothing has roused it for a while.";
    case AlertPhase::suspicious:
      return self.sees != EntityId::none ? "It has seen enough of a player."
                                         : "A noise, a body or an intruder has roused it.";
    case AlertPhase::alert:
      return self.sees != EntityId::none ? "It has a good view of a player."
                                         : "An attack, a body, a call or an alarm has alerted it.";
    case AlertPhase::search: return "It has lost the player, or was roused again.";
    case AlertPhase::caution: break;
  }
  return "Its search found nobody.";
}

void explain_sentry(const stealth::Sentry& self, const Explainer& out) {
  out.mode(sentry_mode_text(self), self.sees);
  if (self.tends != EntityId::none) {
    out.target("It goes to inspect this.", self.tends);
  } else if (self.sees != EntityId::none) {
    out.target("It sees this.", self.sees);
  } else if (!self.awareness.phase.is(AlertPhase::normal)) {
    out.target("It last noticed something here.", self.awareness.stimulus.place.at);
  }
  out.route(self.walk);
}

}  // namespace

void explain_hunter(const Explainer& out) {
  if (const auto* chaser = out.mind_in<chasers::ChaserDirector>(&chasers::ChasersState::chasers)) {
    explain_chaser(chaser->mind, out);
  } else if (const auto* officer =
                 out.mind_in<police::PoliceDirector>(&police::PoliceState::officers)) {
    explain_officer(*officer, out);
  } else if (const auto* bot = out.mind_in<bots::BotDirector>(&bots::BotsState::bots)) {
    explain_bot(*bot, out);
  } else if (const auto* sentry =
                 out.mind_in<stealth::StealthDirector>(&stealth::StealthState::sentries)) {
    explain_sentry(*sentry, out);
  } else if (out.city.director<police::PoliceDirector>().describe(out.body.id)) {
    out.mode("It keeps its post for as long as its spike strip is out.");
  }
}

}  // namespace lockstep::explanations
