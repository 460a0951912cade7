// `cudashim bake` copies the shim into a container image, and names it in /etc/ld.so.preload. No entry point,
// variable or later ld.so.conf can switch that off by accident.
//
// The copy is made first and removed last, so the image never preloads a file that is missing. While a
// command runs, the record of what was there before also lies outside the copy, as a journal. So either
// command can finish the work of one that was killed.
#include <sys/stat.h>
#include <unistd.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "tools/cudashim/commands/baked_settings.h"
#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/launch/environment.h"
#include "tools/cudashim/support/changes.h"
#include "tools/cudashim/support/container_root.h"

namespace cudashim::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kHome = "/opt/cudashim-baked";
constexpr std::string_view kEntry = "/opt/cudashim-baked/lib/libcudashim.so";
constexpr std::string_view kJournal = ".cudashim-baking.json";

// How the container image was before the first bake. It is stored there, for `--undo`.
struct Record {
  int format = 1;
  bool had_opt = false;
  bool had_etc = false;
  bool had_preload = false;
  bool lacked_final_newline = false;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Record, format, had_opt, had_etc, had_preload, lacked_final_newline)

class Baker {
 public:
  explicit Baker(const Path& directory)
      : turn_(take_turn(directory)),
        root_(directory),
        home_(root_.resolve(kHome)),
        preload_(root_.resolve("/etc/ld.so.preload")) {}

  // Gives the sentences that say which settings the image gets.
  std::string bake(const Installation& source) {
    const std::vector<Path> programs{source.preload(), source.core(), source.helper()};
    for (const Path& program : programs) {
      if (const auto why = source.why_unusable(program))
        throw std::runtime_error("this installation of cudashim is unusable: " + *why + ". Install it again");
    }
    if (const auto why = root_.why_unable_to_load(programs))
      throw std::runtime_error("cudashim would not load in this container image: " + *why);
    const std::string text = preload_text();
    const bool is_first = !record();
    if (is_first && is_present(home_))
      throw std::runtime_error(home_.string() +
                               " exists, and was not made by `cudashim bake`. Move it away, and try again");
    const Record found = record().value_or(as_it_is());
    const std::string record_text = nlohmann::json(found).dump() + '\n';
    const BakedSettings settings = settings_for_container(site_config(source), root_);
    const SignalsHeld held;
    try {
      FileChanges changes;
      changes.add(journal_path(found.had_opt), record_text);
      changes.commit();
      changes.add(record_path(), record_text);
      add_copy(changes, source);
      if (is_present(config_path()) || !settings.toml.empty()) changes.add(config_path(), settings.toml);
      FileChanges last;
      const std::string line = (lacks_final_newline(text) ? "\n" : "") + std::string(kEntry) + '\n';
      last.add(preload_, position_in(text) == std::string::npos ? text + line : text);
      changes.commit();
      const Path link = inside_home("lib") / "libcudashim.so";
      if (!is_present(link)) fs::create_symlink("cudashim/libcuda.so.1", link);
      last.commit();
    } catch (const std::exception&) {
      if (is_first) remove_copy(found);
      if (is_present(record_path())) end_journal();
      throw;
    }
    end_journal();
    return settings.report;
  }

  // False if the image was not baked. This writes no new file, so it works on a full disk.
  bool undo() {
    const SignalsHeld held;
    const auto found = record();
    OutputFile::discard_leftover(preload_);
    std::string text = preload_text();
    const std::size_t position = position_in(text);
    if (position != std::string::npos) {
      text.erase(position, kEntry.size() + 1);
      if (found && found->lacked_final_newline && position == text.size() && text.ends_with('\n'))
        text.pop_back();
      if (text.empty() && !(found && found->had_preload)) {
        fs::remove(preload_);
      } else {
        shorten_file(preload_, text);
      }
    }
    if (found) remove_copy(*found);
    return found || position != std::string::npos;
  }

 private:
  Path inside_home(const Path& below) const { return root_.resolve(Path(kHome) / below); }
  Path record_path() const { return inside_home("baked.json"); }
  Path config_path() const { return inside_home("etc/cudashim.toml"); }
  Path journal_path(bool had_opt) const { return root_.resolve(had_opt ? "/opt" : "/") / kJournal; }

