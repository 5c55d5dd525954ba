# cmake -DFILES=... -DOUTPUT=... -P embed.cmake
# Writes the definition of `page_files` (page_files.h), with each text file as a raw string.

set(entries "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  string(APPEND entries "      {\"${name}\", R\"page_file(${text})page_file\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"tools/viewer/page_files.h\"

std::span<const lockstep::viewer::PageFile> lockstep::viewer::page_files() {
  static constexpr PageFile files[] = {
${entries}  };
  return files;
}
")
