// `cudashim bake` copies the shim into an image and names it in /etc/ld.so.preload, which no entry point,
// environment or later ld.so.conf can undo. The copy comes first and goes last, so that the image is never
// left with a preload that is not there. While a command runs, a second copy of its record lies outside all
// that it makes or removes, so that either command can take over from one that was killed.
#include <sys/stat.h>
#include <unistd.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/doctor/node_report.h"
#include "tools/cudashim/support/image_root.h"
#include "tools/cudashim/support/output_file.h"

namespace cudashim::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kHome = "/opt/cudashim-baked";
constexpr std::string_view kEntry = "/opt/cudashim-baked/lib/libcudashim.so";
constexpr std::string_view kJournal = ".cudashim-baking.json";
constexpr auto kReadable = static_cast<fs::perms>(0644);

// What the first bake found, which is what undoing it restores. It is stored in the image.
struct Record {
  int format = 1;
  bool had_opt = false;
  bool had_etc = false;
  bool had_preload = false;
  bool lacked_final_newline = false;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Record, format, had_opt, had_etc, had_preload, lacked_final_newline)

void write_file(const Path& path, std::string_view bytes, fs::perms permissions) {
  OutputFile file(path, permissions);
  file.write_at(0, bytes);
  file.commit();
}

class Baker {
 public:
  explicit Baker(const Path& directory)
      : root_(directory), home_(root_.resolve(kHome)), preload_(root_.resolve("/etc/ld.so.preload")) {}

  void bake(const Installation& source) {
    const std::vector<Path> programs{source.preload(), source.core(), source.helper()};
    for (const Path& program : programs) {
      if (const auto why = source.why_unusable(program)) throw std::runtime_error("cannot bake with " + *why);
    }
    if (const auto why = root_.why_unable_to_load(programs))
      throw std::runtime_error("cannot bake this image: " + *why);
    const std::string text = preload_text();
    const bool is_first = !record();
    if (is_first && is_present(home_))
      throw std::runtime_error(home_.string() + " exists, and was not made by `cudashim bake`");
    const Record found = record().value_or(as_it_is());
    try {
      begin_journal(found);
      fs::create_directories(home_);
      write_record(record_path(), found);
      copy(source);
      if (position_in(text) == std::string::npos) {
        fs::create_directories(preload_.parent_path());
        write_preload(text + (lacks_final_newline(text) ? "\n" : "") + std::string(kEntry) + '\n');
      }
      end_journal();
    } catch (const std::exception&) {
      if (is_first) remove_copy(found);
      throw;
    }
  }

  // False if it was not baked.
  bool undo() {
    const auto found = record();
    if (found) begin_journal(*found);
    std::string text = preload_text();
    const std::size_t position = position_in(text);
    if (position != std::string::npos) {
      text.erase(position, kEntry.size() + 1);
      if (found && found->lacked_final_newline && position == text.size() && text.ends_with('\n'))
        text.pop_back();
      if (text.empty() && !(found && found->had_preload)) {
        fs::remove(preload_);
      } else {
        write_preload(text);
      }
    }
    if (found) remove_copy(*found);
    return found || position != std::string::npos;
  }

 private:
  Path inside_home(const Path& below) const { return root_.resolve(Path(kHome) / below); }
  Path record_path() const { return inside_home("baked.json"); }
  Path journal_path(bool had_opt) const { return root_.resolve(had_opt ? "/opt" : "/") / kJournal; }

  static bool lacks_final_newline(std::string_view text) { return !text.empty() && !text.ends_with('\n'); }

  static void write_record(const Path& path, const Record& record) {
    write_file(path, nlohmann::json(record).dump() + '\n', kReadable);
  }

  void begin_journal(const Record& found) const {
    OutputFile::discard_leftover(preload_);
    if (!is_present(journal_path(found.had_opt))) write_record(journal_path(found.had_opt), found);
  }

  void end_journal() const {
    for (const bool had_opt : {false, true}) unlink(journal_path(had_opt).c_str());
  }

  Record as_it_is() const {
    return {1, is_present(home_.parent_path()), is_present(preload_.parent_path()), is_present(preload_),
            lacks_final_newline(preload_text())};
  }

  // Releases without a journal could be killed with only a part of the copy there.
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
        throw std::runtime_error(path.string() + " is damaged, or from a later cudashim");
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

  void write_preload(const std::string& text) const {
    write_file(preload_, text, is_present(preload_) ? fs::status(preload_).permissions() : kReadable);
  }

  void copy_file(const Path& from, const Path& below) const {
    const Path to = inside_home(below);
    const bool is_program = (fs::status(from).permissions() & fs::perms::owner_exec) != fs::perms::none;
    const InputFile bytes(from);
    fs::create_directories(to.parent_path());
    write_file(to, bytes.bytes(), is_program ? static_cast<fs::perms>(0755) : kReadable);
  }

  void copy(const Installation& source) const {
    for (const char* directory : {"lib/cudashim", "share/cudashim/python", "share/doc/cudashim"}) {
      if (source.why_untrusted(source.prefix / directory)) continue;
      for (const auto& entry : fs::recursive_directory_iterator(source.prefix / directory)) {
        if (entry.is_regular_file() && !source.why_untrusted(entry.path()))
          copy_file(entry.path(), entry.path().lexically_relative(source.prefix));
      }
    }
    const Fd config = open_regular(source.site_config().c_str());
    if (config && !source.why_not_users_own(source.site_config(), config))
      copy_file(source.site_config(), "etc/cudashim.toml");
    copy_file(own_program(), "bin/cudashim");
    const Path link = inside_home("lib") / "libcudashim.so";
    if (!is_present(link)) fs::create_symlink("cudashim/libcuda.so.1", link);
  }

  void remove_copy(const Record& found) const {
    std::error_code not_empty;
    if (is_present(home_)) fs::remove_all(home_);
    if (!found.had_opt) fs::remove(home_.parent_path(), not_empty);
    if (!found.had_etc) fs::remove(preload_.parent_path(), not_empty);
    end_journal();
  }

  ImageRoot root_;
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
    std::cout << printable(root.native()) << (baker.undo() ? ": removed the shim\n" : ": was not baked\n");
  } else {
    baker.bake(context.installation);
    std::cout << printable(root.native()) << ": every process now preloads " << kEntry << '\n';
  }
  return kFine;
}

}  // namespace cudashim::cli
