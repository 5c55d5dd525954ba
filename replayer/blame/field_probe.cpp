#include "replayer/blame/field_probe.h"

#include <map>

#include "core/contract/field_diff.h"
#include "core/contract/hasher.h"
#include "replayer/compare/field_bytes.h"

namespace lockstep {
namespace {

constexpr std::uintptr_t word_size = 8;
constexpr std::size_t max_words_of_object = 3;
constexpr std::size_t max_value_text = 200;

struct MappedSection {
  explicit MappedSection(const Section& section)
      : map(map_of(section)), document(std::string(section.name), section.type(), map.bytes()) {}

  static MemoryMap map_of(const Section& section) {
    MemoryMap made;
    section.map(section.state, made);
    return made;
  }

  MemoryMap map;
  IndexedDocument document;
};

/// A list or a record counts as changed when its items or its alternative do, not their fields:
/// those have paths of their own.
std::uint64_t hash_of_field(const Value* value) {
  if (value == nullptr) {
    return 0;
  }
  std::string key;
  if (const auto* items = value->as<Value::List>()) {
    for (std::size_t index = 0; index < items->size(); ++index) {
      key += entry_path({}, *items, index);
    }
  } else if (const auto* fields = value->as<Value::Record>()) {
    key = "{" + (fields->empty() ? "" : fields->front().name);
  } else {
    key = to_text(*value);
  }
  return hash_bytes({reinterpret_cast<const std::uint8_t*>(key.data()), key.size()});
}

/// A long text is shown from a little before the letter that matters.
std::string shown_from(const std::string& text, std::size_t letter) {
  constexpr std::size_t lead = 20;
  return letter > 2 * lead && letter - lead < text.size()
             ? "..." + text.substr(letter - lead, max_value_text)
             : text.substr(0, max_value_text);
}

Watchpoint word_at(std::uintptr_t address) { return {address / word_size * word_size, word_size}; }

/// Returns the words of a container that hold the end of its items, their count or their start.
std::vector<Watchpoint> bookkeeping_of(const MappedObject& container) {
  std::vector<Watchpoint> found;
  const auto add_matches = [&]<class Word>(Word wanted) {
    const std::uintptr_t end = container.address + container.size;
    for (std::uintptr_t at = container.address; at + sizeof(Word) <= end; at += sizeof(Word)) {
      Word word{};
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the map holds addresses as numbers
      std::memcpy(&word, reinterpret_cast<const void*>(at), sizeof word);
      // The upper half of a pointer or of a count is often 0, and says nothing.
      const bool may_match = wanted != 0 || at % word_size == 0 || at == container.address;
      if (word == wanted && may_match && std::ranges::count(found, word_at(at)) == 0) {
        found.push_back(word_at(at));
      }
    }
  };
  if (container.items_end != 0) {
    add_matches(container.items_end);
  }
  if (found.empty()) {
    add_matches(static_cast<std::uint32_t>(container.count));
  }
  if (container.items_begin != 0) {
    add_matches(container.items_begin);
  }
  found.resize(std::min(found.size(), max_words_of_object));
  return found;
}

/// Returns the words that change when an object does. Of a large one they are the last, where
/// libraries keep a flag, an index or a generator's position, and the first.
std::vector<Watchpoint> words_of(const MappedObject& object) {
  if (object.role == MappedObject::Role::container) {
    return bookkeeping_of(object);
  }
  if (object.size <= word_size && std::has_single_bit(object.size) &&
      object.address % object.size == 0) {
    return {{object.address, object.size}};
  }
  const Watchpoint first = word_at(object.address);
  std::vector<Watchpoint> words{word_at(object.address + object.size - 1)};
  const bool is_small = words[0].address - first.address < max_words_of_object * word_size;
  while (words.back() != first) {
    words.push_back(is_small ? word_at(words.back().address - word_size) : first);
  }
  return words;
}

/// Returns the objects that hold these bytes, innermost first.
std::vector<const MappedObject*> objects_around(const MemoryMap& map, ByteRange bytes) {
  std::vector<const MappedObject*> found;
  for (const MappedObject& object : map.objects()) {
    if (object.begin <= bytes.begin && bytes.end <= object.end) {
      found.insert(found.begin(), &object);
    }
  }
  return found;
}

void add_new(std::vector<Watchpoint>& to, const std::vector<Watchpoint>& more) {
  for (const Watchpoint& each : more) {
    if (std::ranges::count(to, each) == 0) {
      to.push_back(each);
    }
  }
}

/// Returns the byte that holds a flag of a packed list, or a letter of a text.
std::optional<Watchpoint> byte_of_item(const MappedObject& object, const FoundField& field,
                                       std::size_t letter) {
  const std::size_t first = object.begin + sizeof(std::uint32_t);  // after their count
  const std::size_t item = object.item_bits == 8 ? letter : field.bytes.begin - first;
  return object.item_bits > 0 && item < object.end - first
             ? std::optional(Watchpoint{object.items_begin + item * object.item_bits / 8, 1})
             : std::nullopt;
}

void choose_words(const MemoryMap& map, const FoundField& field, std::size_t letter,
                  FieldProbe& probe) {
  const std::vector<const MappedObject*> objects = objects_around(map, field.bytes);
  if (field.value != nullptr) {
    const std::optional<Watchpoint> item = byte_of_item(*objects.front(), field, letter);
    probe.own = item ? std::vector{*item} : words_of(*objects.front());
  }
  for (const MappedObject* object : objects) {
    probe.values.items_around += object->count;
    if (object->role != MappedObject::Role::plain) {
      add_new(probe.around, words_of(*object));
    }
  }
  if (field.value == nullptr || !field.id || probe.own.size() > 1) {
    return;
  }
  // Sorting a list changes none of its own words, but puts another id in the item's place.
  const MappedObject& id = *objects_around(map, *field.id).front();
  const auto holds_id = [&](const MappedObject* each) {
    return id.address - each->address < each->size;
  };
  if (std::ranges::any_of(objects, holds_id)) {
    add_new(probe.own, {words_of(id).back()});
  }
}

const Section* section_holding(const std::vector<Section>& sections, const std::string& path) {
  const Section* longest = nullptr;
  for (const Section& section : sections) {
    if (is_within(path, section.name) &&
        (longest == nullptr || section.name.size() > longest->name.size())) {
      longest = &section;
    }
  }
  return longest;
}

}  // namespace

FieldProbe probe_fields(const std::vector<Section>& sections, const WatchRequest& request) {
  std::map<const Section*, MappedSection> mapped;
  FieldProbe probe;
  for (const std::string& path : request.paths) {
    const Section* section = section_holding(sections, path);
    if (section == nullptr) {
      probe.values.hashes.push_back(0);
      continue;
    }
    const MappedSection& state = mapped.try_emplace(section, *section).first->second;
    const FoundField field = state.document.find(path);
    if (probe.values.hashes.size() == request.watched) {
      if (field.value != nullptr) {
        probe.values.text = shown_from(to_text(*field.value), request.letter);
      }
      choose_words(state.map, field, request.letter, probe);
    }
    probe.values.hashes.push_back(hash_of_field(field.value));
  }
  return probe;
}

std::vector<Watchpoint> watchpoints_for(const FieldProbe& now, const FieldProbe& later) {
  std::vector<Watchpoint> chosen = now.own;
  if (now.own.empty() && !later.own.empty()) {
    chosen = {later.own.back()};
  }
  add_new(chosen, now.around);
  chosen.resize(std::min(chosen.size(), max_watchpoints));
  return chosen;
}

}  // namespace lockstep
