// Says which hooks are in place when the shim is on, and looks up the installed ones. A function that the
// driver lacks gets no hook.
#include "shim/hooks/hooks.h"

#include <algorithm>

#include "loader/support/once.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

struct ActiveHook {
  std::string_view symbol;
  void* replacement;
  const void* original;
};

Once<std::vector<ActiveHook>> the_hooks;

template <class Matches>
void* find_hook(Matches matches) {
  const std::vector<ActiveHook>& active = *the_hooks.peek();
  const auto found = std::ranges::find_if(active, matches);
  return found == active.end() ? nullptr : found->replacement;
}

}  // namespace

std::vector<Hook> repairing_hooks() {
  std::vector<Hook> all;
  const auto add = [&](const std::vector<Hook>& family) {
    all.insert(all.end(), family.begin(), family.end());
  };
  add(init_hooks());
  add(proc_address_hooks());
  if (driver().is(DriverKind::compat)) add(interop_hooks());
  if (!driver().handle || context().settings.ptx == PtxPolicy::off) return all;
  add(module_hooks());
  add(library_hooks());
  add(context_hooks());
  add(link_hooks());
  // Where two families have a hook for one function, the earlier one counts.
  if (context().settings.retarget == RetargetPolicy::older) add(target_reporting_hooks());
  add(resolving_hooks());
  return all;
}

void install_hooks(std::vector<Hook> (*make_set)()) {
  the_hooks.get([&] {
    std::vector<ActiveHook> active;
    for (const Hook& hook : make_set()) {
      if (const void* original = driver().find(hook.symbol))
        active.push_back({hook.symbol, hook.replacement, original});
    }
    return active;
  });
}

void* hook_for_symbol(std::string_view symbol) {
  return find_hook([&](const ActiveHook& hook) { return hook.symbol == symbol; });
}

void* hook_for_address(const void* address, const char* name) {
  // The name too, because a foreign driver may have one body for all the functions that it leaves out.
  return find_hook(
      [&](const ActiveHook& hook) { return hook.original == address && hook.symbol.starts_with(name); });
}

}  // namespace cudashim::hooks
