#include "tools/app/report/mutation_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {

void add_mutation(const std::vector<Mutant>& mutants, Value& json, std::string& text) {
  std::vector<std::string> missed;
  std::vector<Row> rows;
  Value::Record catches;
  for (const auto& [number, caught] : mutants) {
    if (caught) {
      catches.push_back(entry(
          number.key, Value::Record{entry("value", caught->value), entry("golden", caught->golden),
                                    entry("tick", caught->tick)}));
      continue;
    }
    std::vector<std::string> tried;
    for (const double value : mutations_of(number)) {
      tried.push_back(to_text(value));
    }
    missed.push_back(number.key);
    rows.push_back(
        {number.key, to_text(number.value), fmt::format("tried {}", fmt::join(tried, ", "))});
  }
  auto& fields = std::get<Value::Record>(json.held);
  fields.insert(fields.end(), {entry("caught", std::uint64_t{catches.size()}),
                               entry("total", std::uint64_t{mutants.size()}),
                               entry("missed", missed), entry("caught_by", catches)});
  text += fmt::format("\nThe goldens notice a change to {} of {}{}\n{}", catches.size(),
                      count_text(mutants.size(), "tuning number"),
                      missed.empty() ? "." : ". They miss these:", table_text(rows));
}

}  // namespace lockstep
