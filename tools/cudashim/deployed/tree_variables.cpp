// The variables of an image that has no manifest. Enroot keeps them in /etc/environment, and Apptainer in
// shell scripts. Those scripts are never run. This reads the part of the shell's language that they use:
// assignments, quotes, ${NAME:-default}, `unset`, and `if` with a simple test.
#include <span>

#include "loader/support/text.h"
#include "tools/cudashim/deployed/container_image.h"
#include "tools/cudashim/support/container_root.h"

namespace cudashim::cli {
namespace {

constexpr std::string_view kNameCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

class ScriptReader {
 public:
  ScriptReader(std::string_view text, const ContainerRoot& root, ContainerVariables& variables)
      : rest_(text), root_(root), variables_(variables) {}

  void read() {
    // Whether the `&&` or `||` before a command lets it run.
    bool is_reached = true;
    while (!rest_.empty()) {
      std::vector<std::string> words;
      for (skip_blanks(); !rest_.empty() && !contains(";\n&|", rest_.substr(0, 1)); skip_blanks())
        words.push_back(text_until(" \t;\n&|", false));
      if (!words.empty()) carry_out(words, is_reached);
      if (take("&&")) {
        is_reached = status_ == true;
      } else if (take("||")) {
        is_reached = status_ == false;
      } else {
        is_reached = true;
        take(rest_.substr(0, 1));
      }
    }
  }

  // Up to one of `ends` that is outside quotes, with variables replaced by their values.
  std::string text_until(std::string_view ends, bool is_quoted) {
    std::string text;
    while (!rest_.empty() && !contains(ends, rest_.substr(0, 1))) {
      if (take("\\")) {
        const std::string_view next = rest_.substr(0, 1);
        if (is_quoted && !contains("$`\"\\\n", next)) text += '\\';
        if (take(next) && next != "\n") text += next;
      } else if (take("\"")) {
        text += text_until("\"", true);
        take("\"");
      } else if (!is_quoted && take("'")) {
        text += take_through('\'');
      } else if (take("$(")) {
        take_through(')');
      } else if (take("`")) {
        take_through('`');
      } else if (take("$")) {
        text += expansion(is_quoted);
      } else {
        text += rest_.front();
        rest_.remove_prefix(1);
      }
    }
    return text;
  }

 private:
  // An `if`, or a loop or function, whose body is never read.
  struct Block {
    bool is_running = false;
    bool may_take_later_branch = false;
  };

  bool take(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  std::string_view take_through(char end) {
    const std::string_view text = rest_.substr(0, rest_.find(end));
    rest_.remove_prefix(std::min(rest_.size(), text.size() + 1));
    return text;
  }

  void skip_blanks() {
    while (take(" ") || take("\t") || take("\\\n")) continue;
    if (rest_.starts_with('#')) take(rest_.substr(0, rest_.find('\n')));
  }

  // After a dollar sign.
  std::string expansion(bool is_quoted) {
    const bool has_braces = take("{");
    const std::string name(rest_.substr(0, rest_.find_first_not_of(kNameCharacters)));
    take(name);
    const bool is_set = variables_.contains(name);
    std::string value = is_set ? variables_.at(name) : "";
    if (!has_braces) return name.empty() ? "$" : value;
    const bool has_value = take(":") ? !value.empty() : is_set;
    const bool is_default = take("-") || take("=");
    const bool is_replacement = take("+");
    // The limit keeps a damaged script from overflowing the stack.
    std::string other = ++depth_ < 64 ? text_until("}", is_quoted) : "";
    --depth_;
    take("}");
    // Apptainer writes an image's values with two sets of escapes, and its shell removes both.
    for (std::size_t at = 0; (at = other.find('\\', at)) < other.size() - 1 && !other.empty(); ++at)
      other.erase(at, 1);
    return (is_default && !has_value) || (is_replacement && has_value) ? other : value;
  }

  // Nothing if only running it would tell.
  std::optional<bool> test(std::span<const std::string> words) const {
    if (words.size() == 2 && (words[0] == "-z" || words[0] == "-n"))
      return words[1].empty() == (words[0] == "-z");
    if (words.size() == 2 && (words[0] == "-d" || words[0] == "-e" || words[0] == "-f"))
      return is_present(root_.resolve(words[1]));
    if (words.size() == 3 && (words[1] == "=" || words[1] == "==" || words[1] == "!="))
      return (words[0] == words[2]) != (words[1] == "!=");
    return std::nullopt;
  }

  // False if the word is not one of the shell's own.
  bool follow_keyword(const std::string& word) {
    const auto is_one_of = [&](std::string_view list) {
      return std::ranges::count(split(list, " "), word) > 0;
    };
    if (word == "if") {
      blocks_.push_back({true, true});
    } else if (is_one_of("for while until case {")) {
      blocks_.emplace_back();
    } else if (blocks_.empty() || !is_one_of("then elif else fi done esac }")) {
      return word == "do";
    } else if (Block& block = blocks_.back(); word == "then") {
      block = {block.is_running && status_ == true, block.is_running && status_ == false};
    } else if (is_one_of("elif else")) {
      block.is_running = block.may_take_later_branch;
    } else {
      blocks_.pop_back();
    }
    return true;
  }

  void carry_out(std::span<const std::string> words, bool is_reached) {
    if (words.back() == "{") words = words.last(1);
    while (!words.empty() && follow_keyword(words.front())) words = words.subspan(1);
    if (words.empty() || !is_reached || !std::ranges::all_of(blocks_, &Block::is_running)) return;
    const std::string& command = words.front();
    const bool has_brackets = (command == "[" || command == "[[") && words.size() > 1;
    status_ = has_brackets || command == "test" ? test(words.subspan(1, words.size() - 1 - has_brackets))
                                                : std::nullopt;
    const auto is_assignment = [](const std::string& word) {
      return contains(word, "=") && word.find('=') == word.find_first_not_of(kNameCharacters);
    };
    // An assignment before a command holds for that command only.
    const bool assigns = command == "export" || std::ranges::all_of(words, is_assignment);
    for (const std::string& word : words) {
      if (command == "unset") variables_.erase(word);
      if (assigns && is_assignment(word))
        variables_[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
    }
  }

  std::string_view rest_;
  const ContainerRoot& root_;
  ContainerVariables& variables_;
  std::vector<Block> blocks_;
  // Whether the last command succeeded.
  std::optional<bool> status_;
  int depth_ = 0;
};

}  // namespace

ContainerImage image_in_tree(const Path& root) {
  const ContainerRoot inside(root);
  const Path scripts = "/.singularity.d/env";
  ContainerImage image{root, {}, !is_present(inside.resolve(scripts.parent_path()))};
  for (const std::string& script : list_directory(inside.resolve(scripts))) {
    if (script.ends_with(".sh"))
      ScriptReader(read_file(inside.resolve(scripts / script)).value_or(""), inside, image.variables).read();
  }
  const std::string enroots =
      image.is_isolated ? read_file(inside.resolve("/etc/environment")).value_or("") : "";
  for (const std::string_view line : split(enroots, "\r\n")) {
    if (const std::size_t equals = line.find('='); equals != std::string_view::npos)
      image.variables[std::string(trim(line.substr(0, equals)))] =
          ScriptReader(line.substr(equals + 1), inside, image.variables).text_until("\n", false);
  }
  return image;
}

}  // namespace cudashim::cli
