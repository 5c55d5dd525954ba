#pragma once

// The lines of a trace, from a text file or from a recording that holds them.

#include <filesystem>
#include <memory>
#include <string>

#include "recorder/reader.h"

namespace lockstep {

class TraceLines {
 public:
  virtual ~TraceLines() = default;

  /// Reads the next line. Returns false at the end, or at damage.
  virtual bool read(std::string& line) = 0;

  /// These are of the line that was read last.
  [[nodiscard]] virtual std::uint64_t number() const = 0;
  [[nodiscard]] virtual bool is_ended() const = 0;

  /// Returns what the file says besides its lines. The ending is known once all are read.
  [[nodiscard]] virtual Header header() const = 0;
  [[nodiscard]] virtual Ending ending() = 0;
};

/// Opens a regular file. `name` stands for it in messages.
std::unique_ptr<TraceLines> open_trace_lines(const std::filesystem::path& file,
                                             const std::string& name);

/// Whether a file is a trace as text, by its name or by its first lines.
bool is_text_trace(const std::filesystem::path& file);

/// Whether it is that, or a recording of a program.
bool is_trace(const std::filesystem::path& file);

}  // namespace lockstep
