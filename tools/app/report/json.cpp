#include "tools/app/report/json.h"

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/text.h"

namespace lockstep {
namespace {

using Json = nlohmann::ordered_json;

constexpr int max_nesting = 32;

struct ToJson {
  Json operator()(std::monostate /*nothing*/) const { return nullptr; }
  Json operator()(float number) const { return as_written(number); }

  Json operator()(const Value::List& list) const {
    Json array = Json::array();
    for (const Value& item : list) {
      array.push_back(std::visit(*this, item.held));
    }
    return array;
  }

  Json operator()(const Value::Record& record) const {
    Json object = Json::object();
    for (const auto& [name, value] : record) {
      object[name] = std::visit(*this, value.held);
    }
    return object;
  }

  template <class Scalar>
  Json operator()(const Scalar& scalar) const {
    return scalar;
  }
};

Value from_json(const Json& json) {
  if (json.is_object()) {
    Value::Record fields;
    for (const auto& [name, value] : json.get_ref<const Json::object_t&>()) {
      fields.push_back({name, from_json(value)});
    }
    return {std::move(fields)};
  }
  if (json.is_array()) {
    Value::List items;
    for (const Json& item : json) {
      items.push_back(from_json(item));
    }
    return {std::move(items)};
  }
  switch (json.type()) {
    case Json::value_t::boolean: return {json.get<bool>()};
    case Json::value_t::string: return {json.get<std::string>()};
    case Json::value_t::number_integer: return {json.get<std::int64_t>()};
    case Json::value_t::number_unsigned: return to_value(json.get<std::uint64_t>());
    case Json::value_t::number_float: return {json.get<double>()};
    default: return {};
  }
}

}  // namespace

std::string to_json(const Value& value, JsonStyle style) {
  return std::visit(ToJson{}, value.held)
      .dump(style == JsonStyle::indented ? 2 : -1, ' ', false, Json::error_handler_t::replace);
}

Value parse_json(std::string_view text) {
  const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > max_nesting) {
      throw Error("the JSON is nested too deeply");
    }
    return true;
  };
  try {
    return from_json(Json::parse(text, limit_depth));
  } catch (const Json::exception& error) {
    throw Error(std::string("not valid JSON: ") + error.what());
  }
}

}  // namespace lockstep
