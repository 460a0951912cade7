// Everything in the front that cannot be said in C++.
//
// Each driver function is exported twice. A linked program needs every symbol to bind, even one that
// the driver lacks; its unversioned reference gets the first version, CUDASHIM_LINKED, a trampoline.
// A dlsym caller needs the truth; it gets the default version, CUDASHIM_LOOKUP, an IFUNC whose answer
// addresses.cpp gives.
//
// A trampoline begins with instructions that do nothing and can be moved, for libraries such as UCX that hook a
// function by overwriting its start. They know no endbr64, so this file is not marked for branch tracking.
//
// The slots start as zeros and nothing here has a relocation, so a process that never uses CUDA does
// not touch these pages.

#include <cet.h>

  .set count, 0

  // Each takes kTrampolineSize bytes.
  .macro function symbol
  .globl linked_\symbol
  .type linked_\symbol, @function
  .symver linked_\symbol, \symbol@CUDASHIM_LINKED
linked_\symbol:
  .rept 3
  movl $0, %eax
  .endr
  movq cudashim_slots + 8 * count(%rip), %r11
  testq %r11, %r11
  jz 1f
  jmp *%r11
1:
  movl $count, %r11d
  jmp bind_and_jump
  .size linked_\symbol, . - linked_\symbol

  .globl lookup_\symbol
  .type lookup_\symbol, @gnu_indirect_function
  .symver lookup_\symbol, \symbol@@CUDASHIM_LOOKUP
lookup_\symbol:
  movl $count, %edi
  jmp cudashim_look_up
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

// Calls cudashim_bind(index in r11, return address), and jumps to its result with the arguments intact.
// No driver function takes more than two floats, or any vector.
  .type bind_and_jump, @function
bind_and_jump:
  .cfi_startproc
  subq $72, %rsp
  .cfi_adjust_cfa_offset 72
  movq %rdi, 0(%rsp)
  movq %rsi, 8(%rsp)
  movq %rdx, 16(%rsp)
  movq %rcx, 24(%rsp)
  movq %r8, 32(%rsp)
  movq %r9, 40(%rsp)
  movsd %xmm0, 48(%rsp)
  movsd %xmm1, 56(%rsp)
  movl %r11d, %edi
  movq 72(%rsp), %rsi
  call cudashim_bind
  movq 0(%rsp), %rdi
  movq 8(%rsp), %rsi
  movq 16(%rsp), %rdx
  movq 24(%rsp), %rcx
  movq 32(%rsp), %r8
  movq 40(%rsp), %r9
  movsd 48(%rsp), %xmm0
  movsd 56(%rsp), %xmm1
  addq $72, %rsp
  .cfi_adjust_cfa_offset -72
  jmp *%rax
  .cfi_endproc
  .size bind_and_jump, . - bind_and_jump

// glibc takes the caller's RUNPATH and $ORIGIN from the return address, so the next dlopen must be
// reached by a jump, not a call.
  .globl dlopen
  .type dlopen, @function
dlopen:
  .cfi_startproc
  movq (%rsp), %rdx
  pushq %rsi
  .cfi_adjust_cfa_offset 8
  call cudashim_filter_dlopen  // the name in rax, the next dlopen in rdx
  popq %rsi
  .cfi_adjust_cfa_offset -8
  movq %rax, %rdi
  jmp *%rdx
  .cfi_endproc
  .size dlopen, . - dlopen

  .section .note.GNU-stack, "", @progbits
