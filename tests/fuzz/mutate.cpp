// usage: mutate TARGET ROUNDS FILE...
// Gives a target each file, and then ROUNDS damaged copies of it. The seed is fixed, and any compiler will
// do.
#include <cstdio>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "loader/support/files.h"
#include "tests/fuzz/targets.h"

namespace {

std::mt19937 generator(1);  // NOLINT(bugprone-random-generator-seed)

std::size_t below(std::size_t limit) { return generator() % limit; }

std::string damaged(std::string text) {
  for (std::size_t changes = 1 + below(3); changes > 0 && !text.empty(); --changes) {
    // Half of the changes go to the headers, where the sizes are.
    const std::size_t at = below(below(2) ? text.size() : std::min<std::size_t>(text.size(), 128));
    const std::size_t kind = below(4);
    if (kind == 0) text.erase(at, 1 + below(8));
    if (kind == 1) text.insert(at, text.substr(below(text.size()), below(16)));
    if (kind >= 2) text[at] = static_cast<char>(kind == 2 ? below(256) : 255 * below(2));
  }
  return text;
}

}  // namespace

int main(int count, char** arguments) {
  const auto target = cudashim::fuzz::target_named(arguments[1]);
  int inputs = 0;
  for (const char* file : std::span(arguments + 3, arguments + count)) {
    const std::string original = cudashim::read_file(file).value();
    for (int round = 0; round <= std::stoi(arguments[2]); ++round, ++inputs) {
      // In a block of exactly its size, so that a sanitizer sees a read past the end.
      const std::string text = round == 0 ? original : damaged(original);
      const std::vector<char> exact(text.begin(), text.end());
      target({exact.data(), exact.size()});
    }
  }
  printf("inputs=%d\n", inputs);
  return 0;
}
