#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/app/cli/command.h"

namespace lockstep {

// Splits work across machines with `--shard I/N`, and joins the results for `merge`.

namespace options {
Option shard();
}  // namespace options

/// Everything that determines the result of the whole work. All of its shards must agree on it.
struct Workload {
  struct Item {
    std::string name;
    std::string value;
    LOCKSTEP_FIELDS(name, value)
    friend bool operator==(const Item&, const Item&) = default;
  };

  std::string command;
  std::vector<Item> options;  ///< as they were given
  std::vector<Item> inputs;   ///< the build, and digests of what was read
  LOCKSTEP_FIELDS(command, options, inputs)

  /// Returns the names given to `Shard::depend_on`, in order.
  [[nodiscard]] std::vector<std::string> input_names() const;
};

/// The part of a command's work that `--shard` selects, or all of it without that option. Items are
/// assigned to shards round-robin.
class Shard {
 public:
  /// Selects all of the work.
  Shard() = default;

  /// Reads `--shard`. `options` names the options that affect the result.
  Shard(const Invocation& invocation, std::string command, const std::vector<std::string>& options);

  [[nodiscard]] bool takes(std::size_t piece) const { return piece % count_ == index_ - 1; }

  template <class T>
  [[nodiscard]] std::vector<T> share_of(const std::vector<T>& pieces) const {
    std::vector<T> share;
    for (std::size_t piece = index_ - 1; piece < pieces.size(); piece += count_) {
      share.push_back(pieces[piece]);
    }
    return share;
  }

  /// Notes that the result depends on the bytes of `files`, wherever a machine keeps them.
  void depend_on(const std::string& name, const std::vector<std::filesystem::path>& files);

  /// With `--shard`, adds to a report what `merge` needs. `result` is what this shard found.
  template <class T>
  void add_to(Value& json, const T& result) const {
    if (is_given_) {
      add_value_to(json, to_value(result));
    }
  }

 private:
  void add_value_to(Value& json, Value result) const;

  bool is_given_ = false;
  std::size_t index_ = 1;
  std::size_t count_ = 1;
  Workload workload_;
};

/// Every shard of one workload.
struct AllShards {
  Workload workload;
  std::vector<std::string> files;  ///< by shard
  std::vector<Value> results;

  template <class T>
  [[nodiscard]] std::vector<T> results_as() const {
    std::vector<T> all;
    for (std::size_t index = 0; index < results.size(); ++index) {
      all.push_back(from_value<T>(results[index], files[index] + ": shard.result"));
    }
    return all;
  }
};

/// Throws `Error` unless `files` are the JSON reports of each shard of one workload, once.
AllShards read_shards(const std::vector<std::string>& files);

/// The inverse of `share_of`: interleaves the shards' `shares` back into their original order.
template <class T>
std::vector<T> interleave_shards(const std::vector<std::vector<T>>& shares) {
  std::vector<T> pieces;
  for (std::size_t piece = 0; piece / shares.size() < shares[piece % shares.size()].size();
       ++piece) {
    pieces.push_back(shares[piece % shares.size()][piece / shares.size()]);
  }
  std::size_t all = 0;
  for (const std::vector<T>& share : shares) {
    all += share.size();
  }
  if (all != pieces.size()) {
    throw Error("a shard lacks some of its results");
  }
  return pieces;
}

}  // namespace lockstep
