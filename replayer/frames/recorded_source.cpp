#include "replayer/frames/recorded_source.h"

namespace lockstep {

bool RecordedSource::advance() {
  record_ = next_();
  if (record_ == nullptr) {
    return false;
  }
  set_frame({record_->tick, record_->input, record_->hashes, header_.is_compact, record_->chain});
  return true;
}

std::optional<std::vector<SectionHash>> RecordedSource::section_hashes() const {
  if (record_->section_hashes.empty() && !record_->chain) {
    return std::nullopt;
  }
  std::vector<SectionHash> hashes;
  for (std::size_t index = 0; index < header_.sections.size(); ++index) {
    if (const std::uint64_t hash = record_->section_hashes[index]; hash != 0) {
      hashes.push_back({header_.sections[index].name, hash});
    }
  }
  return hashes;
}

}  // namespace lockstep
