#include "recorder/ring/ring_recorder.h"

namespace lockstep {

void RingRecorder::start(const Game& game, const RunSpec& spec, Simulation& simulation,
                         const RingOptions& options) {
  if (options.ticks == 0 || options.bytes == 0) {
    throw Error("a ring's `ticks` and `bytes` must be above 0");
  }
  auto header = std::make_shared<Header>(header_of(game, spec, simulation));
  header->is_ring = true;
  parts_.emplace(
      Parts{std::move(header), TickPacker(simulation), TickRing(options.ticks, options.bytes)});
  record_tick(tick_, {});
}

std::optional<Tick> RingRecorder::oldest_tick() const noexcept {
  return parts_ && parts_->ring.stored().size() > 0
             ? std::optional(static_cast<Tick>(parts_->ring.stored().begin))
             : std::nullopt;
}

std::optional<std::uint64_t> RingRecorder::hash(Tick at) const noexcept {
  const TickRing::Hashes* hashes = parts_ ? parts_->ring.hashes(at) : nullptr;
  return hashes != nullptr ? std::optional(hashes->whole) : std::nullopt;
}

void RingRecorder::move_to(Tick at) noexcept {
  tick_ = at;
  nans_.drop_from(at);
  if (parts_) {
    parts_->ring.drop_from(at);
  }
}

bool RingRecorder::record_tick(Tick at, ByteView input) noexcept {
  move_to(at);
  if (!parts_) {
    return fail(start_failure_);
  }
  return attempt(RingError::game_error, [&] {
    TickPacker& packer = parts_->packer;
    const TickRing::Hashes hashes = packer.update();
    const bool knows_tick_before = at > 0 && parts_->ring.hashes(at - 1) != nullptr;
    std::uint8_t* const room = parts_->ring.push(at, hashes, packer.size(input));
    if (room != nullptr) {
      packer.write(input, room);
    }
    const bool has_no_nan = !packer.has_nan() || fail({RingError::not_a_number, at,
                                                       nans_.add(at, packer, knows_tick_before)});
    if (room == nullptr) {
      return fail({RingError::tick_too_large, at,
                   "this tick alone is larger than the ring; raise `RingOptions::bytes`"});
    }
    return has_no_nan;
  });
}

bool RingRecorder::roll_back(Tick target) noexcept {
  if (target > tick_) {
    return fail(
        {RingError::bad_rollback, target, "cannot roll back to a tick that is yet to come"});
  }
  tick_ = target;
  if (!parts_) {
    return record_tick(target, {});
  }
  parts_->ring.drop_from(std::uint64_t{target} + 1);
  const TickRing::Hashes* before = parts_->ring.hashes(target);
  if (before == nullptr) {
    // Its input is unknown, which only a ring's first tick may be, so the ring begins anew.
    parts_->ring.drop_from(0);
    return record_tick(target, {});
  }
  return attempt(RingError::game_error, [&] {
    return parts_->packer.hash_state() == before->state ||
           fail({RingError::bad_rollback, target,
                 "the state after a rollback is not the one that this tick had"});
  });
}

bool RingRecorder::check_unchanged() noexcept {
  if (!parts_ || parts_->ring.hashes(tick_) == nullptr) {
    return true;
  }
  return attempt(RingError::game_error, [&] {
    TickRing& ring = parts_->ring;
    const std::uint64_t state = parts_->packer.hash_state();
    for (std::uint64_t end = ring.hashed().end; end > ring.hashed().begin; --end) {
      if (const auto at = static_cast<Tick>(end - 1); ring.hashes(at)->state == state) {
        ring.drop_from(end);
        return std::exchange(tick_, at) == at ||
               fail({RingError::state_changed, at,
                     "the state went back to this tick unannounced, and the ring has followed it; "
                     "call `roll_back`"});
      }
    }
    return fail({RingError::state_changed, tick_,
                 "the state changed after this tick was recorded, so a replay will diverge"});
  });
}

Snapshot RingRecorder::snapshot_at(Tick at) const {
  if (!parts_ || !parts_->ring.stored().contains(at)) {
    throw Error("the ring does not hold the state of tick " + std::to_string(at));
  }
  ByteView bytes = parts_->ring.bytes(at);
  return snapshot_in(*unpack_tick(at, bytes, *parts_->header).keyframe, *parts_->header);
}

RingSave RingRecorder::start_save(const Destination* destination) noexcept {
  collect_saves();
  RingSave save = parts_ ? saver_.start(parts_->header, parts_->ring, tick_, destination)
                         : RingSaver::refused(start_failure_);
  if (save.is_done() && !save.wait().ok()) {
    fail(save.wait());
  }
  return save;
}

const RingStatus& RingRecorder::status() noexcept {
  collect_saves();
  return status_;
}

void RingRecorder::clear_status() noexcept { status_ = {}; }

void RingRecorder::collect_saves() noexcept {
  if (const std::optional<RingStatus> failure = saver_.take_failure()) {
    fail(*failure);
  }
}

bool RingRecorder::fail(const RingStatus& failure) noexcept {
  status_ = failure;
  if (!parts_ && start_failure_.ok()) {
    start_failure_ = failure;
  }
  return false;
}

}  // namespace lockstep
