// Lowers a module in one pass over its statements, checking each against the table of forms and the rules.
//
// A rule's output is lowered in turn, so a rule need only go back one step. A valid instruction is
// remembered (valid_outlines.h), and later ones like it are not parsed.
// Edits keep every line number, so that a compiler's messages still point into the original.
#include "loader/ptx/lowering.h"

#include <algorithm>
#include <utility>

#include "loader/ptx/directives.h"
#include "loader/ptx/known_forms.h"
#include "loader/ptx/valid_outlines.h"
#include "loader/support/text.h"
#include "tables/architectures.h"

namespace cudashim {
namespace {

constexpr std::size_t kMostUnknownForms = 8;
constexpr std::size_t kLongestForm = 200;
// Each rule leads to older PTX, so only a faulty one could get here.
constexpr int kMostRewrites = 16;

// A text with some pieces replaced. They must come in order, and what follows them stays on its line.
class Edits {
 public:
  explicit Edits(std::string_view source) : source_(source) {}

  void replace(std::string_view piece, std::string_view replacement) {
    const auto start = static_cast<std::size_t>(piece.data() - source_.data());
    if (start < copied_) return;  // it went with a larger piece
    if (is_empty()) text_.reserve(source_.size());
    text_.append(source_.substr(copied_, start - copied_)).append(replacement);
    text_.append(static_cast<std::size_t>(std::ranges::count(piece, '\n')), '\n');
    copied_ = start + piece.size();
  }
  std::string_view source() const { return source_; }
  bool is_empty() const { return copied_ == 0; }
  std::string finish() && { return std::move(text_.append(source_.substr(copied_))); }

 private:
  std::string_view source_;
  std::string text_;
  std::size_t copied_ = 0;
};

class LoweringPass {
 public:
  LoweringPass(std::string_view source, const PtxHeader& header, PtxIsa isa, const FormTable& table)
      : source_(source),
        header_(header),
        isa_(isa),
        newest_known_(table.newest),
        target_(lowered_target()),
        known_(table, target_),
        rules_(rules_after(isa)),
        counted_to_(source.data()) {
    std::erase_if(rules_, [&](const Rule* rule) { return rule->since > header.isa; });
  }

  // It leaves `.version` as it is.
  PtxFindings run(Edits& edits) && {
    lower_target(edits);
    lower_statements(edits);
    return std::move(findings_);
  }

 private:
  struct Outcome {
    std::optional<std::string> replacement;
    bool is_valid_as_it_is = false;
    // With other values of its numbers, it might not be.
    bool depends_on_values = false;
  };

  bool knows(Arch target) const { return first_isa_with(target).value_or(header_.isa) <= isa_; }

  // A driver from before family targets knows one GPU of each family, whose own target has all of the
  // family's features.
  Arch lowered_target() const {
    const Arch exact{header_.target.number, Arch::Scope::exact};
    const bool narrows =
        header_.target.scope == Arch::Scope::family && !knows(header_.target) && knows(exact);
    return narrows ? exact : header_.target;
  }

  void lower_target(Edits& edits) {
    at_ = header_.target_token.data();
    const std::string name = "target " + target_.str();
    const auto since = first_isa_with(target_);
    if (target_ != header_.target) {
      edits.replace(header_.target_token, target_.str());
      findings_.narrowed = header_.target;
    } else if (!since && isa_ > newest_known_) {
      findings_.add(UnknownForm{name, line()});
    } else if (!knows(target_)) {
      findings_.add(Obstacle{name, since.value_or(header_.isa), false, line()});
    }
  }

  // That of the source's statement which is being lowered.
  std::size_t line() {
    if (at_ > counted_to_)
      line_ += static_cast<std::size_t>(std::count(std::exchange(counted_to_, at_), at_, '\n'));
    return line_;
  }

  void lower_statements(Edits& edits) {
    using enum PtxStatement::Kind;
    PtxStatements statements(edits.source());
    while (const auto statement = valid_.next_to_examine(statements)) {
      if (rewrites_ == 0) at_ = statement->tokens.front().data();
      if (statement->kind == instruction) lower_instruction(*statement, edits);
      if (statement->kind == directive) lower_directive(*statement, edits);
      if (statement->kind == block_start) scope_.start_block();
      if (statement->kind == block_end) scope_.end_block();
    }
  }

  void lower_instruction(const PtxStatement& statement, Edits& edits) {
    const Outcome outcome = examine(PtxInstruction::parse(statement.tokens, scope_));
    if (outcome.is_valid_as_it_is) valid_.add_instruction(outcome.depends_on_values);
    if (outcome.replacement) edits.replace(statement.text(), lower_again(*outcome.replacement));
  }

  std::string lower_again(const std::string& rewritten) {
    Edits edits(rewritten);
    ++rewrites_;
    lower_statements(edits);
    --rewrites_;
    return std::move(edits).finish();
  }

