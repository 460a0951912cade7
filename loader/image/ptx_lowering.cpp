#include "loader/image/ptx_lowering.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "loader/image/ptx_expansions.h"
#include "loader/image/ptx_instruction.h"
#include "loader/image/ptx_statements.h"
#include "loader/support/text.h"
#include "tables/architectures.h"
#include "tables/ptx_features.h"

namespace cudashim {
namespace {

using Action = PtxFeature::Action;
using Form = PtxFeature::Form;
using Shape = PtxFeature::Shape;
using Features = std::vector<const PtxFeature*>;

constexpr std::uint64_t kOldParameterLimit = 4352;

bool has_modifiers(const PtxInstruction& instruction, const PtxFeature& feature) {
  return std::ranges::all_of(split(feature.modifiers, " "),
                             [&](std::string_view any) { return instruction.has(any); });
}

class Lowering {
 public:
  Lowering(std::string_view source, const PtxHeader& header, PtxIsa isa)
      : source_(source), header_(header), isa_(isa) {
    for (const PtxFeature& feature : ptx_features()) {
      if (feature.since <= isa || feature.since > header.isa) continue;
      if (feature.form == Form::instruction) of_instructions_.push_back(&feature);
      if (feature.form == Form::special_register) of_registers_.push_back(&feature);
      if (feature.form == Form::directive) of_directives_.push_back(&feature);
      if (feature.form == Form::pragma) of_pragmas_.push_back(&feature);
      if (feature.form == Form::other) of_shapes_.push_back(&feature);
    }
  }

  LoweredPtx run() && {
    result_.text.reserve(source_.size() + 1);
    replace(header_.isa_token, isa_.str());
    lower_target();
    PtxStatements statements(source_);
    while (const auto statement = statements.next()) {
      if (statement->kind == PtxStatement::Kind::instruction) {
        lower_instruction(*statement);
      } else if (statement->kind == PtxStatement::Kind::section) {
        if (contains(statement->text, "-")) meet(Shape::label_arithmetic, statement->text);
      } else if (statement->head == ".pragma") {
        lower_pragma(statement->text);
      } else {
        lower_directive(*statement);
      }
    }
    result_.text += source_.substr(copied_);
    if (result_.obstacle) {
      result_.obstacle->line = 1 + static_cast<std::size_t>(std::count(source_.data(), obstacle_at_, '\n'));
    }
    return std::move(result_);
  }

 private:
  // Pieces must come in the order of the source.
  void replace(std::string_view piece, std::string_view replacement) {
    const auto start = static_cast<std::size_t>(piece.data() - source_.data());
    result_.text.append(source_.substr(copied_, start - copied_)).append(replacement);
    result_.text.append(static_cast<std::size_t>(std::ranges::count(piece, '\n')), '\n');
    copied_ = start + piece.size();
  }

  void note(std::string_view feature) {
    if (std::ranges::count(result_.rewritten, feature) == 0) result_.rewritten.push_back(feature);
  }

  void obstruct(Obstacle obstacle, std::string_view where) {
    const auto hardness = [](const Obstacle& o) { return std::pair(o.needs_driver, o.needs); };
    if (result_.obstacle && hardness(*result_.obstacle) >= hardness(obstacle)) return;
    result_.obstacle = std::move(obstacle);
    obstacle_at_ = where.data();
  }

  void obstruct(const PtxFeature& feature, std::string_view where) {
    obstruct(Obstacle{std::string(feature.name), feature.since, feature.action == Action::refuse}, where);
  }

  void meet(Shape shape, std::string_view where) {
    const auto found = std::ranges::find(of_shapes_, shape, &PtxFeature::shape);
    if (found != of_shapes_.end()) obstruct(**found, where);
  }

  static const PtxFeature* feature_named(const Features& features, std::string_view word) {
    const auto found =
        std::ranges::find_if(features, [&](const auto* f) { return is_one_of(word, f->words); });
    return found == features.end() ? nullptr : *found;
  }

  void lower_target() {
    const auto knows = [&](Arch target) { return first_isa_with(target).value_or(header_.isa) <= isa_; };
    if (knows(header_.target)) return;
    // A driver from before family targets knows one GPU of each family, whose own target has all of the
    // family's features.
    const Arch exact{header_.target.number, Arch::Scope::exact};
    if (header_.target.scope == Arch::Scope::family && knows(exact)) {
      replace(header_.target_token, exact.str());
      note("family target");
    } else {
      obstruct(
          Obstacle{"target " + header_.target.str(), first_isa_with(header_.target).value_or(header_.isa)},
          header_.target_token);
    }
  }

  void lower_pragma(std::string_view statement) {
    std::vector<std::string> kept;
    bool changed = false;
    PtxLexer lexer(statement);
    for (std::string_view token = lexer.next(); !token.empty(); token = lexer.next()) {
      if (!token.starts_with('"')) continue;
      if (const PtxFeature* feature = feature_named(of_pragmas_, PtxLexer(token.substr(1)).next())) {
        note(feature->name);
        changed = true;
      } else {
        kept.emplace_back(token);
      }
    }
    if (changed) replace(statement, kept.empty() ? "" : ".pragma " + join(kept, ", ") + ';');
  }

