// `cudashim try`, and `cudashim fix`, which tries an environment, applies a cure, and tries it again.
//
// A cure can uncover the next fault, so `fix` works in rounds. Each round starts with a snapshot, and is
// undone if a step fails or nothing improves. All rounds are undone if the command is interrupted, or has
// cured nothing.
#include <sys/prctl.h>
#include <unistd.h>

#include <iostream>
#include <list>
#include <nlohmann/json.hpp>
#include <ranges>

#include "loader/driver/candidates.h"
#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/fix/plan.h"
#include "tools/cudashim/support/changes.h"
#include "tools/cudashim/support/snapshot.h"

namespace cudashim::cli {
namespace {

std::vector<Path> users_compat_packages() { return packages_in_store(users_compat_store().value_or("")); }

// The changes of one round. They are undone when this ends, unless they have been kept.
class Round {
 public:
  explicit Round(const TriedEnvironment& environment)
      : environment_(environment), project_(uv_project_of(environment)) {
    if (may_change(environment.prefix))
      of_prefix_.emplace(environment.prefix, installed_entries(environment.prefix));
    if (project_)
      of_project_.emplace(*project_,
                          std::vector<std::string>(std::begin(kProjectFiles), std::end(kProjectFiles)));
  }

  bool carry_out(const FixPlan& plan, const Installation& installation) {
    const std::vector<Path> earlier = users_compat_packages();
    const Temporary scratch = scratch_directory();
    const auto run = [&](const Cure& cure) {
      return run_in_scratch(in_environment(cure, environment_), scratch.path());
    };
    const bool has_worked =
        std::ranges::all_of(plan.cures, run) &&
        (!plan.enables || run_to_end({installation.running, "enable", environment_.python}));
    for (const Path& package : users_compat_packages()) {
      if (std::ranges::count(earlier, package) == 0) compat_packages.emplace_back(package);
    }
    return has_worked;
  }

  void save_project_files() const {
    for (const char* name : kProjectFiles) {
      if (project_)
        copy_file(of_project_->saved(name), *project_ / (name + std::string(kEarlierSuffix)),
                  std::filesystem::copy_options::overwrite_existing);
    }
  }

  void keep() {
    if (of_prefix_) of_prefix_->keep_changes();
    if (of_project_) of_project_->keep_changes();
    for (Temporary& package : compat_packages) package.keep();
  }

  std::list<Temporary> compat_packages;

