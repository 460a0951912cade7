// Reads directives word by word, without a full grammar: for the names that they declare, for their clauses,
// and for the sizes of shared variables, launch bounds and kernel parameters.
#include "loader/ptx/directives.h"

#include <algorithm>
#include <array>

#include "loader/support/bytes.h"

namespace cudashim {
namespace {

// Drivers before PTX 8.1 take the first, although their compilers accept a little more.
constexpr std::uint64_t kOldParameterLimit = 4096;
constexpr std::uint64_t kParameterLimit = 32764;

constexpr std::string_view kSpaces = ".reg|.param|.local|.shared|.global|.const";

// Directives need no space between them: `.visible.func`, `.reg.b128`.
std::vector<std::string_view> one_word_each(Tokens tokens) {
  std::vector<std::string_view> words;
  words.reserve(tokens.size());
  for (std::string_view token : tokens) {
    while (!token.empty()) {
      words.push_back(token.starts_with('.') ? token.substr(0, token.find('.', 1)) : token);
      token.remove_prefix(words.back().size());
    }
  }
  return words;
}

// Of `.b32` or `.f16x2`; 0 for a word that is no such type.
std::uint64_t bits_of_type(std::string_view word) {
  if (word.size() < 3 || !word.starts_with('.') || !is_one_of(word.substr(1, 1), "b|s|u|f")) return 0;
  return number_in(word.substr(2)) * (word.ends_with("x2") ? 2 : 1);
}

std::string_view kind_of_register(std::string_view type) {
  constexpr std::array<std::string_view, 5> kKinds{"r8", "r16", "r32", "r64", "r128"};
  const auto* found =
      std::ranges::find(kKinds, bits_of_type(type), [](auto kind) { return number_in(kind.substr(1)); });
  return type == ".pred" ? "p" : (found == kKinds.end() ? "?" : *found);
}

// Declares `.reg .b32 a, b<4>`, or a list of parameters. `parameter` is the kind that .param gives.
void declare_variables(Tokens words, std::string_view parameter, PtxScope& scope) {
  std::string_view kind = "?";
  bool awaits_type = false;
  bool is_pointer = false;
  for (std::size_t index = 0; index < words.size() && words[index] != "="; ++index) {
    const std::string_view word = words[index];
    if (is_name(word)) {
      const bool is_numbered = index + 2 < words.size() && words[index + 1] == "<";
      scope.declare(word, kind, is_numbered ? number_in(words[index + 2]) : 0);
      is_pointer = false;
    } else if (word == ".ptr") {
      is_pointer = true;
    } else if (is_one_of(word, kSpaces) && !is_pointer) {
      awaits_type = word == ".reg";
      kind = word == ".param" ? parameter : word.substr(1);
    } else if (is_one_of(word, ".texref|.surfref|.samplerref")) {
      kind = word.substr(1);
    } else if (awaits_type && word.starts_with('.') && word != ".align") {
      // A vector's length comes first, so a register that is a whole vector has no kind that the table knows.
      kind = kind_of_register(word);
      awaits_type = false;
    }
  }
}

void declare_function(Tokens words, bool is_kernel, PtxScope& scope) {
  // The name is the first outside parentheses: a function's result comes before it.
  int depth = 0;
  const auto name = std::ranges::find_if(words, [&](std::string_view word) {
    depth += (word == "(") - (word == ")");
    return depth == 0 && is_name(word);
  });
  if (name == words.end()) return;
  scope.declare(*name, is_kernel ? "kernel" : "func");
  if (words.back() == ";") return;
  scope.start_function(is_kernel);
  declare_variables({words.begin(), name}, "fparam", scope);
  declare_variables({name + 1, words.end()}, is_kernel ? "kparam" : "fparam", scope);
}

class Clauses {
 public:
  Clauses(std::string_view statement, Tokens words) : statement_(statement), words_(words) {}

  std::vector<PtxClause> read() && {
    if (statement_ == ".pragma") {
      read_pragma();
    } else if (statement_ == ".target") {
      read_target();
    } else if (statement_ != ".version" && statement_ != ".address_size") {
      add({}, from_to(words_.front(), words_.back()));
      for (std::size_t index = 0; index < words_.size(); ++index) read_word(index);
      if (statement_ == ".entry") read_parameter_size();
    }
    return std::move(clauses_);
  }

 private:
  void add(std::vector<std::string_view> modifiers, std::string_view text) {
    // Debug sections and initialisers repeat a few words by the million.
    const bool repeats = statement_ == ".section" || is_initialiser_;
    const auto is_same = [&](const PtxClause& clause) { return clause.form.modifiers == modifiers; };
    if (repeats && (clauses_.size() > kMostRepeated || std::ranges::any_of(clauses_, is_same))) return;
    clauses_.push_back({{{}, statement_, std::move(modifiers), {}}, text});
  }

  std::string_view word_at(std::size_t index) const { return index < words_.size() ? words_[index] : ""; }

  void read_pragma() {
    for (const std::string_view word : words_) {
      if (word.starts_with('"')) add({PtxLexer(word.substr(1)).next()}, word);
    }
  }