  static bool lacks_final_newline(std::string_view text) { return !text.empty() && !text.ends_with('\n'); }

  void end_journal() const {
    for (const bool had_opt : {false, true}) unlink(journal_path(had_opt).c_str());
  }

  Record as_it_is() const {
    return {1, is_present(home_.parent_path()), is_present(preload_.parent_path()), is_present(preload_),
            lacks_final_newline(preload_text())};
  }

  // A command that had no room for its journal, and was killed, leaves a part of the copy with no record.
  bool has_part_of_a_copy() const {
    if (!fs::is_directory(home_)) return false;
    return std::ranges::all_of(
        fs::recursive_directory_iterator(home_), [&](const fs::directory_entry& entry) {
          const std::string name = entry.path().lexically_relative(home_);
          return entry.is_directory() || contains(name, "cudashim") || name.starts_with("baked.json");
        });
  }

  std::optional<Record> record() const {
    for (const Path& path : {record_path(), journal_path(true), journal_path(false)}) {
      const auto text = read_file(path);
      if (!text) continue;
      const auto json = nlohmann::json::parse(*text, nullptr, false);
      if (!json.is_object() || json.value("format", 0) != 1)
        throw std::runtime_error(path.string() +
                                 " is damaged, or was written by a newer cudashim; use that version");
      return json.get<Record>();
    }
    return has_part_of_a_copy() ? std::optional(as_it_is()) : std::nullopt;
  }

  std::string preload_text() const {
    const auto text = read_file(preload_);
    if (!text && is_present(preload_)) throw std::runtime_error("cannot read " + preload_.string());
    return text.value_or("");
  }

  static std::size_t position_in(std::string_view text) {
    for (const std::string_view entry : preload_entries(text)) {
      if (entry == kEntry) return static_cast<std::size_t>(entry.data() - text.data());
    }
    return std::string::npos;
  }

  // An installation with no file of its own keeps what the image has from an earlier bake.
  ConfigFile site_config(const Installation& source) const {
    const Fd own = open_regular(source.site_config().c_str());
    const Path path =
        own && !source.why_not_users_own(source.site_config(), own) ? source.site_config() : config_path();
    return {path, read_file(path).value_or("")};
  }

  void add_copy(FileChanges& changes, const Installation& source) const {
    const auto add = [&](const Path& from, const Path& below) {
      const bool is_program = (fs::status(from).permissions() & fs::perms::owner_exec) != fs::perms::none;
      changes.add(inside_home(below), InputFile(from).bytes(), is_program ? 0755 : 0644);
    };
    for (const char* directory : {"lib/cudashim", "share/cudashim/python", "share/doc/cudashim"}) {
      if (source.why_untrusted(source.prefix / directory)) continue;
      for (const auto& entry : fs::recursive_directory_iterator(source.prefix / directory)) {
        if (entry.is_regular_file() && !source.why_untrusted(entry.path()))
          add(entry.path(), entry.path().lexically_relative(source.prefix));
      }
    }
    add(source.running, "bin/cudashim");
  }

  void remove_copy(const Record& found) const {
    // Moving the record makes a journal without using any space.
    rename(record_path().c_str(), journal_path(found.had_opt).c_str());
    std::error_code not_empty;
    if (is_present(home_)) fs::remove_all(home_);
    if (!found.had_opt) fs::remove(home_.parent_path(), not_empty);
    if (!found.had_etc) fs::remove(preload_.parent_path(), not_empty);
    end_journal();
  }

  Fd turn_;
  ContainerRoot root_;
  Path home_;
  Path preload_;
};

}  // namespace

int bake(const Context& context, const Path& root, bool undo) {
  if (!fs::is_directory(root)) throw WrongUse("--root " + root.string() + " is not a directory");
  // Every user of the image must be able to read what every process of it loads.
  umask(022);
  Baker baker(root);
  if (undo) {
    const bool was_baked = baker.undo();
    std::cout << printable(root.native()) << (was_baked ? ": removed the shim\n" : ": was not baked\n");
  } else {
    const std::string about_settings = baker.bake(context.installation);
    std::cout << printable(root.native()) << ": every process now preloads " << kEntry << '\n'
              << about_settings;
  }
  return kFine;
}

}  // namespace cudashim::cli
