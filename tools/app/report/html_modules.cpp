#include "tools/app/report/html_modules.h"

#include <fmt/format.h>

#include <map>

#include "tools/app/report/json.h"

namespace lockstep {
namespace {

std::string data_address(std::string_view script) {
  std::string address = "data:text/javascript;charset=utf-8,";
  for (const char letter : script) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool plain = byte > ' ' && byte < 0x7F &&
                       std::string_view("\"#%<>?\\").find(letter) == std::string_view::npos;
    address += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return address;
}

/// A `data:` address has no folder, so `from "./name.js"` becomes `from "name.js"`, which the
/// import map knows.
void add_module(const std::string& name, const PageSource& page,
                std::map<std::string, std::string>& modules) {
  constexpr std::string_view relative = "from \"./";
  if (!modules.emplace(name, "").second) {
    return;
  }
  std::string script(page(name));
  for (std::size_t at = script.find(relative); at != std::string::npos;
       at = script.find(relative, at)) {
    at += relative.size() - 2;
    script.erase(at, 2);
    add_module(script.substr(at, script.find('"', at) - at), page, modules);
  }
  modules[name] = data_address(script);
}

}  // namespace

std::string inline_modules(const std::string& entry_module, const PageSource& page) {
  std::map<std::string, std::string> modules;
  add_module(entry_module, page, modules);
  Value::Record imports;
  for (const auto& [name, address] : modules) {
    imports.push_back(entry(name, address));
  }
  return fmt::format(
      "<script type=\"importmap\">{}</script>\n<script type=\"module\">import \"{}\";</script>",
      to_json({Value::Record{entry("imports", imports)}}), entry_module);
}

}  // namespace lockstep
