// `cudashim patch` makes the shim a program's first dependency, which works like a preload: it answers to
// the driver's SONAME, and its dlopen comes before libc's. Root may run it in a directory that a user can
// write, so the program and its backup are opened once, never through a link, and then known by their
// descriptors.
#include <sys/stat.h>
#include <unistd.h>

#include <iostream>
#include <map>

#include "loader/support/child.h"
#include "loader/support/elf_file.h"
#include "loader/support/text.h"
#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/support/output_file.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

namespace fs = std::filesystem;

struct OpenProgram {
  explicit OpenProgram(const Path& name)
      : file(open(name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)) {
    if (file && (fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode))) file = Fd();
  }

  Path path() const { return file.path(); }
  fs::perms permissions() const { return static_cast<fs::perms>(status.st_mode) & fs::perms::mask; }

  Fd file;
  struct stat status{};
};

std::optional<std::string> shim_needed_by(const Path& binary) {
  const ElfFile elf(binary);
  for (const char* name : elf.links().needed) {
    if (Path(name).filename() == "libcudashim.so") return name;
  }
  return std::nullopt;
}

// All that tells one build from another, and that patchelf leaves as it is.
std::map<std::string, std::string> essence_of(const Path& binary) {
  const ElfFile elf(binary);
  const InputFile file(binary);
  const Links& links = elf.links();
  std::vector<std::string> needed(links.needed.begin(), links.needed.end());
  std::erase(needed, shim_needed_by(binary).value_or(""));
  std::map<std::string, std::string> essence{{"needs", join(needed, "\n")}, {"run path", links.run_path}};
  for (const ElfFile::Section& section : elf.sections()) {
    if (section.is_program_data && section.offset < file.bytes().size())
      essence[std::string(section.name)] += digest({file.bytes().substr(section.offset, section.size)});
  }
  // It moves the dynamic section, whose address is the first word of these.
  for (const char* name : {".got", ".got.plt"}) essence.erase(name);
  return essence;
}

void run_patchelf(std::vector<std::string> arguments, const Path& file) {
  arguments.insert(arguments.begin(), "patchelf");
  arguments.push_back(file);
  try {
    if (run_to_end(arguments)) return;
  } catch (const std::system_error& error) {
    throw std::runtime_error(std::string(error.what()) + ". Debian, conda-forge and pip all have it");
  }
  throw std::runtime_error("patchelf failed; the program is as it was");
}

class Patcher {
 public:
  explicit Patcher(const Path& binary)
      : binary_(binary), backup_(binary.string() + ".before-cudashim"), program_(binary) {
    if (!program_.file)
      throw std::system_error(errno, std::generic_category(), "cannot read " + binary.string());
    OutputFile::discard_leftover(binary_);
    OutputFile::discard_leftover(backup_);
  }

  std::string bind_to(const std::string& shim) {
    const auto present = shim_needed_by(program_.path());
    if (!present) {
      if (is_present(backup_) && !fs::is_regular_file(fs::symlink_status(backup_)))
        throw std::runtime_error("cannot keep the original: " + backup_.string() +
                                 " is a link or no regular file. Remove it");
      rewrite({"--add-needed", shim}, shim, true);
    } else if (present != shim) {
      rewrite({"--replace-needed", *present, shim}, shim, false);
    }
    return "bound to " + shim + about_hard_links();
  }

  std::string undo() {
    const auto present = shim_needed_by(program_.path());
    const OpenProgram backup(backup_);
    if (!present) {
      // An earlier command was killed between its two files.
      if (backup.file && InputFile(backup.path()).bytes() == InputFile(program_.path()).bytes())
        fs::remove(backup_);
      return "was not patched";
    }
    if (is_original(backup)) {
      copy_of(backup, binary_, program_.permissions()).commit();
      is_replaced_ = true;
      fs::remove(backup_);
      return "restored" + about_hard_links();
    }
    rewrite({"--remove-needed", *present}, std::nullopt, false);
    return "unbound" + about_hard_links() +
           (is_present(backup_)
                ? "; left " + backup_.string() + " alone, since it is not this build's original"
                : "");
  }

 private:
  bool is_original(const OpenProgram& backup) const {
    const uid_t owner = backup.status.st_uid;
    const bool is_trusted =
        backup.file && (owner == program_.status.st_uid || owner == geteuid() || owner == 0);
    return is_trusted && ElfFile(backup.path()).defect() != Defect::truncated &&
           essence_of(backup.path()) == essence_of(program_.path());
  }

  OutputFile copy_of(const OpenProgram& source, const Path& name, fs::perms permissions) const {
    OutputFile copy(name, permissions);
    copy.belong_like(program_.status);
    copy.write_at(0, InputFile(source.path()).bytes());
    return copy;
  }

  // Changes a copy, and puts it in the original's place only if it came out as `wanted`.
  void rewrite(const std::vector<std::string>& arguments, const std::optional<std::string>& wanted,
               bool keeps_original) {
    OutputFile copy = copy_of(program_, binary_, program_.permissions());
    run_patchelf(arguments, copy.draft());
    if (shim_needed_by(copy.draft()) != wanted)
      throw std::runtime_error("patchelf made no change; the program is as it was");
    if (keeps_original) copy_of(program_, backup_, program_.permissions() & fs::perms::all).commit();
    copy.commit();
    is_replaced_ = true;
  }

  std::string about_hard_links() const {
    const std::size_t others = program_.status.st_nlink - 1;
    return is_replaced_ && others > 0 ? "; " + counted(others, "other hard link") + " kept the old file" : "";
  }

  Path binary_;
  Path backup_;
  OpenProgram program_;
  bool is_replaced_ = false;
};

// As venv/bin/python does, to an interpreter that other environments share.
bool leads_out_of_its_prefix(const Path& named, const Path& real) {
  const Path prefix = real_path(fs::absolute(named).parent_path()).parent_path();
  return fs::is_symlink(named) && *real.lexically_relative(prefix).begin() == "..";
}

}  // namespace

int patch(const Context& context, const Path& named, bool undo) {
  const Path binary = real_path(named);
  const ElfFile elf(binary);
  const std::string cannot = "cannot patch " + named.string() + ": ";
  if (elf.defect() == Defect::missing) throw WrongUse("cannot read " + named.string() + ": no such file");
  if (elf.defect() != Defect::none && elf.defect() != Defect::not_library)
    throw std::runtime_error(cannot + "it is " + std::string(describe(elf.defect())));
  if (elf.links().needed.count == 0) throw std::runtime_error(cannot + "it is not dynamically linked");

  const Path shim = context.installation.preload();
  if (const auto problem = undo ? std::nullopt : context.installation.why_unusable(shim))
    throw std::runtime_error(cannot + *problem);
  if (!undo && leads_out_of_its_prefix(named, binary)) {
    throw std::runtime_error(
        cannot + "it is a link to " + binary.string() +
        ", which others may share. Name that file if you mean it, or use `cudashim run`");
  }
  Patcher patcher(binary);
  const std::string done = undo ? patcher.undo() : patcher.bind_to(shim);
  std::cout << printable(named.native()) << ": " << printable(done) << '\n';
  return kFine;
}

}  // namespace cudashim::cli
