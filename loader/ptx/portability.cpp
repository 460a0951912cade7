// One pass over a module, which looks each form up for the new target and checks the kernels' limits. A move
// from Volta (sm_70) or later to an earlier GPU also has each function checked by lockstep.h.
#include "loader/ptx/portability.h"

#include <algorithm>
#include <unordered_set>

#include "loader/ptx/directives.h"
#include "loader/ptx/kernel_limits.h"
#include "loader/ptx/known_forms.h"
#include "loader/ptx/lockstep.h"
#include "loader/ptx/statements.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

// From this one on, each thread of a warp has a program counter of its own.
constexpr int kVolta = 70;

class ObstacleFinder {
 public:
  ObstacleFinder(std::string_view ptx, const PtxHeader& header, Arch target, const FormTable& table)
      : ptx_(ptx),
        header_(header),
        // The table starts here, and a later version takes nothing away from a target that is older.
        isa_(std::max(header.isa, PtxIsa{7, 0})),
        known_(table, target),
        limits_(header.target, target),
        loses_thread_scheduling_(header.target.number >= kVolta && target.number < kVolta) {}

  std::optional<RetargetObstacle> run() && {
    PtxStatements statements(ptx_);
    while (const auto statement = obstacle_ ? std::nullopt : statements.next()) read(*statement);
    if (!obstacle_) note(RetargetObstacle::Kind::limit, limits_.excess());
    return obstacle_;
  }

 private:
  void read(const PtxStatement& statement) {
    using enum PtxStatement::Kind;
    if (statement.kind == instruction) read_instruction(statement);
    if (statement.kind == directive) read_clauses(statement);
    if (statement.kind == block_start) scope_.start_block();
    if (statement.kind == block_end) scope_.end_block();
    limits_.read(statement, scope_);
    if (!loses_thread_scheduling_) return;
    if (body_.read(statement, scope_))
      note(RetargetObstacle::Kind::lockstep, find_lockstep_hazard(body_.take()));
  }

  void read_instruction(const PtxStatement& statement) {
    write_outline(outline_, statement.tokens, scope_);
    if (!plain_.contains(outline_))
      look_up(PtxInstruction::parse(statement.tokens, scope_), statement.text());
  }

  void read_clauses(const PtxStatement& statement) {
    for (const PtxClause& clause : read_directive(statement.tokens, scope_)) {
      outline_ = clause.form.head();
      if (clause.text.data() != header_.target_token.data() && !plain_.contains(outline_))
        look_up(clause.form, clause.text);
    }
  }

  void look_up(const PtxInstruction& instruction, std::string_view place) {
    const PtxForm form = PtxForm::of(instruction);
    const auto [since, depends_on_values] = known_.look_up(form);
    if (!since || *since > isa_) {
      constexpr std::size_t kLongestName = 200;
      note(RetargetObstacle::Kind::form,
           PtxSpot{'`' + form.str().substr(0, kLongestName) + '`', place.data()});
    } else if (!depends_on_values) {
      plain_.insert(outline_);
    }
  }

  void note(RetargetObstacle::Kind kind, std::optional<PtxSpot> spot) {
    if (spot && !obstacle_)
      obstacle_ = {kind, std::move(spot->what),
                   1 + static_cast<std::size_t>(std::count(ptx_.data(), spot->at, '\n'))};
  }

  std::string_view ptx_;
  PtxHeader header_;
  PtxIsa isa_;
  KnownForms known_;
  KernelLimits limits_;
  bool loses_thread_scheduling_;
  PtxScope scope_;
  BodyReader body_;
  // The outlines that are valid whatever their names and values.
  std::unordered_set<std::string> plain_;
  std::string outline_;
  std::optional<RetargetObstacle> obstacle_;
};

}  // namespace

std::string describe(const RetargetObstacle& obstacle, Arch target) {
  using enum RetargetObstacle::Kind;
  const std::string_view trouble =
      look_up(obstacle.kind, {{form, "is not known to be valid on"},
                              {limit, "exceeds the limit of"},
                              {lockstep, "could hang or give wrong results on"}});
  return fmt::format("{} (line {}) {} {}", obstacle.what, obstacle.line, trouble, target.str());
}

std::optional<RetargetObstacle> find_retarget_obstacle(std::string_view ptx, Arch target,
                                                       const FormTable& table) {
  const PtxHeader header = read_ptx_header(ptx).value();
  // A major version may change what a known form means.
  if (header.isa.major > table.newest.major)
    return RetargetObstacle{RetargetObstacle::Kind::form, "PTX " + header.isa.str(), 1};
  return ObstacleFinder(ptx, header, target, table).run();
}

std::string with_target(std::string ptx, Arch target) {
  const std::string_view word = read_ptx_header(ptx).value().target_token;
  return std::move(
      ptx.replace(static_cast<std::size_t>(word.data() - ptx.data()), word.size(), target.str()));
}

}  // namespace cudashim
