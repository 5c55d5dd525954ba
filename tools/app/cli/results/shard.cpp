#include "tools/app/cli/results/shard.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/contract/hasher.h"
#include "recorder/build_identity.h"
#include "recorder/input_file.h"
#include "replayer/text/text_file.h"
#include "tools/app/report/json.h"

namespace lockstep {
namespace {

constexpr std::uint64_t max_shards = 100'000;
constexpr std::size_t max_named = 10;
constexpr std::string_view content_of = "the content of ";

template <class T>
std::string digest_text(const T& value) {
  return fmt::format("{:016x}", hash_bytes(pack(value)));
}

struct ShardFile {
  std::string file;
  std::uint64_t index = 0;
  std::uint64_t count = 0;
  Workload workload;
  Value result;
};

ShardFile read_shard(const std::string& file) {
  const std::string text = read_text_file(file);
  try {
    const Value json = parse_json(text);
    const auto part = [shard = json.field("shard")](const char* name) {
      if (shard == nullptr || shard->field(name) == nullptr) {
        throw Error("it is not the report of a finished run with --shard I/N --json");
      }
      return *shard->field(name);
    };
    ShardFile read{file, from_value<std::uint64_t>(part("index"), "shard.index"),
                   from_value<std::uint64_t>(part("count"), "shard.count"),
                   from_value<Workload>(part("workload"), "shard.workload"), part("result")};
    if (read.index < 1 || read.index > read.count || read.count > max_shards) {
      throw Error(fmt::format("there is no shard {}/{}", read.index, read.count));
    }
    return read;
  } catch (const Error& error) {
    throw Error(file + ": " + error.what());
  }
}

/// Lists everything that two shards must agree on, as text for error messages.
std::map<std::string, std::string> terms_of(const ShardFile& shard) {
  std::map<std::string, std::string> terms{{"the command", shard.workload.command},
                                           {"the number of shards", std::to_string(shard.count)}};
  for (const auto* items : {&shard.workload.options, &shard.workload.inputs}) {
    for (const auto& [name, value] : *items) {
      std::string& term = terms[name];
      term.append(term.empty() ? "" : " ").append(value);
    }
  }
  return terms;
}

void check_match(const ShardFile& first, const ShardFile& other) {
  auto ours = terms_of(first);
  auto theirs = terms_of(other);
  std::vector<std::string> names{"the command", "the number of shards"};
  for (const auto* terms : {&ours, &theirs}) {
    for (const auto& term : *terms) {
      names.push_back(term.first);
    }
  }
  for (const std::string& name : names) {
    const std::string& a = ours.emplace(name, "none").first->second;
    const std::string& b = theirs.emplace(name, "none").first->second;
    if (a != b) {
      throw Error(fmt::format("{} and {} are shards of different runs: {} differs ({} and {})",
                              first.file, other.file, name, a, b));
    }
  }
}

void check_complete(const std::map<std::uint64_t, ShardFile>& shards, std::uint64_t count) {
  std::vector<std::string> missing;
  for (std::uint64_t index = 1; index <= count && missing.size() <= max_named; ++index) {
    if (!shards.contains(index)) {
      missing.push_back(missing.size() < max_named ? fmt::format("{}/{}", index, count) : "...");
    }
  }
  if (!missing.empty()) {
    throw Error(
        fmt::format("missing shard{} {}", missing.size() > 1 ? "s" : "", fmt::join(missing, ", ")));
  }
}

}  // namespace

Option options::shard() {
  return {"--shard", "I/N", "Run part I of N, from 1; `merge` joins the parts' --json reports"};
}

std::vector<std::string> Workload::input_names() const {
  std::vector<std::string> names;
  for (const Item& input : inputs) {
    if (input.name.starts_with(content_of)) {
      names.push_back(input.name.substr(content_of.size()));
    }
  }
  return names;
}

Shard::Shard(const Invocation& invocation, std::string command,
             const std::vector<std::string>& options)
    : is_given_(invocation.has("--shard")), workload_{.command = std::move(command)} {
  if (!is_given_) {
    return;
  }
  const std::string given = *invocation.text("--shard");
  const std::size_t slash = given.find('/');
  index_ = parse_whole(given.substr(0, slash)).value_or(0);
  count_ = slash == std::string::npos ? 0 : parse_whole(given.substr(slash + 1)).value_or(0);
  if (index_ < 1 || index_ > count_ || count_ > max_shards) {
    throw Error(fmt::format(
        "--shard: expected I/N such as 1/4, with I from 1 to N and N at most {}; found '{}'",
        max_shards, given));
  }
  for (const std::string& option : options) {
    for (const std::string& value : invocation.texts(option)) {
      workload_.options.push_back({option, value});
    }
  }
  // Not the compiler: every one gives the same bits, so machines of several kinds may share a run.
  const BuildIdentity build = this_build();
  workload_.inputs = {
      {"the build", fmt::format("{} {} {}", invocation.game.name(), build.version, build.commit)},
      {"the build's tuning", digest_text(invocation.game.tuning({}))}};
}

void Shard::depend_on(const std::string& name, const std::vector<std::filesystem::path>& files) {
  if (!is_given_) {
    return;
  }
  std::vector<std::uint64_t> digests;
  digests.reserve(files.size());
  for (const std::filesystem::path& file : files) {
    std::error_code ignored;
    digests.push_back(is_regular_file(file, ignored) ? digest_of_file(file) : 0);
  }
  workload_.inputs.push_back({std::string(content_of) + name, digest_text(digests)});
}

void Shard::add_value_to(Value& json, Value result) const {
  std::get<Value::Record>(json.held).push_back(
      entry("shard", Value::Record{entry("index", std::uint64_t{index_}),
                                   entry("count", std::uint64_t{count_}),
                                   entry("workload", workload_),
                                   {"result", std::move(result)}}));
}

AllShards read_shards(const std::vector<std::string>& files) {
  std::map<std::uint64_t, ShardFile> shards;
  for (const std::string& file : files) {
    ShardFile shard = read_shard(file);
    if (!shards.empty()) {
      check_match(shards.begin()->second, shard);
    }
    const std::uint64_t index = shard.index;
    if (shards.contains(index)) {
      throw Error(fmt::format("repeated shard {}/{}: in {} and in {}", index, shard.count,
                              shards.at(index).file, file));
    }
    shards.emplace(index, std::move(shard));
  }
  const ShardFile& first = shards.begin()->second;
  check_complete(shards, first.count);
  AllShards all{.workload = first.workload};
  for (auto& [index, shard] : shards) {
    all.files.push_back(shard.file);
    all.results.push_back(std::move(shard.result));
  }
  return all;
}

}  // namespace lockstep
