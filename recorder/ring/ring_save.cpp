#include "recorder/ring/ring_save.h"

#include "recorder/ring/packed_tick.h"
#include "recorder/writer.h"

namespace lockstep {
namespace {

struct RingCopy {
  std::shared_ptr<const Header> header;
  TickRing::Range ticks;
  std::optional<DroppedTicks> dropped;
  Bytes bytes{};
  std::optional<Destination> destination{};
};

RingCopy copy_of(const std::shared_ptr<const Header>& header, const TickRing& ring, Tick newest,
                 const Destination* destination) {
  RingCopy copy{header, ring.stored(), ring.dropped(newest)};
  std::size_t size = 0;
  for (std::uint64_t tick = copy.ticks.begin; tick < copy.ticks.end; ++tick) {
    size += ring.bytes(tick).size();
  }
  copy.bytes.reserve(size);
  for (std::uint64_t tick = copy.ticks.begin; tick < copy.ticks.end; ++tick) {
    copy.bytes.insert(copy.bytes.end(), ring.bytes(tick).begin(), ring.bytes(tick).end());
  }
  if (destination != nullptr) {
    copy.destination = *destination;
    if (!destination->descriptor && !destination->path.empty()) {
      // The game may change its working folder before the worker opens the file.
      copy.destination->path = std::filesystem::absolute(destination->path);
    }
  }
  return copy;
}

void write_ticks(const RingCopy& copy, ByteSink sink) {
  Header header = *copy.header;
  header.first_tick = static_cast<Tick>(copy.ticks.begin);
  header.dropped = copy.dropped;
  Writer writer(std::move(sink), header, FlushPolicy::live);
  ByteView left = copy.bytes;
  for (Tick tick = header.first_tick; !left.empty(); ++tick) {
    writer.append(unpack_tick(tick, left, header));
  }
  writer.finish(std::nullopt);
}

/// Returns the recording if it is not for a file.
Bytes write_copy(const RingCopy& copy) {
  Bytes recording;
  if (copy.destination) {
    OutputFile file(*copy.destination);
    write_ticks(copy, sink_to(file));
    file.commit();
  } else {
    write_ticks(copy, [&](ByteView bytes) {
      recording.insert(recording.end(), bytes.begin(), bytes.end());
    });
  }
  return recording;
}

}  // namespace

RingStatus RingSave::wait() const noexcept {
  if (!job_) {
    return refusal_;
  }
  job_->is_done.wait(false);
  return job_->status;
}

ByteView RingSave::bytes() const& noexcept {
  return wait().ok() && job_ ? job_->recording : ByteView{};
}

RingSave RingSaver::refused(const RingStatus& cause) noexcept {
  RingSave save;
  save.refusal_ = cause;
  return save;
}

RingSave RingSaver::start(const std::shared_ptr<const Header>& header, const TickRing& ring,
                          Tick newest, const Destination* destination) noexcept {
  const auto last = static_cast<Tick>(std::max<std::uint64_t>(ring.stored().end, 1) - 1);
  auto* const slot = std::ranges::find(jobs_, nullptr);
  if (ring.stored().size() == 0) {
    return refused({RingError::save_refused, last, "the ring holds no tick to save"});
  }
  if (slot == jobs_.end()) {
    return refused({RingError::save_refused, last, "four saves are under way; wait for one"});
  }
  try {
    if (!worker_) {
      worker_.emplace();
    }
    RingSave save;
    save.job_ = std::make_shared<RingSave::Job>();
    worker_->post([job = save.job_, copy = copy_of(header, ring, newest, destination), last] {
      try {
        job->recording = write_copy(copy);
      } catch (...) {
        job->status = RingStatus::of_exception(RingError::write_failed, last);
      }
      job->is_done = true;
      job->is_done.notify_all();
    });
    *slot = save.job_;
    return save;
  } catch (...) {
    return refused(RingStatus::of_exception(RingError::write_failed, last));
  }
}

std::optional<RingStatus> RingSaver::take_failure() noexcept {
  std::optional<RingStatus> failure;
  for (std::shared_ptr<RingSave::Job>& job : jobs_) {
    if (job && job->is_done) {
      if (!job->status.ok()) {
        failure = job->status;
      }
      job.reset();
    }
  }
  return failure;
}

}  // namespace lockstep
