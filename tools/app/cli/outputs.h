#pragma once

// The one rule for every output. It never replaces a file that the command reads, nor a recording,
// scenario, level, summary or program with something of another kind.

#include "tools/app/cli/command.h"
#include "tools/app/cli/file_kind.h"

namespace lockstep {

using Paths = std::vector<std::filesystem::path>;

/// Returns the destination for a file of `kind`. `force` lets it replace what the rule allows.
Destination destination_for(FileKind kind, std::filesystem::path path, bool force, Paths inputs);

/// Returns the destination that `--output` and `--force` give.
Destination output_of(const Invocation& invocation, FileKind kind, Paths inputs);

/// Opens `file` if `option` asks for a report. A report needs no `--force`, so it replaces only an
/// earlier report, an empty file, or a one-line placeholder whose name ends in `extension`.
void open_report(std::optional<OutputFile>& file, const Invocation& invocation,
                 const std::string& option, std::string_view extension, const Paths& inputs);

/// Throws if two outputs go to one file. If one goes to stdout, the plain report moves to stderr.
void share_out_streams(const Invocation& invocation);

}  // namespace lockstep
