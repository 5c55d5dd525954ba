#pragma once

#include <span>
#include <string_view>

namespace lockstep::viewer {

struct PageFile {
  std::string_view name;
  std::string_view text;
};

/// The files of tools/viewer/page, which the build embeds.
std::span<const PageFile> page_files();

}  // namespace lockstep::viewer
