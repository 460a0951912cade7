// Writes the block on one line. Its registers get a prefix that the original instruction does not contain.
#include "loader/ptx/block.h"

#include "loader/support/text.h"

namespace cudashim {

PtxBlock::PtxBlock(const PtxInstruction& original) : guard_(original.guard) {
  // The original may come from an expansion itself, whose registers must not be hidden.
  for (const std::string text = original.str(); contains(text, prefix_);) prefix_ += 't';
}

std::string PtxBlock::temporary(int bits) {
  std::string name = fmt::format("{}{}", prefix_, temporaries_++);
  declarations_ += fmt::format(" .reg .b{} {};", bits, name);
  return name;
}

void PtxBlock::add(const std::string& operation, const std::vector<std::string>& operands) {
  body_ += ' ' + guard_ + operation + ' ' + join(operands, ", ") + ';';
}

}  // namespace cudashim
