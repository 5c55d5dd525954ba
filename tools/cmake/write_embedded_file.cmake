# Run by `lockstep_embed_file`: writes OUTPUT, which defines FUNCTION with the bytes of FILE.
file(READ ${FILE} digits HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," letters "${digits}")
file(WRITE ${OUTPUT} "#include <string_view>
namespace lockstep {
std::string_view ${FUNCTION}() {
  static constexpr char bytes[] = {${letters}};
  return {bytes, sizeof bytes};
}
}  // namespace lockstep
")