  // The header's architecture is the lowering's own business, and these options are older than any driver.
  void read_target() {
    for (const std::string_view word : words_) {
      if (is_name(word) && !is_one_of(word, "debug|texmode_unified|texmode_independent|map_f64_to_f32"))
        add({word}, word);
    }
  }

  void read_parameter_size() {
    const std::uint64_t bytes = parameter_bytes(words_);
    if (bytes > kOldParameterLimit) add({"large_parameters"}, words_.front());
    if (bytes > kParameterLimit) add({"larger_parameters"}, words_.front());
  }

  void read_word(std::size_t index) {
    const std::string_view word = words_[index];
    is_initialiser_ |= word == "=";
    if (word.starts_with('.')) {
      if (word != statement_) read_dotted_word(index);
    } else if (statement_ == ".section") {
      if (word == ":") add({"label"}, word);
      if (word == "-") add({"minus"}, word);
    } else if (statement_ == ".loc") {
      if (is_name(word) && word_at(index - 1) == ",") add({word}, word);
    } else if (is_initialiser_ && word_at(index + 1) == "(") {
      if (is_name(word)) add({word, "()"}, word);
      if (is_number(word)) add({is_name(word_at(index + 2)) ? "mask(name)" : "mask(number)"}, word);
    }
  }

  void read_dotted_word(std::size_t index) {
    const std::string_view word = words_[index];
    if (is_one_of(word, ".v2|.v4|.v8") && word_at(index + 1).starts_with('.')) {
      add({word.substr(1), word_at(index + 1).substr(1)}, word);
      return;
    }
    const auto is_argument = [](std::string_view next) {
      return is_number(next) || next.starts_with('"') || next == ",";
    };
    while (is_argument(word_at(index + 1))) ++index;
    add({word.substr(1)}, from_to(word, words_[index]));
  }

  // More distinct words than these have are unknown ones, of which a few are enough.
  static constexpr std::size_t kMostRepeated = 64;

  std::string_view statement_;
  Tokens words_;
  bool is_initialiser_ = false;
  std::vector<PtxClause> clauses_;
};

}  // namespace

std::vector<PtxClause> read_directive(Tokens tokens, PtxScope& scope) {
  const std::vector<std::string_view> words = one_word_each(tokens);
  const auto after_linkage = std::ranges::find_if_not(
      words, [](std::string_view word) { return is_one_of(word, ".visible|.extern|.weak|.common"); });
  const std::string_view statement = after_linkage == words.end() ? words.front() : *after_linkage;
  if (is_one_of(statement, kSpaces)) {
    declare_variables(words, "param", scope);
  } else if (statement == ".entry" || statement == ".func") {
    declare_function(words, statement == ".entry", scope);
  }
  return Clauses(statement, words).read();
}

Declared read_declared(Tokens tokens) {
  const std::vector<std::string_view> words = one_word_each(tokens);
  const auto has = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
  Declared declared{.is_kernel = has(".entry"), .shared = {}};
  const bool is_shared = has(".shared") && !has("(");
  std::uint64_t element = 1;
  std::uint64_t alignment = 1;
  // The last directive, to which the numbers that follow belong.
  std::string_view owner;
  for (const std::string_view word : words) {
    const auto number = static_cast<std::uint32_t>(number_in(word));
    if (word.starts_with('.') || word == "[" || word == "<") owner = word;
    if (is_one_of(word, ".maxntid|.reqntid")) declared.threads = 1;
    if (is_one_of(word, ".v2|.v4|.v8")) element *= number_in(word.substr(2));
    if (bits_of_type(word) >= 8) element *= bits_of_type(word) / 8;
    if (is_shared && is_name(word)) declared.shared.emplace_back(word, element);
    if (!is_number(word)) continue;
    if (is_one_of(owner, ".maxntid|.reqntid")) declared.threads *= number;
    if (owner == ".minnctapersm") declared.resident_blocks = number;
    if (owner == ".align") alignment = std::max(number, 1U);
    if (is_one_of(owner, "[|<") && !declared.shared.empty()) declared.shared.back().second *= number;
  }
  // An array without a size is the launch's dynamic memory.
  if (std::ranges::search(words, std::array<std::string_view, 2>{"[", "]"}) && has(".extern"))
    declared.shared.clear();
  for (auto& variable : declared.shared) variable.second = round_up(variable.second, alignment);
  return declared;
}

std::uint64_t parameter_bytes(Tokens heading) {
  const std::vector<std::string_view> words = one_word_each(heading);
  std::uint64_t total = 0;
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;
  bool is_pointer = false;
  std::string_view previous;
  for (const std::string_view word : words) {
    const auto number = static_cast<std::uint32_t>(number_in(word));
    if (word == "," || word == ")") {
      total = round_up(total, alignment) + size;
      if (word == ")") break;
      size = 0;
      alignment = 1;
      is_pointer = false;
    } else if (previous == "[") {
      size *= number;
    } else if (previous == ".align" && !is_pointer) {  // after .ptr, it is that of what it points to
      alignment = std::max<std::uint64_t>(alignment, number);
    } else if (const auto bits = static_cast<std::uint32_t>(bits_of_type(word)); bits >= 8) {
      size = bits / 8;
      alignment = std::max(alignment, size);
    }
    is_pointer |= word == ".ptr";
    previous = word;
  }
  return total;
}

}  // namespace cudashim
