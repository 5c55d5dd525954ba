#include "tools/app/viewer/page_files.h"

#include <algorithm>

namespace lockstep {

/// Returns the files of page/. `lockstep_embed` defines it.
std::span<const EmbeddedFile> viewer_page_files();

PageFiles::PageFiles(const Game& game) {
  if (const auto* skinned = dynamic_cast<const HasSkin*>(&game)) {
    skin_ = skinned->skin_files();
  }
}

std::optional<std::string_view> PageFiles::find(std::string_view name) const {
  for (const std::span<const EmbeddedFile> files : {skin_, viewer_page_files()}) {
    if (const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
        file != files.end()) {
      return file->text;
    }
  }
  return std::nullopt;
}

}  // namespace lockstep
