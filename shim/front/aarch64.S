// The same as x86_64.S, which explains it. x16 and x17 are free between a call and its target.

  .set count, 0

  .macro function symbol
  .globl linked_\symbol
  .type linked_\symbol, %function
  .symver linked_\symbol, \symbol@CUDASHIM_LINKED
linked_\symbol:
  .rept 5
  mov x16, #0
  .endr
  adrp x16, cudashim_slots + 8 * count
  add x16, x16, :lo12:cudashim_slots + 8 * count
  ldar x16, [x16]
  cbz x16, 1f
  br x16
1:
  mov w17, #count
  b bind_and_jump
  .size linked_\symbol, . - linked_\symbol

  .globl lookup_\symbol
  .type lookup_\symbol, %gnu_indirect_function
  .symver lookup_\symbol, \symbol@@CUDASHIM_LOOKUP
lookup_\symbol:
  mov w0, #count
  b cudashim_look_up
  .size lookup_\symbol, . - lookup_\symbol

  .balign 64
  .set count, count + 1
  .endm

  .text
  .balign 64
  .globl cudashim_trampolines
  .hidden cudashim_trampolines
cudashim_trampolines:
  .cfi_startproc
#define CUDASHIM_FUNCTION(symbol, name, since, per_thread) function symbol
#include "tables/driver_api.inc"
  .cfi_endproc

  .macro enter size
  .cfi_startproc
  stp x29, x30, [sp, #-\size]!
  .cfi_def_cfa_offset \size
  .cfi_offset x29, -\size
  .cfi_offset x30, -\size + 8
  mov x29, sp
  .endm

  .macro leave_and_jump size
  ldp x29, x30, [sp], #\size
  .cfi_def_cfa_offset 0
  .cfi_restore x29
  .cfi_restore x30
  br x16
  .cfi_endproc
  .endm

  .type bind_and_jump, %function
bind_and_jump:
  enter 96
  stp x0, x1, [sp, #16]
  stp x2, x3, [sp, #32]
  stp x4, x5, [sp, #48]
  stp x6, x7, [sp, #64]
  stp d0, d1, [sp, #80]
  mov w0, w17
  mov x1, x30
  bl cudashim_bind
  mov x16, x0
  ldp x0, x1, [sp, #16]
  ldp x2, x3, [sp, #32]
  ldp x4, x5, [sp, #48]
  ldp x6, x7, [sp, #64]
  ldp d0, d1, [sp, #80]
  leave_and_jump 96
  .size bind_and_jump, . - bind_and_jump

  .globl dlopen
  .type dlopen, %function
dlopen:
  enter 32
  str x1, [sp, #16]
  mov x2, x30
  bl cudashim_filter_dlopen  // the name in x0, the next dlopen in x1
  mov x16, x1
  ldr x1, [sp, #16]
  leave_and_jump 32
  .size dlopen, . - dlopen

  .section .note.GNU-stack, "", %progbits
