#include "tools/app/viewer/state/entity_links.h"

#include <algorithm>
#include <charconv>

#include "replayer/frames/frame_source.h"
#include "tools/app/viewer/state/state_tree.h"

namespace lockstep::viewer {
namespace {

constexpr std::array<std::string_view, 6> reference_names{"target",  "owner", "parent",
                                                          "subject", "other", "leader"};

/// `rest` is what is left of a path.
bool is_entity_id(const Type& type, std::string_view rest) {
  if (type.kind == TypeKind::optional && type.children.size() == 1) {
    return is_entity_id(type.children[0], rest);
  }
  if (type.kind == TypeKind::list && type.children.size() == 1 && rest.starts_with('[')) {
    return is_entity_id(type.children[0], rest.substr(rest.find(']') + 1));
  }
  if (rest.starts_with('.')) {
    const std::string_view name = rest.substr(1, rest.find_first_of(".[", 1) - 1);
    const Type* field = layout_of_field(type, name);
    return field != nullptr && is_entity_id(*field, rest.substr(1 + name.size()));
  }
  return rest.empty() && type.is_entity_id();
}

std::optional<EntityId> typed_link(const Header& header, const FieldRow& row) {
  const auto is_under = [&](std::string_view root, const Type& type) {
    return is_within(row.path, root) &&
           is_entity_id(type, std::string_view(row.path).substr(root.size()));
  };
  std::uint32_t id = 0;
  std::from_chars(row.run->data(), row.run->data() + row.run->size(), id);
  const bool is_id =
      id != 0 && (is_under(observation_root, header.observation_type) ||
                  std::ranges::any_of(header.sections, [&](const SectionLayout& each) {
                    return is_under(each.name, each.type);
                  }));
  return is_id ? std::optional(EntityId{id}) : std::nullopt;
}

std::optional<EntityId> link_by_name(const Observation& seen, const FieldRow& row) {
  const std::string_view name = std::string_view(row.path).substr(row.path.rfind('.') + 1);
  if (name.ends_with("_id") || name.ends_with("Id") ||
      std::ranges::count(reference_names, name) > 0) {
    for (const ObservedEntity& each : seen.entities) {
      if (id_text(seen, each.id) == *row.run) {
        return each.id;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

void add_links(const FrameState& state, std::vector<FieldRow>& rows) {
  const Header& header = *state.header;
  const Observation seen = header.is_trace ? observation_in(state.frame, header) : Observation{};
  for (FieldRow& row : rows) {
    if (row.run && row.kind != RowKind::parts) {
      row.link = header.is_trace ? link_by_name(seen, row) : typed_link(header, row);
    }
  }
}

}  // namespace lockstep::viewer
