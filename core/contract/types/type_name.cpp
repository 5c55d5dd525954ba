#include "core/contract/types/type_name.h"

namespace lockstep::detail {

std::string name_in_signature(std::string_view signature) {
  constexpr std::string_view lead = "T = ";
  signature.remove_prefix(signature.find(lead) + lead.size());
  signature.remove_suffix(1);
  std::string name;
  int depth = 0;
  for (const char letter : signature.substr(0, signature.find(';'))) {
    depth += letter == '<' ? 1 : 0;
    if (depth == 0 && letter == ':') {
      name.clear();
    } else if (depth == 0) {
      name += letter;
    }
    depth -= letter == '>' ? 1 : 0;
  }
  return name;
}

}  // namespace lockstep::detail
