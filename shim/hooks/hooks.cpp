// Decides once which hooks are active, from the settings and the kind of driver, and looks them up. A
// function that the driver lacks gets no hook.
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

std::vector<ActiveHook> choose_hooks() {
  std::vector<ActiveHook> active;
  const auto add = [&](const std::vector<Hook>& family) {
    for (const Hook& hook : family) {
      if (const void* original = driver().find(hook.symbol))
        active.push_back({hook.symbol, hook.replacement, original});
    }
  };
  const bool only_observes = context().settings.observe;
  if (context().settings.disable && !only_observes) return active;
  add(init_hooks());
  add(proc_address_hooks());
  if (driver().is(DriverKind::compat) && !only_observes) add(interop_hooks());
  if (driver().handle && context().settings.ptx != PtxPolicy::off) {
    add(module_hooks());
    add(library_hooks());
    add(resolving_hooks());
    add(link_hooks());
    if (context().settings.retarget == RetargetPolicy::older && !only_observes) add(target_reporting_hooks());
  }
  return active;
}

template <class Matches>
void* find_hook(Matches matches) {
  const std::vector<ActiveHook>& active = the_hooks.get(choose_hooks);
  const auto found = std::ranges::find_if(active, matches);
  return found == active.end() ? nullptr : found->replacement;
}

}  // namespace

void* hook_for_symbol(std::string_view symbol) {
  // This is asked for every function of the driver, and only the first time can throw.
  if (!the_hooks.peek()) guarded([] { the_hooks.get(choose_hooks); });
  if (!the_hooks.peek()) return nullptr;
  return find_hook([&](const ActiveHook& hook) { return hook.symbol == symbol; });
}

void* hook_for_address(const void* address, const char* name) {
  // The name too, because a foreign driver may have one body for all the functions that it leaves out.
  return find_hook(
      [&](const ActiveHook& hook) { return hook.original == address && hook.symbol.starts_with(name); });
}

}  // namespace cudashim::hooks
