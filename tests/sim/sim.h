// A driver that supplies only what needs hardware: devices, contexts, 803 and 804, deferred errors.
// Every image goes to judge.py, and so to a real compiler. Launches do nothing.
//
// What kind of driver it is stands in "<its file>.conf"; the hardware comes from SIM_* variables. The
// rig in tests/rig/drivers.py writes both. It shares no code with the product.
#pragma once

#include <string>
#include <vector>

#define SIM_API extern "C" [[gnu::visibility("default")]] int

// The first statement of a function that UCX patches, which it does only where it can move the first
// instructions.
#if defined(__aarch64__)
#define SIM_PATCHABLE asm volatile(".rept 5; mov x16, #0; .endr" ::: "x16", "memory")
#else
#define SIM_PATCHABLE asm volatile(".rept 3; movl $0, %%eax; .endr" ::: "eax", "memory")
#endif

namespace sim {

std::string own_path();
std::string setting(const std::string& key);
std::string variable(const char* name, const char* otherwise = "");
std::vector<int> numbers_in(const std::string& text);

// Appends a line to $SIM_TRACE.
void trace(const std::string& event);

bool is_initialized();
std::vector<int> gpus();
// 0 with no context.
int current_gpu();

}  // namespace sim