 private:
  TriedEnvironment environment_;
  std::optional<Path> project_;
  std::optional<Snapshot> of_prefix_, of_project_;
};

// Rounds must be undone from the last to the first.
struct Rounds : std::list<Round> {
  ~Rounds() { undo_all(); }
  void undo_all() {
    while (!empty()) pop_back();
  }
};

bool user_agrees(const FixOptions& options) {
  if (options.is_agreed) return true;
  if (options.is_dry_run || !isatty(STDIN_FILENO)) {
    std::cout << "\nNothing was changed. To carry this out, run the command again with --yes"
              << (options.is_dry_run ? " instead of --dry-run.\n" : ".\n");
    return false;
  }
  std::cout << "\nGo on? [y/N] " << std::flush;
  std::string answer;
  std::getline(std::cin, answer);
  return lowercase(trim(answer)) == "y" || lowercase(trim(answer)) == "yes";
}

std::vector<Path> snapshots_of(const Path& prefix) {
  std::vector<Path> found = Snapshot::left_in(prefix);
  if (prefix.filename() == ".venv")
    std::ranges::copy(Snapshot::left_in(prefix.parent_path()), std::back_inserter(found));
  return found;
}

// A snapshot stays only if it could not be put back, and the reason has been printed.
void require_all_put_back(const Path& prefix) {
  const auto is_complete = [](const Path& snapshot) { return is_present(snapshot / "complete"); };
  if (std::ranges::any_of(snapshots_of(prefix), is_complete))
    throw std::runtime_error(
        "the environment could not be put back as it was. Remove the cause above, and run `cudashim fix` "
        "again");
}

// False if there is such a thing, and the user wants it left.
bool undo_killed_fix(const Path& prefix, FixOptions options) {
  const std::vector<Path> left = snapshots_of(prefix);
  if (left.empty()) return true;
  std::cout << "An earlier `cudashim fix` was killed half way. The first step is to put back the "
               "environment, and a uv project's pyproject.toml and uv.lock, as they were before that.\n"
            << "To keep them as they are now instead, remove "
            << printable(join(mapped(left, [](const Path& path) { return shell_word(path.native()); }), " "))
            << '\n';
  if (std::filesystem::file_time_type::clock::now() - last_write_time(left.front()) > std::chrono::hours(1)) {
    std::cout << "That was over an hour ago, so your later changes would be lost. This is done only if you "
                 "agree on a terminal.\n";
    if (!isatty(STDIN_FILENO)) return false;
    options.is_agreed = false;
  }
  if (!user_agrees(options)) return false;
  for (const Path& snapshot : left | std::views::reverse)
    const Temporary put_back(snapshot, Temporary::Removal::put_back);
  require_all_put_back(prefix);
  return true;
}

// A package that worked now fails, or one is no longer tried, as when conda has put a CPU build in its place.
bool has_lost_something(const Tryout& before, const Tryout& after) {
  return std::ranges::any_of(before.packages, [&](const TriedPackage& old) {
    const auto& modules = old.attempts.subject.modules;
    const auto now = std::ranges::find(after.packages, modules,
                                       [](const TriedPackage& one) { return one.attempts.subject.modules; });
    // A dependency of the old build may go with it, so look for its package.
    if (now == after.packages.end())
      return old.fails() && !modules.empty() &&
             std::ranges::count(after.environment->packages, old.attempts.subject.package->name,
                                &Package::name) > 0;
    return now->fails() && !old.fails();
  });
}

std::string errors_of(const Tryout& tryout) {
  std::string errors;
  for (const TriedPackage& package : tryout.packages)
    errors += package.attempt().error + (package.is_predicted_to_fail ? package.predicted : "");
  return errors;
}

// Turning cudashim on counts as one thing to mend.
std::size_t faults_of(const Tryout& tryout) {
  return 2 * tryout.failures() + (tryout.needs_enabling() ? 1 : 0);
}

void print_way_back(const Tryout& first, std::size_t revision, const Tryout& last, const Rounds& rounds,
                    const std::string& command) {
  std::vector<std::string> commands = commands_to_go_back(*first.environment, revision, *last.environment);
  if (!commands.empty()) rounds.front().save_project_files();
  for (const Round& round : rounds) {
    for (const Temporary& package : round.compat_packages)
      commands.push_back("rm -r " + shell_word(package.path().native()));
  }
  if (!first.was_enabled && last.was_enabled)
    commands.insert(commands.begin(), command + " disable " + last.environment->as_argument());
  std::cout << "\nTo go back, run:\n";
  for (const std::string& line : commands) std::cout << "  " << printable(line) << '\n';
}

}  // namespace

int try_environment(const Context& context, const TryOptions& options, bool as_json) {
  const Tryout tryout = try_out(context, options);
  if (as_json) {
    Json json = tryout_json(tryout);
    json["doctor"] = doctor_json(context);
    print_json(json);
  } else {
    print_tryout(tryout, context.installation.command(), true);
    if (!plan_fix(tryout, {}).cures.empty())
      std::cout << "\n`cudashim fix`, with the same arguments, does this for you.\n";
  }
  return tryout.failures() == 0 ? kFine : kProblem;
}

int fix(const Context& context, FixOptions options) {
  constexpr int kMostRounds = 8;
  // So that an installer can still be stopped after a signal has ended the shell that started it.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  // A killed conda may have left no Python to ask.
  const Path named =
      real_path(options.environment.empty() ? active_environment().value_or("") : options.environment);
  if (is_conda_prefix(named)) {
    const Fd turn = take_turn(named);
    if (!undo_killed_fix(named, options)) return kProblem;
  }
  const TriedEnvironment opened = TriedEnvironment::open(options.environment);
  options.environment = opened.python;
  // `enable` locks a file in the prefix, or the prefix itself if it has none.
  const Fd turn = take_turn(VirtualEnvironment::at(opened.prefix) || is_conda_prefix(opened.prefix)
                                ? opened.prefix
                                : opened.python.parent_path());
  if (!undo_killed_fix(opened.prefix, options)) return kProblem;
  const std::string command = context.installation.command();
  const std::size_t revision = conda_revision(opened.prefix);
  const Tryout first = try_out(context, options);
  print_tryout(first, command, plan_fix(first, {}).is_empty());

  Tryout now = first;
  Rounds rounds;
  std::set<std::string> tried;
  for (int count = 0; count < kMostRounds; ++count) {
    const FixPlan plan = plan_fix(now, tried);
    if (plan.is_empty()) break;
    print_plan(plan, now, command);
    if (!user_agrees(options)) {
      if (count == 0) return options.is_dry_run ? kFine : kProblem;
      break;
    }
    std::cout << std::endl;  // NOLINT(performance-avoid-endl): the installers write to the same terminal
    for (const Cure& cure : plan.cures) tried.insert(cure.command);
    const bool has_worked = rounds.emplace_back(*now.environment).carry_out(plan, context.installation);
    const Tryout after = has_worked ? try_out(context, options) : now;
    if (has_worked) print_tryout(after, command, false);
    const bool has_uncovered_more = after.failures() == now.failures() && errors_of(after) != errors_of(now);
    if ((faults_of(after) < faults_of(now) || has_uncovered_more) && !has_lost_something(now, after)) {
      now = after;
      continue;
    }
    rounds.pop_back();
    if (rounds.empty()) require_all_put_back(opened.prefix);
    std::cout << (has_worked ? "\nThat did not help, or it broke something else"
                             : "\nA step failed; its message is above")
              << ", so the changes were undone.\n";
    if (plan.cures.empty()) break;
  }

  if (faults_of(now) >= faults_of(first)) rounds.undo_all();
  if (rounds.empty()) {
    require_all_put_back(opened.prefix);
    if (!tried.empty()) {
      std::cout << '\n';
      print_tryout(first, command, true);
    }
    std::cout << (faults_of(first) == 0 ? "\nThere is nothing to fix.\n"
                                        : "\nNot fixed. The environment is as it was.\n");
    return faults_of(first) == 0 ? kFine : kProblem;
  }
  const SignalsHeld held;
  if (faults_of(now) == 0) {
    std::cout << "\nFixed: `cudashim try` now passes"
              << (now.has_computed ? ".\n" : ", as far as it can without a GPU.\n");
  } else {
    std::cout << "\nPartly fixed. `cudashim try` shows what is left to do.\n";
  }
  print_way_back(first, revision, now, rounds, command);
  for (Round& round : rounds) round.keep();
  return faults_of(now) == 0 ? kFine : kProblem;
}

}  // namespace cudashim::cli
