// An instruction's form is all of it that decides whether a compiler accepts it: the opcode, the modifiers,
// and each operand's kind. The kinds are written like this, here and in the table:
//
//   r8 ... r128, p     a register by its width, and a predicate; !p is negated, and r32.b has a selector
//   #16, #             an integer with its value, and one whose value is not worked out
//   f, d               a constant of single and of double precision
//   _, ()              the sink, and a call's list
//   %tid.x             a special register
//   global, shared+    a variable by its state space, without and with an offset. kparam and fparam are a
//                      kernel's and a function's parameters; func, kernel, label and texref are what they say
//   [r64], [global]    an address by its base; [var] is a variable of the instruction's own state space
//   {i/r32*4}          a vector by its elements' kinds and length; the length is left out if .v4 gives it
//   r32&p              two destinations
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "loader/ptx/instruction.h"

namespace cudashim {

struct PtxForm {
  std::string_view opcode;
  std::vector<std::string_view> modifiers;
  std::vector<std::string> operands;

  static PtxForm of(const PtxInstruction& instruction);

  // "cvt.rn.f16.f32 r16, r32"
  std::string str() const;
};

// Instructions with the same outline differ only in names and values. valid_outlines.h says what it is for.
void write_outline(std::string& outline, Tokens instruction, const PtxScope& scope);

}  // namespace cudashim
