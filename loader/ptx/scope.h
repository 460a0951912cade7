// What each name of a module stands for, as its statements are read in order.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace cudashim {

class PtxScope {
 public:
  // `kind` is in the words of form.h. With a count, the names are `name` followed by each number below it.
  // Both views must last until the block ends.
  void declare(std::string_view name, std::string_view kind, std::uint64_t count = 0);

  // The parameters that are declared next belong to this function's body.
  void start_function(bool is_kernel);
  // For a heading with no body.
  void end_function();
  void start_block();
  void end_block();

  bool is_in_kernel() const { return is_in_kernel_; }
  // Empty for a name that is not declared.
  std::string_view kind_of(std::string_view name) const;

  // The registers that `.reg .b32 %r<100>` declares.
  struct RegisterRange {
    std::uint64_t letters = ~std::uint64_t{0};
    // 0 if there is no such range, or if a single name such as %r5 may hide one of its registers.
    std::uint64_t count = 0;
    // Padded, so that copying it takes one instruction.
    std::array<char, 8> kind{};
    std::size_t kind_size = 0;
  };
  // A quick way to what kind_of gives for most names. `stem` is like "%rd", and `letters` holds its letters.
  const RegisterRange& register_range(std::string_view stem, std::uint64_t letters) const {
    RegisterRange& range = recent_ranges_[(letters ^ letters >> 5) % recent_ranges_.size()];
    if (range.letters != letters) range = find_range(stem, letters);
    return range;
  }

 private:
  static constexpr std::size_t kNone = std::numeric_limits<std::size_t>::max();
  // From a name to its innermost declaration.
  using Index = std::unordered_map<std::string_view, std::size_t>;

  struct Declaration {
    std::string_view name;
    std::string_view kind;
    std::uint64_t count;
    // The declaration of the same name that this one hides.
    std::size_t hidden;
  };

  Index& index_for(const Declaration& declaration) { return declaration.count > 0 ? numbered_ : single_; }
  std::size_t find_numbered(std::string_view name) const;
  RegisterRange find_range(std::string_view stem, std::uint64_t letters) const;
  // `step` is 1 for a declaration that comes into scope, and -1 for one that leaves.
  void note_change(const Declaration& declaration, int step);

  std::vector<Declaration> declarations_;
  Index single_;
  Index numbered_;
  // How many single names in scope are a stem with a number, by that stem.
  std::unordered_map<std::string_view, int> singles_by_stem_;
  mutable std::array<RegisterRange, 32> recent_ranges_;
  // For each open block, the number of declarations before it.
  std::vector<std::size_t> blocks_;
  bool awaits_body_ = false;
  bool is_in_kernel_ = false;
};

}  // namespace cudashim
