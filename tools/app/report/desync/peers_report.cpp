#include "tools/app/report/desync/peers_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/app/report/json.h"
#include "tools/app/report/replay_report.h"

namespace lockstep {
namespace {

std::vector<std::string> files_in(const PeerComparison& peers, const PeerGroup& group) {
  std::vector<std::string> names;
  for (const std::size_t peer : group) {
    names.push_back(peers.files[peer].file);
  }
  return names;
}

Value::List groups_json(const PeerComparison& peers, const std::vector<PeerGroup>& groups) {
  Value::List names;
  for (const PeerGroup& group : groups) {
    names.push_back(to_value(files_in(peers, group)));
  }
  return names;
}

/// Writes the report for a terminal, row by row.
class PeersText {
 public:
  explicit PeersText(const PeerComparison& peers) : peers_(peers) {}

  std::string write(const std::string& look) {
    for (const PeerFile& file : peers_.files) {
      add_file(file);
    }
    add_inputs();
    for (const PeerSplit& split : peers_.splits) {
      add_split(split);
    }
    if (!peers_.splits.empty()) {
      rows_.push_back({"look:", fmt::format("{} --tick {}", look, peers_.splits[0].tick)});
    }
    for (const std::string& note : peers_.notes) {
      rows_.push_back({"note", note});
    }
    return fmt::format("{} peers  {}\n{}", peers_.files.size(), headline(), table_text(rows_));
  }

 private:
  [[nodiscard]] std::string when(Tick tick) const { return tick_text(tick, peers_.rate); }

  [[nodiscard]] std::string list(const PeerGroup& group) const {
    return fmt::format("{}", fmt::join(files_in(peers_, group), ", "));
  }

  [[nodiscard]] std::string sides(const std::vector<PeerGroup>& groups) const {
    std::string text;
    for (const PeerGroup& group : groups) {
      text += (text.empty() ? "" : " against ") + list(group);
    }
    return text;
  }

  [[nodiscard]] std::string headline() const {
    const std::string ticks = count_text(peers_.ticks, "shared tick");
    if (peers_.splits.empty()) {
      return peers_.is_complete() ? "identical, " + ticks
                                  : "INCOMPLETE; the intact " + ticks + " are identical";
    }
    const PeerGroup odd = peers_.odd();
    return fmt::format(
        "{} {} {}; {}", peers_.verdict == Verdict::diverged ? "DIVERGED" : "STATE-ONLY",
        peers_.parted_first() == PartedFirst::unknown ? "by" : "at", when(peers_.splits[0].tick),
        odd.empty()       ? "there is no majority"
        : odd.size() == 1 ? "the odd one is " + list(odd)
                          : "the odd ones are " + list(odd));
  }

  void add(const std::vector<Row>& more) { rows_.insert(rows_.end(), more.begin(), more.end()); }

  void add_file(const PeerFile& file) {
    const std::uint64_t missing = std::uint64_t{file.last_tick} - file.first_tick + 1 - file.ticks;
    rows_.push_back(
        {"file", fmt::format("{} has ticks {} to {}{}{}", file.file, file.first_tick,
                             file.last_tick, missing > 0 ? fmt::format(" but for {}", missing) : "",
                             file.defect() ? ", and is " + *file.defect() : "")});
  }

  void add_inputs() {
    const std::optional<PartedFirst> first = peers_.parted_first();
    if (first == PartedFirst::unknown) {
      rows_.push_back({"cause", "earlier than the files reach; keep more ticks, or write sooner"});
    } else if (first == PartedFirst::state) {
      rows_.push_back({"cause", peers_.has_inputs
                                    ? "the state parted first, on equal inputs"
                                    : "the state parted; the files hold no inputs to compare"});
    } else if (first && !peers_.splits.empty()) {
      rows_.push_back({"cause", "the inputs parted first"});
    }
    if (const auto& inputs = peers_.inputs) {
      rows_.push_back({"inputs", fmt::format("differ first at {}: {}", when(inputs->tick),
                                             sides(inputs->groups))});
      add(change_details("", inputs->fields));
    }
  }

