#pragma once

// Puts one value through the harness as a simulation's only section, `s`.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/contract/field_diff.h"
#include "core/contract/hasher.h"
#include "core/contract/snapshot.h"

namespace lockstep::held {

class Holder final : public Simulation {
 public:
  template <class T>
  explicit Holder(T& state)
      : declare_([&state](Sections& sections) { sections.add("s", state); }) {}

  void step(ByteView /*input*/) override {}
  void observe(Observation& /*observation*/) const override {}
  void declare_state(Sections& sections) override { declare_(sections); }

  Snapshot snapshot() { return take_snapshot(*this); }
  std::string text() { return to_text(decode(snapshot().at(0).state)); }
  std::string obstacle() { return restore_obstacle(*this); }

  /// Returns the message of the `Error` that hashing throws, if any.
  std::string hash_error() {
    try {
      Hasher(*this).update();
    } catch (const Error& error) {
      return error.what();
    }
    return {};
  }

 private:
  std::function<void(Sections&)> declare_;
};

/// Restores `target` from a snapshot of `source`, and expects the same hashes of both.
template <class T>
void copy_by_restore(T& target, T& source) {
  Holder to(target);
  Holder from(source);
  restore(to, from.snapshot());
  EXPECT_EQ(Hasher(to).update(), Hasher(from).update());
}

/// Returns the rows of a diff.
template <class T>
std::vector<std::string> changes(T& base, T& head) {
  std::vector<std::string> rows;
  for (const FieldChange& change :
       diff_snapshots(Holder(base).snapshot(), Holder(head).snapshot()).changes) {
    rows.push_back(change_text(change));
  }
  return rows;
}

inline constexpr float nan = std::numeric_limits<float>::quiet_NaN();

}  // namespace lockstep::held