  // The only rewrite of a clause is to leave it out.
  void lower_directive(const PtxStatement& statement, Edits& edits) {
    const bool is_pragma = statement.tokens.front() == ".pragma";
    const std::vector<PtxClause> clauses = read_directive(statement.tokens, scope_);
    std::vector<std::string> kept;
    for (const PtxClause& clause : clauses) {
      const bool is_dropped = clause.text.data() != header_.target_token.data() && drops(clause);
      if (is_dropped && !is_pragma) edits.replace(clause.text, "");
      if (!is_dropped && is_pragma) kept.emplace_back(clause.text);
    }
    if (is_pragma && kept.size() < clauses.size())
      edits.replace(statement.text(), kept.empty() ? "" : ".pragma " + join(kept, ", ") + ';');
  }

  bool drops(const PtxClause& clause) {
    std::string outline = clause.form.head();
    if (valid_.has_clause(outline)) return false;
    const Outcome outcome = examine(clause.form);
    if (outcome.is_valid_as_it_is && !outcome.depends_on_values) valid_.add_clause(std::move(outline));
    return outcome.replacement.has_value();
  }

  Outcome examine(const PtxInstruction& instruction) {
    const PtxForm form = PtxForm::of(instruction);
    const auto [since, depends_on_values] = known_.look_up(form);
    const bool is_known = since && *since <= isa_;

    const Rule* rewriter = nullptr;
    bool is_blocked = false;
    for (const Rule* rule : rules_) {
      if (!rule->match(instruction, {target_, scope_.is_in_kernel()})) continue;
      // A family of instructions may have members that are older than its rule.
      if (is_known && !rule->rewrite && !rule->needs_driver()) continue;
      if (!rule->rewrite) {
        obstruct(*rule);
        is_blocked = true;
      } else if (!rewriter) {
        rewriter = rule;
      }
    }
    if (is_blocked) return {};
    if (rewriter) return {rewrite(instruction, *rewriter)};
    if (is_known) return {std::nullopt, true, depends_on_values};

    const std::string name = form.str().substr(0, kLongestForm);
    if (since) {
      findings_.add(Obstacle{name, *since, false, line()});
    } else {
      findings_.add(UnknownForm{name, line()});
    }
    return {};
  }

  std::optional<std::string> rewrite(const PtxInstruction& instruction, const Rule& rule) {
    auto older = rewrites_ < kMostRewrites ? rule.rewrite(instruction) : std::nullopt;
    if (older) {
      findings_.add(rule);
    } else {
      obstruct(rule);
    }
    return older;
  }

  void obstruct(const Rule& rule) {
    findings_.add(Obstacle{std::string(rule.name), rule.since, rule.needs_driver(), line()});
  }

  std::string_view source_;
  PtxHeader header_;
  PtxIsa isa_;
  PtxIsa newest_known_;
  Arch target_;
  KnownForms known_;
  std::vector<const Rule*> rules_;
  PtxScope scope_;
  ValidOutlines valid_{scope_};
  // How many rewrites have led to the text that is being read.
  int rewrites_ = 0;
  const char* at_ = nullptr;
  const char* counted_to_;
  std::size_t line_ = 1;
  PtxFindings findings_;
};

}  // namespace

std::string describe(const Obstacle& obstacle) {
  return fmt::format("{} (line {}) needs PTX {}", obstacle.feature, obstacle.line, obstacle.needs.str());
}

std::string describe(const std::vector<UnknownForm>& forms) {
  std::vector<std::string> names;
  names.reserve(forms.size());
  for (const auto& [form, line] : forms) names.push_back(fmt::format("`{}` (line {})", form, line));
  return join(names, ", ") + (forms.size() < kMostUnknownForms ? "" : ", and perhaps more");
}

void PtxFindings::add(const PtxFindings& more) {
  for (const Rule* rule : more.rewritten) add(*rule);
  for (const UnknownForm& form : more.unknown) add(form);
  if (more.narrowed) narrowed = more.narrowed;
  if (more.obstacle) add(*more.obstacle);
}

void PtxFindings::add(const Rule& rule) {
  if (std::ranges::count(rewritten, &rule) == 0) rewritten.push_back(&rule);
}

void PtxFindings::add(UnknownForm form) {
  if (unknown.size() < kMostUnknownForms && std::ranges::count(unknown, form.form, &UnknownForm::form) == 0)
    unknown.push_back(std::move(form));
}

void PtxFindings::add(Obstacle next) {
  const auto hardness = [](const Obstacle& one) { return std::pair(one.needs_driver, one.needs); };
  if (!obstacle || hardness(next) > hardness(*obstacle)) obstacle = std::move(next);
}

std::string with_version(std::string ptx, PtxIsa isa) {
  if (const auto header = read_ptx_header(ptx); header && header->isa > isa)
    ptx.replace(static_cast<std::size_t>(header->isa_token.data() - ptx.data()), header->isa_token.size(),
                isa.str());
  return ptx;
}

LoweredPtx lower_ptx(std::string ptx, PtxIsa isa, const FormTable& table) {
  const auto header = read_ptx_header(ptx);
  if (!header || header->isa <= isa) return {std::move(ptx), {}};
  Edits edits(ptx);
  PtxFindings findings = LoweringPass(ptx, *header, isa, table).run(edits);
  // Nearly all modules need only a new version, and are then not copied.
  return {with_version(edits.is_empty() ? std::move(ptx) : std::move(edits).finish(), isa),
          std::move(findings)};
}

}  // namespace cudashim