  void add_split(const PeerSplit& split) {
    rows_.push_back(
        {"state", fmt::format("differs at {}: {}", when(split.tick), sides(split.groups))});
    if (!split.abstaining.empty()) {
      rows_.push_back({"no vote", list(split.abstaining) + ", for lack of that tick"});
    }
    for (const PeerDifference& difference : peers_.differences) {
      if (difference.tick == split.tick) {
        add_difference(difference);
      }
    }
  }

  void add_difference(const PeerDifference& difference) {
    const auto& [tick, pair, comparison] = difference;
    const Divergence& divergence = *comparison.divergence;
    rows_.push_back({"compared", fmt::format("{} -> {}, in {}", peers_.files[pair.base].file,
                                             peers_.files[pair.head].file,
                                             fmt::join(divergence.sections, ", "))});
    if (!pair.last_agreed && tick > 0) {
      rows_.push_back({"earlier", "they already differ at the first tick that they share"});
    } else if (pair.last_agreed && *pair.last_agreed + 1 < tick) {
      rows_.push_back({"earlier", fmt::format("they agree at {}, and share no tick between",
                                              when(*pair.last_agreed))});
    }
    if (comparison.base_build != comparison.head_build) {
      rows_.push_back({"builds", fmt::format("{} -> {}", to_text(comparison.base_build),
                                             to_text(comparison.head_build))});
    }
    add(change_details("setup", comparison.setup));
    add(tuning_details(comparison.tuning));
    add(field_details(divergence));
  }

  const PeerComparison& peers_;
  std::vector<Row> rows_;
};

Value split_json(const PeerComparison& peers, const PeerSplit& split) {
  Value::List differences;
  for (const auto& [tick, pair, comparison] : peers.differences) {
    if (tick == split.tick) {
      differences.push_back({Value::Record{
          entry("base", peers.files[pair.base].file), entry("head", peers.files[pair.head].file),
          entry("last_agreed", pair.last_agreed), entry("base_build", comparison.base_build),
          entry("head_build", comparison.head_build),
          entry("setup", changes_json(comparison.setup)), entry("tuning", comparison.tuning),
          entry("divergence", divergence_json(comparison.divergence))}});
    }
  }
  return {Value::Record{
      entry("tick", split.tick), entry("groups", groups_json(peers, split.groups)),
      entry("has_majority", split.has_majority),
      entry("abstaining", files_in(peers, split.abstaining)), entry("differences", differences)}};
}

}  // namespace

std::vector<std::string> files_to_view(const PeerComparison& peers) {
  PeerGroup order;
  if (!peers.splits.empty()) {
    order = {peers.splits[0].pairs[0].head, peers.splits[0].pairs[0].base};
  }
  for (std::size_t peer = 0; peer < peers.files.size(); ++peer) {
    if (std::ranges::count(order, peer) == 0) {
      order.push_back(peer);
    }
  }
  return files_in(peers, order);
}

std::string peers_text(const PeerComparison& peers, const std::string& look) {
  return PeersText(peers).write(look);
}

Value peers_json(const PeerComparison& peers) {
  Value::List splits;
  for (const PeerSplit& split : peers.splits) {
    splits.push_back(split_json(peers, split));
  }
  const auto& inputs = peers.inputs;
  return {Value::Record{
      entry("verdict", to_text(peers.verdict)),
      entry("ticks", peers.ticks),
      entry("complete", peers.is_complete()),
      entry("odd", files_in(peers, peers.odd())),
      entry("parted_first", peers.parted_first()),
      entry("first_divergence", peers.differences.empty()
                                    ? Value{}
                                    : divergence_json(peers.differences[0].comparison.divergence)),
      entry("first_input_change",
            inputs ? Value{Value::Record{entry("tick", inputs->tick),
                                         entry("groups", groups_json(peers, inputs->groups)),
                                         entry("fields", changes_json(inputs->fields))}}
                   : Value{}),
      entry("splits", splits),
      entry("files", peers.files),
      entry("notes", peers.notes),
  }};
}

}  // namespace lockstep
