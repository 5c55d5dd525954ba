# Run by `lockstep_embed`: writes OUTPUT, which defines FUNCTION with each of FILES as a raw string.

set(entries "")
foreach(name IN LISTS FILES)
  file(READ ${FOLDER}/${name} text)
  string(APPEND entries "      {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"tools/app/viewer/embedded_files.h\"

namespace lockstep {

std::span<const EmbeddedFile> ${FUNCTION}() {
  static constexpr EmbeddedFile files[] = {
${entries}  };
  return files;
}

}  // namespace lockstep
")
