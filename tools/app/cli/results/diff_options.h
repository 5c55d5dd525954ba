#pragma once

// Reads and checks the options of `diff`, for the command and for `merge`.

#include <map>

#include "replayer/compare/metric_diff.h"
#include "replayer/playback/scenario.h"
#include "tools/app/cli/command.h"

namespace lockstep {

/// Returns the options that decide a scenario's verdict.
std::vector<std::string> diff_run_options();

/// Whether `diff` is given no file, or only folders of scenarios.
bool takes_a_suite(const Invocation& invocation);

/// Whether nothing makes the head differ from the base.
bool has_one_build(const Invocation& invocation);

/// Whether it is given two recordings or traces to compare with each other.
bool compares_two_files(const Invocation& invocation);

/// Reads `--confidence`, `--margin` and `--prove`.
Criteria criteria_of(const Invocation& invocation);

/// Throws `Error` for options that do not go together, or with these files.
void check_diff_options(const Invocation& invocation);

/// Throws `Error` for an option that means nothing with `--peers`.
void check_peer_options(const Invocation& invocation);

/// Throws `Error` unless these are two or more recordings or traces, each given once.
void check_peer_files(const std::vector<std::string>& files);

/// Throws `Error` for a `--margin` that names a metric of no table.
void check_margins(const Invocation& invocation, const std::map<std::string, Scenario>& scenarios);

}  // namespace lockstep
