// A stack of declarations with an index by name; the end of a block brings back the names that it hid. A
// range of registers such as `%r<100>` is one declaration, found by splitting the number off a name.
#include "loader/ptx/scope.h"

#include <utility>

namespace cudashim {

void PtxScope::declare(std::string_view name, std::string_view kind, std::uint64_t count) {
  Declaration declaration{name, kind, count, kNone};
  const auto [entry, is_new] = index_for(declaration).try_emplace(name, declarations_.size());
  if (!is_new) declaration.hidden = std::exchange(entry->second, declarations_.size());
  declarations_.push_back(declaration);
  note_change(declaration, 1);
}

void PtxScope::note_change(const Declaration& declaration, int step) {
  const std::string_view name = declaration.name;
  if (!name.starts_with('%')) return;
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  // The key is a view of the first such name, whose declaration is the last to leave.
  if (declaration.count == 0 && stem != name && (singles_by_stem_[stem] += step) == 0)
    singles_by_stem_.erase(stem);
  recent_ranges_.fill({});
}

PtxScope::RegisterRange PtxScope::find_range(std::string_view stem, std::uint64_t letters) const {
  RegisterRange range{.letters = letters};
  const auto entry = numbered_.find(stem);
  if (entry == numbered_.end() || singles_by_stem_.contains(stem)) return range;
  const Declaration& declaration = declarations_[entry->second];
  if (declaration.kind.size() > range.kind.size()) return range;
  range.count = declaration.count;
  range.kind_size = declaration.kind.copy(range.kind.data(), range.kind.size());
  return range;
}

void PtxScope::start_function(bool is_kernel) {
  end_function();
  start_block();
  awaits_body_ = true;
  is_in_kernel_ = is_kernel;
}

void PtxScope::end_function() {
  if (std::exchange(awaits_body_, false)) end_block();
}

void PtxScope::start_block() {
  if (!std::exchange(awaits_body_, false)) blocks_.push_back(declarations_.size());
}

void PtxScope::end_block() {
  if (blocks_.empty()) return;
  for (; declarations_.size() > blocks_.back(); declarations_.pop_back()) {
    const Declaration& declaration = declarations_.back();
    note_change(declaration, -1);
    if (declaration.hidden == kNone) {
      index_for(declaration).erase(declaration.name);
    } else {
      index_for(declaration)[declaration.name] = declaration.hidden;
    }
  }
  blocks_.pop_back();
}

std::size_t PtxScope::find_numbered(std::string_view name) const {
  std::uint64_t number = 0;
  std::uint64_t place = 1;
  for (; !name.empty() && name.back() >= '0' && name.back() <= '9'; name.remove_suffix(1), place *= 10)
    number += place * static_cast<std::uint64_t>(name.back() - '0');
  const auto entry = place == 1 ? numbered_.end() : numbered_.find(name);
  std::size_t found = entry == numbered_.end() ? kNone : entry->second;
  while (found != kNone && number >= declarations_[found].count) found = declarations_[found].hidden;
  return found;
}

std::string_view PtxScope::kind_of(std::string_view name) const {
  std::size_t found = find_numbered(name);
  if (const auto entry = single_.find(name); entry != single_.end()) {
    if (found == kNone || entry->second > found) found = entry->second;
  }
  return found == kNone ? std::string_view() : declarations_[found].kind;
}

}  // namespace cudashim
