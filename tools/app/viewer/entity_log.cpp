#include "tools/app/viewer/entity_log.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <iterator>
#include <sstream>

#include "replayer/traces/trace_names.h"

namespace lockstep::viewer {
namespace {

constexpr std::size_t max_log_size = 1'000'000;
constexpr std::size_t max_found = 20;

}  // namespace

std::string id_text(const Observation& observation, EntityId entity) {
  const auto details = std::ranges::find(observation.details, entity, &ObservedDetails::id);
  if (index_of(entity) < first_hashed_id || details == observation.details.end() ||
      details->record.empty()) {
    return std::to_string(index_of(entity));
  }
  constexpr std::string_view opening = "[id=";
  const std::string& record = details->record;
  const std::size_t id = record.ends_with(']') ? record.rfind(opening) : std::string::npos;
  return id == std::string::npos
             ? record
             : record.substr(id + opening.size(), record.size() - id - opening.size() - 1);
}

std::string title_of(const Name& kind, const Name& class_name, const std::string& id) {
  std::string title;
  for (const Name& word : {kind, class_name != kind ? class_name : Name{}}) {
    if (word != Name{} && word.view() != id) {
      title.append(word.view()).append(" ");
    }
  }
  return (title.empty() && id.find_first_not_of("0123456789") == std::string::npos ? "id "
                                                                                   : title) +
         id;
}

EntityLog::Life& EntityLog::life_of(EntityId entity, const Observation& observation) {
  const auto [found, is_new] = lives_.try_emplace(entity);
  if (is_new) {
    found->second.id = id_text(observation, entity);
    ++size_;
  }
  return found->second;
}

void EntityLog::add(Tick tick, const Observation& observation) {
  if (size_ >= max_log_size) {
    return;
  }
  reached_ = tick;
  for (const ObservedEntity& seen : observation.entities) {
    Life& life = life_of(seen.id, observation);
    const std::array words{seen.kind, seen.class_, seen.role};
    if (life.labels.empty() || life.labels.back().words != words) {
      life.labels.push_back({tick, words});
      ++size_;
    }
    life.last = tick;
    if (life.modes.empty() || life.modes.back().second != seen.mode) {
      life.modes.emplace_back(tick, seen.mode);
      ++size_;
    }
  }
  for (const Event& event : observation.events) {
    if (event.type == event_type::named) {
      life_of(event.subject, observation).name = event.detail;
    }
  }
}

KnownEntity EntityLog::known(EntityId entity, Tick tick) const {
  const auto found = lives_.find(entity);
  if (found == lives_.end()) {
    return {entity, title_of({}, {}, std::to_string(index_of(entity)))};
  }
  const Life& life = found->second;
  const auto after = std::ranges::upper_bound(life.labels, tick, {}, &Label::since);
  const Label label = life.labels.empty()            ? Label{}
                      : after == life.labels.begin() ? *after
                                                     : after[-1];
  return {entity, title_of(label.words[0], label.words[1], life.id), std::string(life.name.view()),
          life.modes.empty() ? std::nullopt : std::optional(life.modes[0].first), life.last};
}

std::vector<KnownEntity> EntityLog::find(std::string_view query, Tick tick) const {
  std::istringstream stream{std::string(query)};
  const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
  std::vector<std::tuple<bool, bool, EntityId>> ranked;
  for (const auto& [id, each] : lives_) {
    const Life& life = each;
    const bool has_text_id = index_of(id) >= first_hashed_id;
    const auto matches = [&](const std::string& word) {
      const auto begins = [&](const Name& own) { return boost::istarts_with(own.view(), word); };
      return word == life.id || (has_text_id && boost::istarts_with(life.id, word)) ||
             begins(life.name) || std::ranges::any_of(life.labels, [&](const Label& label) {
               return std::ranges::any_of(label.words, begins);
             });
    };
    const bool is_exact = query == life.id || query == life.name.view();
    if (!words.empty() && (is_exact || std::ranges::all_of(words, matches))) {
      const bool is_there = !life.modes.empty() && life.modes[0].first <= tick && tick <= life.last;
      ranked.emplace_back(!is_exact, !is_there, id);
    }
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), max_found));
  std::vector<KnownEntity> found;
  for (const auto& [is_partial, is_absent, id] : ranked) {
    found.emplace_back(known(id, tick)).is_exact = !is_partial;
  }
  return found;
}

std::optional<ModeChange> EntityLog::last_mode_change(EntityId entity, Tick tick) const {
  const auto found = lives_.find(entity);
  if (found == lives_.end() || tick > reached_ || tick > found->second.last) {
    return std::nullopt;
  }
  const auto& modes = found->second.modes;
  const auto after = std::ranges::upper_bound(modes, tick, {}, &std::pair<Tick, Name>::first);
  if (after == modes.begin()) {
    return std::nullopt;
  }
  return ModeChange{after[-1].first,
                    after - 1 != modes.begin() ? std::optional(after[-2].second) : std::nullopt,
                    after[-1].second};
}

}  // namespace lockstep::viewer
