// `cudashim matrix`: each cell is the verdict that `check` would give there.
#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "loader/support/text.h"
#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/fleet/plan.h"

namespace cudashim::cli {
namespace {

using Verdict = Prediction::Verdict;

struct Cell {
  std::string text;
  Colour colour = Colour::faint;
};

struct Table {
  // The first row and the first column are headings.
  std::vector<std::vector<Cell>> rows;
  std::vector<std::string> notes;
};

Cell make_cell(const Machine& machine, const NodeVerdict& node_verdict, Table& table) {
  if (why_impossible(machine)) return {"-"};
  if (node_verdict.is_unknown()) return {"unknown", Colour::red};
  const PackageVerdict* unit = node_verdict.deciding();
  if (!unit || unit->prediction.verdict == Verdict::runs) return {"yes", Colour::green};
  const Prediction& prediction = unit->prediction;
  const std::string name = unit->package ? unit->name() : unit->file->path.filename().string();
  const std::string note = name + ": " + prediction.reason;
  if (std::ranges::count(table.notes, note) == 0) table.notes.push_back(note);
  const std::string mark =
      fmt::format(" ({})", std::ranges::find(table.notes, note) - table.notes.begin() + 1);
  if (prediction.verdict == Verdict::repair) return {"repair" + mark, Colour::green};
  if (const Release* compat = prediction.compat)
    return {fmt::format("compat-{}-{}{}", compat->cuda.major, compat->cuda.minor, mark), Colour::yellow};
  return {"no" + mark, Colour::red};
}

Table make_table(const std::vector<Machine>& machines, std::size_t columns,
                 const std::vector<NodeVerdict>& node_verdicts) {
  Table table{{{{"Driver"}}}, {}};
  for (std::size_t index = 0; index < machines.size(); ++index) {
    const Machine& machine = machines[index];
    if (index < columns) table.rows.front().push_back({machine.gpu.name});
    if (index % columns == 0)
      table.rows.push_back({{machine.driver.name + " (CUDA " + machine.driver.cuda.str() + ')'}});
    table.rows.back().push_back(make_cell(machine, node_verdicts[index], table));
  }
  return table;
}

Table make_table_of_pools(const Fleet& fleet, const Evaluation& result) {
  Table table{{{{"Nodes"}, {"GPU"}, {"Driver"}, {"Verdict"}}}, {}};
  const std::vector<std::size_t> deciding = deciding_machines(fleet, result);
  for (std::size_t index = 0; index < deciding.size(); ++index) {
    const Pool& pool = fleet.pools[index];
    const Cell verdict = make_cell(result.machines[deciding[index]], result.verdicts[deciding[index]], table);
    table.rows.push_back({{std::to_string(pool.nodes)}, {pool.gpu_names()}, {pool.driver().name}, verdict});
  }
  return table;
}

constexpr const char* kLegend =
    "yes: runs as it is. repair: runs with cudashim. compat-X-Y: needs the package cuda-compat-X-Y.\n"
    "no: cannot run. -: that driver does not support that GPU.\n";

void print_table(const Table& table) {
  std::vector<std::size_t> widths(table.rows.front().size());
  for (const auto& row : table.rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].text.size() + 2);
  }
  widths.back() = 0;
  for (const auto& row : table.rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string text = padded(row[column].text, widths[column]);
      std::cout << (column == 0 || &row == table.rows.data() ? text : paint(row[column].colour, text));
    }
    std::cout << '\n';
  }
  std::cout << '\n' << kLegend;
  for (std::size_t index = 0; index < table.notes.size(); ++index)
    std::cout << '(' << index + 1 << ") " << printable(table.notes[index]) << '\n';
}

void print_markdown(const Table& table) {
  for (const auto& row : table.rows) {
    for (const Cell& cell : row) std::cout << "| " << markdown_text(cell.text) << ' ';
    std::cout << "|\n";
    if (&row == table.rows.data())
      std::cout << '|' << join(std::vector<std::string>(row.size(), "---"), "|") << "|\n";
  }
  std::cout << '\n' << kLegend << (table.notes.empty() ? "" : "\n");
  for (std::size_t index = 0; index < table.notes.size(); ++index)
    std::cout << index + 1 << ". " << markdown_text(table.notes[index]) << '\n';
}

// What going from the first driver to another does to an application, on one GPU.
struct Change {
  const Machine& from;
  const Machine& to;
  bool breaks;

  const char* word() const { return breaks ? "breaks" : "mends"; }
  Json json() const {
    return {{"from", from.driver.name}, {"to", to.driver.name}, {"gpu", to.gpu.name}, {"change", word()}};
  }
};

std::vector<Change> changes_of(const std::vector<Machine>& machines, std::size_t gpus,
                               const std::vector<NodeVerdict>& node_verdicts) {
  const auto works = [&](std::size_t index) {
    return !why_impossible(machines[index]) && node_verdicts[index].prediction().is_fine();
  };
  std::vector<Change> changes;
  for (std::size_t index = gpus; index < machines.size(); ++index) {
    const std::size_t before = index % gpus;
    const bool is_known = !node_verdicts[index].is_unknown() && !node_verdicts[before].is_unknown();
    if (is_known && node_verdicts[index].deciding() && works(index) != works(before))
      changes.push_back({machines[before], machines[index], works(before)});
  }
  return changes;
}

