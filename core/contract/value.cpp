#include "core/contract/value.h"

#include "core/base/text.h"

namespace lockstep {
namespace {

struct ToText {
  std::string operator()(std::monostate /*nothing*/) const { return "none"; }
  std::string operator()(bool value) const { return value ? "true" : "false"; }
  std::string operator()(std::int64_t value) const { return std::to_string(value); }
  std::string operator()(std::uint64_t value) const { return std::to_string(value); }
  std::string operator()(float value) const { return to_text(value); }
  std::string operator()(double value) const { return to_text(value); }
  std::string operator()(const std::string& value) const { return value; }

  std::string operator()(const Value::List& list) const {
    std::string text;
    for (const Value& item : list) {
      text += (text.empty() ? "" : ", ") + to_text(item);
    }
    return "[" + text + "]";
  }

  std::string operator()(const Value::Record& record) const {
    std::string text;
    for (const auto& [name, value] : record) {
      text += (text.empty() ? "" : ", ") + name + " = " + to_text(value);
    }
    return "{" + text + "}";
  }
};

}  // namespace

const Value* Value::field(std::string_view name) const {
  if (const auto* record = as<Record>()) {
    for (const auto& [key, value] : *record) {
      if (key == name) {
        return &value;
      }
    }
  }
  return nullptr;
}

bool operator==(const Value& a, const Value& b) { return a.held == b.held; }

std::string to_text(const Value& value) { return std::visit(ToText{}, value.held); }

}  // namespace lockstep
