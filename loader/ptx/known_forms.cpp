// The table is one sorted text, in the format of tables/ptx_forms.h. A binary search finds an opcode's rows,
// which are then matched by modifiers, by operands and by target.
#include "loader/ptx/known_forms.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bitset>

#include "loader/support/text.h"

namespace cudashim {
namespace {

// Removes the first piece, and its separator.
std::string_view take_until(char separator, std::string_view& text) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), piece.size() + 1));
  return piece;
}

// The rows from the first that does not sort before `start`.
std::string_view rows_from(std::string_view rows, std::string_view start) {
  std::size_t low = 0;
  for (std::size_t high = rows.size(); low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    const std::size_t row = middle == 0 ? 0 : rows.rfind('\n', middle - 1) + 1;
    if (rows.substr(row, start.size()) < start) {
      low = std::min(rows.find('\n', middle), rows.size() - 1) + 1;
    } else {
      high = row;
    }
  }
  return rows.substr(low);
}

// Types, state spaces and layouts describe the operands in turn. Other modifiers may come in any order.
bool keeps_its_place(std::string_view modifier) {
  const std::string_view word = modifier.substr(0, modifier.find_first_of(":0123456789"));
  return is_one_of(word, "b|u|s|f|bf|tf|e|ue|pred|global|shared|const|local|param|row|col");
}

bool fill_slots(const std::vector<std::string_view>& modifiers, const std::vector<std::string_view>& slots) {
  std::bitset<32> is_filled;
  std::size_t after_last_placed = 0;
  for (const std::string_view modifier : modifiers) {
    const bool is_placed = keeps_its_place(modifier);
    std::size_t slot = is_placed ? after_last_placed : 0;
    while (slot < slots.size() && (is_filled[slot] || !is_one_of(modifier, slots[slot]))) ++slot;
    if (slot == slots.size()) return false;
    is_filled[slot] = true;
    if (is_placed) after_last_placed = slot + 1;
  }
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (!is_filled[slot] && !is_one_of("-", slots[slot])) return false;
  }
  return true;
}

bool operands_fit(const std::vector<std::string>& operands, std::string_view listed) {
  for (const std::string& operand : operands) {
    const std::string_view choices = take_until(' ', listed);
    if (!is_one_of(operand, choices) && !(operand.starts_with('#') && is_one_of("i", choices))) return false;
  }
  return listed.empty();
}

std::optional<PtxIsa> first_version(std::string_view versions, Arch target) {
  std::optional<PtxIsa> first;
  while (!versions.empty()) {
    std::string_view version = take_until(' ', versions);
    const Arch listed = Arch::parse("sm_" + std::string(take_until('=', version))).value();
    const bool is_inherited = listed.scope == Arch::Scope::portable && listed.number <= target.number;
    const auto since = PtxIsa::parse(version);
    if ((is_inherited || listed == target) && (!first || since < first)) first = since;
  }
  return first;
}

using Rows = std::vector<std::string_view>;

Rows find_rows(std::string_view table, const PtxForm& form) {
  Rows found;
  const std::string start = std::string(form.opcode) + ' ';
  for (std::string_view rows = rows_from(table, start); rows.starts_with(start);) {
    std::string_view row = take_until('\n', rows).substr(start.size());
    const std::string_view slots = take_until(';', row);
    // This rules out most rows at a fraction of the cost.
    const bool has_each = std::all_of(form.modifiers.rbegin(), form.modifiers.rend(),
                                      [&](std::string_view modifier) { return contains(slots, modifier); });
    if (has_each && fill_slots(form.modifiers, split(slots, " "))) found.push_back(row);
  }
  return found;
}

// A program may have a thousand small modules, which all use the same few heads. So what is found in the
// built-in table is kept for the process: with no lock, which a fork could inherit, and only as far as there
// is room.
struct KeptRows {
  std::string head;
  Rows rows;
};
std::array<std::atomic<const KeptRows*>, 4096> kept_rows;

Rows find_rows_once(const std::string& head, const PtxForm& form) {
  std::atomic<const KeptRows*>& slot = kept_rows[std::hash<std::string>()(head) % kept_rows.size()];
  const KeptRows* kept = slot.load();
  if (kept && kept->head == head) return kept->rows;
  Rows rows = find_rows(ptx_forms().rows, form);
  if (!kept && !rows.empty()) {
    const auto* const fresh = new KeptRows{head, rows};
    if (!slot.compare_exchange_strong(kept, fresh)) delete fresh;
  }
  return rows;
}

}  // namespace

const std::vector<std::string_view>& KnownForms::rows_for_head(const PtxForm& form) {
  const auto [entry, is_new] = heads_.try_emplace(PtxForm{form.opcode, form.modifiers, {}}.str());
  const bool is_built_in = rows_.data() == ptx_forms().rows.data();
  if (is_new) entry->second = is_built_in ? find_rows_once(entry->first, form) : find_rows(rows_, form);
  return entry->second;
}

KnownForms::Answer KnownForms::look_up(const PtxForm& form) {
  Answer answer;
  for (std::string_view row : rows_for_head(form)) {
    const std::string_view operands = take_until(';', row);
    answer.depends_on_values |= contains(operands, "#");
    const auto since = operands_fit(form.operands, operands) ? first_version(row, target_) : std::nullopt;
    if (since && (!answer.since || since < answer.since)) answer.since = since;
  }
  return answer;
}

}  // namespace cudashim
