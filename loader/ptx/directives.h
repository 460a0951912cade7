// Takes a directive apart into clauses, each with a form of its own: the kind of statement as the opcode, and
// one of its words as the modifier. `.visible .entry k(.param .u64 x) .maxntid 32` gives `.entry` alone,
// `.entry visible`, `.entry param`, `.entry u64` and `.entry maxntid`. What is no word but has a version
// gets a made-up one, such as `large_parameters`.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "loader/ptx/instruction.h"
#include "loader/ptx/scope.h"

namespace cudashim {

struct PtxClause {
  PtxInstruction form;
  // The word with its arguments; for the clause that has no word, the whole statement.
  std::string_view text;
};

// Declares the statement's names too.
std::vector<PtxClause> read_directive(Tokens tokens, PtxScope& scope);

// What a directive asks of a GPU.
struct Declared {
  bool is_kernel = false;
  // Its launch bounds; 0 where it has none.
  std::uint64_t threads = 0;
  std::uint64_t resident_blocks = 0;
  // Its variables in shared memory, with their bytes, rounded up to their alignment.
  std::vector<std::pair<std::string_view, std::uint64_t>> shared;
};

Declared read_declared(Tokens tokens);

// The bytes that the parameters in a kernel's heading take.
std::uint64_t parameter_bytes(Tokens heading);

}  // namespace cudashim
