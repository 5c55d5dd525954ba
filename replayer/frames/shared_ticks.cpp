#include "replayer/frames/shared_ticks.h"

#include <fmt/format.h>

namespace lockstep {
namespace {

struct HeldTicks {
  Tick first = 0;
  Tick last = 0;

  friend bool operator==(HeldTicks, HeldTicks) = default;
};

/// A part of a stored run.
class TrimmedSource final : public StoredSource {
 public:
  TrimmedSource(std::unique_ptr<StoredSource> whole, HeldTicks held, HeldTicks kept)
      : whole_(std::move(whole)), held_(held), kept_(kept) {}

  bool advance() override {
    while (whole_->advance() && whole_->frame().tick <= kept_.last) {
      if (whole_->frame().tick >= kept_.first) {
        set_frame(whole_->frame());
        return true;
      }
    }
    return false;
  }

  const Header& header() override { return whole_->header(); }
  [[nodiscard]] StateAccess state_access() const override { return whole_->state_access(); }
  [[nodiscard]] bool has_state() const override { return whole_->has_state(); }
  std::optional<Keyframe> state() override { return whole_->state(); }
  [[nodiscard]] std::optional<std::vector<SectionHash>> section_hashes() const override {
    return whole_->section_hashes();
  }
  [[nodiscard]] std::string name() const override { return whole_->name(); }

  const Ending& read_to_end() override {
    ending_ = whole_->read_to_end();
    ending_.summary.reset();  // it measures other ticks too
    return ending_;
  }

  [[nodiscard]] std::vector<std::string> notes() const override {
    return {fmt::format("{} holds ticks {} to {}; only {} to {} are in both files", name(),
                        held_.first, held_.last, kept_.first, kept_.last)};
  }

 private:
  std::unique_ptr<StoredSource> whole_;
  HeldTicks held_;
  HeldTicks kept_;
  Ending ending_;
};

HeldTicks ticks_held_by(StoredSource& run) {
  return {run.header().first_tick, Reader(run.name()).read_to_end().last_tick};
}

std::string dropped_text(StoredSource& run) {
  const std::optional<DroppedTicks>& dropped = run.header().dropped;
  return dropped ? fmt::format("; {} is {}", run.name(), dropped->text()) : "";
}

}  // namespace

void keep_shared_ticks(std::array<std::unique_ptr<StoredSource>, 2>& runs) {
  const std::array held{ticks_held_by(*runs[0]), ticks_held_by(*runs[1])};
  const HeldTicks shared{std::max(held[0].first, held[1].first),
                         std::min(held[0].last, held[1].last)};
  if (shared.first > shared.last) {
    throw Error(fmt::format("{} holds ticks {} to {}, and {} holds {} to {}; they share none{}{}",
                            runs[0]->name(), held[0].first, held[0].last, runs[1]->name(),
                            held[1].first, held[1].last, dropped_text(*runs[0]),
                            dropped_text(*runs[1])));
  }
  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (runs[index]->header().is_compact && shared.first > 0) {
      throw Error(runs[index]->name() +
                  ": a golden's hashes are chained from tick 0, so a ring cannot be compared with "
                  "it; `record` its scenario");
    }
    if (held[index] != shared) {
      runs[index] = std::make_unique<TrimmedSource>(std::move(runs[index]), held[index], shared);
    }
  }
}

}  // namespace lockstep