Cell change_cell(const std::vector<Change>& changes) {
  const auto in_words = [](const Change& change) {
    return fmt::format("{} {} it on {}", change.to.driver.name, change.word(), change.to.gpu.name);
  };
  if (changes.empty()) return {"none"};
  return {join(mapped(changes, in_words), "; "),
          std::ranges::any_of(changes, &Change::breaks) ? Colour::red : Colour::green};
}

// With a fleet, each cell also names its pool, and the plan follows.
Json cells_json(const Context& context, const Evaluation& result, const Fleet* fleet, const FleetPlan& plan,
                Json json) {
  for (std::size_t index = 0; index < result.machines.size(); ++index)
    json["cells"].push_back(result.cell_json(context, index));
  if (fleet) {
    auto cell = json["cells"].begin();
    for (const Pool& pool : fleet->pools) {
      for (const auto end = cell + std::ssize(pool.machines); cell != end; ++cell)
        cell->update(pool_json(pool));
    }
    json.update(plan_json(*fleet, plan));
  }
  json.update(result.remarks_json());
  return json;
}

bool has_problem(const Evaluation& result, const MatrixOptions& options, const Fleet* fleet) {
  // A grid has combinations that do not exist, but a fleet's nodes all do.
  const auto is_impossible = [](const Machine& machine) { return why_impossible(machine).has_value(); };
  const bool fails =
      !result.is_fine_everywhere() || (fleet && std::ranges::any_of(result.machines, is_impossible));
  return !result.is_all_read() || (options.is_strict && fails) || (fleet && !fleet->unread.empty());
}

// Each application is evaluated alone, so the compiler or compat driver in one never counts for another.
int matrix_of_each(const Context& context, const MatrixOptions& options, bool as_json,
                   const std::vector<Machine>& machines, const Fleet* fleet) {
  const Sources& all = options.sources;
  std::vector<Sources> applications = mapped(all.paths, [&](const std::string& path) {
    return Sources{{path}, {}, all.python_version, all.extras};
  });
  for (const std::string& file : all.requirements)
    applications.push_back({{}, {file}, all.python_version, all.extras});
  if (applications.empty()) throw WrongUse("--each needs a path for each application");

  Table table{{{{"Application"}}}, {}};
  for (const Machine& machine : machines)
    table.rows.front().push_back({machine.gpu.name + ", " + machine.driver.name});
  if (!fleet) table.rows.front().push_back({"Change from " + machines.front().driver.name});
  Json listed = Json::array();
  int status = kFine;
  for (const Sources& sources : applications) {
    const std::string& name = (sources.paths.empty() ? sources.requirements : sources.paths).front();
    Evaluation result(context, sources, machines);
    const FleetPlan plan = fleet ? plan_for_fleet(context, *fleet, result) : FleetPlan();
    if (has_problem(result, options, fleet)) status = kProblem;
    const std::vector<Change> changes =
        changes_of(machines, fleet ? machines.size() : options.gpus.size(), result.verdicts);
    const bool uses_cuda = result.uses_cuda();
    if (as_json) {
      listed.push_back(cells_json(
          context, result, fleet, plan,
          {{"path", name}, {"uses_cuda", uses_cuda}, {"changes", mapped(changes, &Change::json)}}));
      continue;
    }
    std::vector<Cell> row{{printable(name)}};
    for (std::size_t index = 0; index < machines.size(); ++index)
      row.push_back(uses_cuda ? make_cell(machines[index], result.verdicts[index], table) : Cell{"no CUDA"});
    if (!fleet)
      row.push_back(changes.empty() && !result.is_complete() ? Cell{"unknown", Colour::red}
                                                             : change_cell(changes));
    table.rows.push_back(std::move(row));
  }
  if (as_json) {
    print_json({{"format", 1}, {"applications", listed}});
  } else {
    (options.as_markdown ? print_markdown : print_table)(table);
  }
  return status;
}

}  // namespace

int matrix(const Context& context, const MatrixOptions& options, bool as_json) {
  const std::optional<Fleet> listed =
      options.nodes.empty() ? std::nullopt : std::optional(read_fleet(options.nodes, options.processor));
  const Fleet* fleet = listed ? &*listed : nullptr;
  std::vector<Machine> machines = fleet ? fleet->machines() : std::vector<Machine>();
  for (const std::string& driver : fleet ? std::vector<std::string>() : options.drivers) {
    for (const std::string& gpu : options.gpus)
      machines.push_back({parse_driver(driver), parse_gpu(gpu, options.processor)});
  }
  if (options.has_row_for_each) return matrix_of_each(context, options, as_json, machines, fleet);
  Evaluation result(context, options.sources, machines);
  if (!result.uses_cuda()) throw std::runtime_error("no file there holds GPU code or uses CUDA");
  const FleetPlan plan = fleet ? plan_for_fleet(context, *fleet, result) : FleetPlan();
  if (as_json) {
    print_json(cells_json(context, result, fleet, plan, {{"format", 1}}));
  } else {
    (options.as_markdown ? print_markdown
                         : print_table)(fleet ? make_table_of_pools(*fleet, result)
                                              : make_table(machines, options.gpus.size(), result.verdicts));
    if (fleet) {
      // No line of the plan starts with text from outside, so none can end the block.
      std::cout << (options.as_markdown ? "\n~~~~" : "");
      print_plan(*fleet, plan);
      std::cout << (options.as_markdown ? "~~~~\n" : "");
    }
  }
  return has_problem(result, options, fleet) ? kProblem : kFine;
}

}  // namespace cudashim::cli
