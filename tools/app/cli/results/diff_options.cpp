#include "tools/app/cli/results/diff_options.h"

#include <fmt/format.h>

#include <algorithm>

#include "replayer/traces/trace_lines.h"
#include "tools/app/cli/console.h"
#include "tools/app/scenario/read_metrics.h"

namespace lockstep {
namespace {

constexpr const char* margin_option = "--margin (or --tolerance)";

/// Parses one `--margin`, of the form `[METRIC=]AMOUNT[%]`.
void add_margin(const std::string& setting, Criteria& criteria) {
  const std::size_t equals = setting.rfind('=');
  const std::string name = setting.substr(0, equals == std::string::npos ? 0 : equals);
  const std::optional<MetricMargin> margin =
      parse_margin(std::string_view(setting).substr(equals + 1));
  if (!margin || (name.empty() && margin->amount != 0)) {
    throw Error(
        fmt::format("{} {}: expected a share such as 2%, or a metric's own such as jerk_p99=0.5",
                    margin_option, setting));
  }
  criteria.margins[name] = *margin;
}

bool is_folder(const std::string& file) {
  std::error_code ignored;
  return std::filesystem::is_directory(file, ignored);
}

}  // namespace

std::vector<std::string> diff_run_options() {
  return {"--base",   "--head",      "--set",        "--seeds",  "--first-seed",
          "--prove",  "--max-seeds", "--cost",       "--random", "--seconds",
          "--reseed", "--tolerance", "--confidence", "--ignore", "--epsilon"};
}

bool takes_a_suite(const Invocation& invocation) {
  return std::ranges::all_of(invocation.texts("FILE"), is_folder);
}

bool has_one_build(const Invocation& invocation) {
  return std::ranges::none_of(std::array{"--base", "--head", "--set", "--reseed"},
                              [&](const char* option) { return invocation.has(option); });
}

bool compares_two_files(const Invocation& invocation) {
  const std::vector<std::string>& files = invocation.texts("FILE");
  return has_one_build(invocation) && !invocation.has("--cost") && files.size() == 2 &&
         std::ranges::all_of(files, looks_like_stored_run);
}

Criteria criteria_of(const Invocation& invocation) {
  Criteria criteria{.proving = invocation.has("--prove")};
  criteria.confidence = invocation.number("--confidence").value_or(criteria.confidence);
  check_range(criteria.confidence, 0.5, 0.999999, "--confidence");
  for (const std::string& setting : invocation.texts("--tolerance")) {
    add_margin(setting, criteria);
  }
  return criteria;
}

void check_diff_options(const Invocation& invocation) {
  const bool proving = criteria_of(invocation).proving;
  if (invocation.has("--max-seeds") && !proving) {
    throw Error("--max-seeds limits a proof; add --prove, or give --seeds");
  }
  if (proving && invocation.has("--shard")) {
    throw Error(
        "--prove cannot be sharded: whether it needs another seed depends on all the seeds so far. "
        "Give it more --jobs, or shard a fixed number of --seeds");
  }
  if (invocation.has("--root") && !takes_a_suite(invocation)) {
    throw Error("--root says where the suite is, so it takes no file");
  }
  const std::vector<std::string>& files = invocation.texts("FILE");
  if (!takes_a_suite(invocation) && std::ranges::any_of(files, is_folder)) {
    throw Error("give folders of the suite, or files, but not both");
  }
  if (invocation.has("--cost") && !proving && invocation.text("--seeds") == "1") {
    throw Error("--cost needs at least 2 --seeds, to tell a slowdown from noise");
  }
  const auto recording = std::ranges::find_if(files, looks_like_stored_run);
  if (recording == files.end()) {
    return;
  }
  if (const auto trace = std::ranges::find_if(files, is_text_trace);
      trace != files.end() && !compares_two_files(invocation)) {
    const bool may_be_peers = files.size() > 2 && has_one_build(invocation);
    throw Error(*trace + ": " + trace_cannot_run +
                (may_be_peers ? "; for more than two of one match, add --peers" : ""));
  }
  for (const char* option : {"--prove", "--random", "--reseed", "--seconds"}) {
    if (invocation.has(option)) {
      throw Error(
          fmt::format("{} is for scenarios, and {} is a recording of one run", option, *recording));
    }
  }
  const bool has_seeds =
      invocation.has("--first-seed") || (invocation.has("--seeds") && !invocation.has("--cost"));
  if (has_seeds && std::ranges::all_of(files, looks_like_stored_run)) {
    log_warning("a recording has one seed, its own; --seeds and --first-seed are for scenarios");
  }
}

void check_peer_options(const Invocation& invocation) {
  constexpr std::array<std::string_view, 5> taken{"FILE", "--peers", "--ignore", "--epsilon",
                                                  "--json"};
  for (const auto& [option, values] : invocation.given) {
    if (!values.empty() && std::ranges::count(taken, option) == 0) {
      throw Error(fmt::format(
          "{} does not go with --peers, which only reads its files; it takes --ignore, --epsilon "
          "and --json",
          option == "--tolerance" ? margin_option : option));
    }
  }
}

void check_peer_files(const std::vector<std::string>& files) {
  if (files.size() < 2) {
    throw Error("--peers: expected two or more recordings or traces of one match");
  }
  for (auto file = files.begin(); file != files.end(); ++file) {
    std::error_code ignored;
    if (std::filesystem::exists(*file, ignored) && !looks_like_stored_run(*file)) {
      throw Error("--peers: " + *file + " is neither a recording nor a trace");
    }
    const auto twin = std::find_if(files.begin(), file, [&](const std::string& earlier) {
      return std::filesystem::equivalent(earlier, *file, ignored);
    });
    if (twin != file) {
      throw Error(
          fmt::format("--peers: {} and {} are one file, which would vote twice", *twin, *file));
    }
  }
}

void check_margins(const Invocation& invocation, const std::map<std::string, Scenario>& scenarios) {
  MetricTable table = metric_table(invocation.game);
  for (const auto& [file, scenario] : scenarios) {
    for (const MetricDeclaration& row : scenario.metrics) {
      table.push_back({row.name});
    }
  }
  const std::vector<std::string_view> known = metric_names(table);
  for (const auto& [full_name, margin] : criteria_of(invocation).margins) {
    const auto [group, name] = split_metric_name(full_name);
    if (!full_name.empty() && group != counter_group && group != cost_group &&
        full_name != expectations_held && std::ranges::count(known, name) == 0) {
      throw Error(fmt::format("{}: {}", margin_option, unknown_name("metric", name, known)));
    }
  }
}

}  // namespace lockstep