  void lower_directive(const PtxStatement& statement) {
    if (statement.head == ".loc") return;
    bool has_counted = false;
    PtxLexer lexer(statement.text);
    for (std::string_view token = lexer.next(); !token.empty() && token != "="; token = lexer.next()) {
      // Directives need no space between them: `.visible.func`, `.reg.b128`.
      while (token.starts_with('.')) {
        const std::string_view word = token.substr(0, token.find('.', 1));
        token.remove_prefix(word.size());
        if (word == ".entry" || word == ".func") in_kernel_ = word == ".entry";
        if (word == ".entry" && !std::exchange(has_counted, true) &&
            parameter_bytes(statement.text) > kOldParameterLimit)
          meet(Shape::large_parameters, word);
        const PtxFeature* feature = feature_named(of_directives_, word);
        if (feature && feature->action == Action::drop && token.empty()) {
          drop_directive(*feature, word, lexer);
        } else if (feature) {
          obstruct(*feature, word);
        }
      }
    }
  }

  // Along with its arguments, which come next in the lexer.
  void drop_directive(const PtxFeature& feature, std::string_view word, PtxLexer& lexer) {
    std::string_view last = word;
    while (!lexer.peek().empty() && !lexer.peek().starts_with('.') && lexer.peek() != ";")
      last = lexer.next();
    replace({word.data(), last.data() + last.size()}, "");
    note(feature.name);
  }

  bool has_shape(const PtxInstruction& instruction, Shape shape) const {
    switch (shape) {
      case Shape::four_operands:
        return instruction.operands.size() == 4;
      case Shape::cta_destination: {
        // The destination's state space comes first.
        const auto position = [&](std::string_view space) {
          return std::ranges::find(instruction.modifiers, space);
        };
        return instruction.has("global") && position("shared::cta") < position("global");
      }
      case Shape::on_sm_89:
        return header_.target.number == 89;
      case Shape::outside_kernel:
        return !in_kernel_;
      default:
        return true;
    }
  }

  // A module has a few hundred distinct opcodes at most, so this is worked out once for each.
  bool may_concern(std::string_view head) {
    const auto [entry, is_new] = concerns_.emplace(head, false);
    if (is_new) {
      const PtxInstruction bare = PtxInstruction::parse(head);
      entry->second = std::ranges::any_of(of_instructions_, [&](const auto* f) { return matches(bare, *f); });
    }
    return entry->second;
  }

  static bool matches(const PtxInstruction& instruction, const PtxFeature& feature) {
    return (feature.words.empty() || is_one_of(instruction.opcode, feature.words)) &&
           has_modifiers(instruction, feature);
  }

  void lower_instruction(const PtxStatement& statement) {
    const std::string_view after_head(statement.head.data() + statement.head.size(),
                                      statement.text.data() + statement.text.size());
    PtxLexer operands(after_head);
    const bool has_spaced_modifiers = operands.peek().starts_with('.');
    if (statement.head.starts_with("mov.") || statement.head.starts_with("cvt.")) {
      for (std::string_view token = operands.next(); !token.empty(); token = operands.next()) {
        if (const PtxFeature* feature = feature_named(of_registers_, token)) obstruct(*feature, token);
      }
    }
    if (!has_spaced_modifiers && !may_concern(statement.head)) return;
    if (const auto replacement = rewrite(statement.text)) replace(statement.text, *replacement);
  }

  std::optional<std::string> rewrite(std::string_view statement) {
    PtxInstruction instruction = PtxInstruction::parse(statement);
    bool changed = false;
    for (const PtxFeature* feature : of_instructions_) {
      if (!matches(instruction, *feature) || !has_shape(instruction, feature->shape)) continue;
      if (feature->action == Action::drop) {
        note(feature->name);
        return "";
      }
      if (feature->action >= Action::expand) {
        auto expansion = feature->action == Action::expand ? expand_instruction(instruction) : std::nullopt;
        if (!expansion) {
          obstruct(*feature, statement);
        } else if (*expansion != instruction.str()) {
          note(feature->name);
          return expansion;
        }
        continue;
      }
      if (feature->action == Action::drop_cache_policy && !instruction.operands.empty())
        instruction.operands.pop_back();
      instruction.replace(feature->modifiers.substr(0, feature->modifiers.find(' ')), feature->replacement);
      note(feature->name);
      changed = true;
    }
    return changed ? std::optional(instruction.str()) : std::nullopt;
  }

  std::string_view source_;
  PtxHeader header_;
  PtxIsa isa_;
  Features of_instructions_, of_registers_, of_directives_, of_pragmas_, of_shapes_;
  std::unordered_map<std::string_view, bool> concerns_;
  bool in_kernel_ = false;
  std::size_t copied_ = 0;
  const char* obstacle_at_ = nullptr;
  LoweredPtx result_;
};

}  // namespace

std::string describe(const Obstacle& obstacle) {
  return obstacle.feature + " (line " + std::to_string(obstacle.line) + ") needs PTX " + obstacle.needs.str();
}

LoweredPtx lower_ptx(std::string_view ptx, PtxIsa isa) {
  const auto header = read_ptx_header(ptx);
  if (!header || header->isa <= isa) return {std::string(ptx), {}, {}};
  return Lowering(ptx, *header, isa).run();
}

}  // namespace cudashim
