// `cudashim patch` makes the shim a program's first dependency. That works like a preload: the shim answers
// to the driver's SONAME, and its dlopen comes before libc's.
//
// Root may run this in a directory that a user can write. So the program and its backup are opened once,
// never through a link, and are then read through their descriptors.
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <iostream>
#include <map>

#include "loader/support/child.h"
#include "loader/support/elf_file.h"
#include "loader/support/text.h"
#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/support/changes.h"

namespace cudashim::cli {
namespace {

namespace fs = std::filesystem;

struct OpenProgram {
  explicit OpenProgram(const Path& name)
      : file(open(name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)) {
    if (file && (fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode))) file = Fd();
  }

  Path path() const { return file.path(); }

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

// The parts of a program that tell one build from another, and that patchelf does not change.
std::map<std::string, std::string> fingerprint_of(const Path& binary) {
  const ElfFile elf(binary);
  const InputFile file(binary);
  const Links& links = elf.links();
  std::vector<std::string> needed(links.needed.begin(), links.needed.end());
  std::erase(needed, shim_needed_by(binary).value_or(""));
  std::map<std::string, std::string> parts{{"needs", join(needed, "\n")}, {"run path", links.run_path}};
  for (const ElfFile::Section& section : elf.sections()) {
    if (section.is_program_data && section.offset < file.bytes().size())
      parts[std::string(section.name)] += digest({file.bytes().substr(section.offset, section.size)});
  }
  // patchelf moves the dynamic section, and these start with its address.
  for (const char* name : {".got", ".got.plt"}) parts.erase(name);
  return parts;
}

// Gives a changed copy of the program. It is kept in memory, so that `--undo` works on a full disk.
Fd run_patchelf(std::vector<std::string> arguments, const OpenProgram& program,
                const std::optional<std::string>& wanted_shim) {
  Fd copy(static_cast<int>(syscall(__NR_memfd_create, "cudashim-patch", 0)));
  if (!copy || !write_all(copy.get(), InputFile(program.path()).bytes())) fail_to_write("a copy in memory");
  arguments.insert(arguments.begin(), "patchelf");
  arguments.push_back(copy.path());
  try {
    if (!run_to_end(arguments))
      throw std::runtime_error(
          "patchelf failed; the program was not changed. Start it with `cudashim run` instead");
  } catch (const std::system_error& error) {
    throw std::runtime_error(std::string(error.what()) + ". Install it with apt, conda or pip");
  }
  if (shim_needed_by(copy.path()) != wanted_shim)
    throw std::runtime_error("patchelf made no change, although it reported success; try a newer patchelf");
  return copy;
}

class Patcher {
 public:
  explicit Patcher(const Path& binary)
      : turn_(take_turn(binary.parent_path())),
        binary_(binary),
        backup_(binary.string() + ".before-cudashim"),
        program_(binary) {
    if (!program_.file)
      throw std::system_error(errno, std::generic_category(), "cannot read " + binary.string());
    attributes_ = Attributes::of(program_.file, binary_);
    OutputFile::discard_leftover(binary_);
    OutputFile::discard_leftover(backup_);
  }

  void bind_to(const std::string& shim) const {
    const auto present = shim_needed_by(program_.path());
    if (present == shim) return;
    if (!present && is_present(backup_) && !fs::is_regular_file(fs::symlink_status(backup_))) {
      throw std::runtime_error("cannot keep the original, because " + backup_.string() +
                               " is a link or is not a regular file. Remove it, and try again");
    }
    const Fd patched = present ? run_patchelf({"--replace-needed", *present, shim}, program_, shim)
                               : run_patchelf({"--add-needed", shim}, program_, shim);
    OutputFile output(binary_, attributes_, InputFile(patched.path()).bytes());
    output.prepare();
    report_hard_links(binary_);
    const SignalsHeld held;
    if (!present) keep_original();
    try {
      output.commit();
    } catch (const std::exception&) {
      if (!present) unlink(backup_.c_str());
      throw;
    }
  }

  // Says what it has done.
  std::string undo() const {
    const auto present = shim_needed_by(program_.path());
    const OpenProgram backup(backup_);
    if (!present) {
      // An earlier command was killed after it had made the backup.
      if (backup.file && InputFile(backup.path()).bytes() == InputFile(program_.path()).bytes())
        fs::remove(backup_);
      return "was not patched";
    }
    report_hard_links(binary_);
    if (is_original(backup)) {
      restore(backup);
      return "restored";
    }
    shorten_file(binary_,
                 InputFile(run_patchelf({"--remove-needed", *present}, program_, {}).path()).bytes());
    if (!is_present(backup_)) return "no longer loads cudashim";
    return "no longer loads cudashim; " + backup_.string() +
           " was left alone, since it is not this build's original";
  }

 private:
  // The original file itself becomes the backup, so undoing brings back its times and its hard links too. But
  // a privileged program is copied without its privileges, since nobody would update the backup.
  void keep_original() const {
    const Attributes plain = attributes_.without_privileges();
    unlink(backup_.c_str());
    const bool is_linked = plain == attributes_ && linkat(AT_FDCWD, program_.path().c_str(), AT_FDCWD,
                                                          backup_.c_str(), AT_SYMLINK_FOLLOW) == 0;
    if (!is_linked) OutputFile(backup_, plain, InputFile(program_.path()).bytes()).commit();
  }

  bool is_original(const OpenProgram& backup) const {
    const uid_t owner = backup.status.st_uid;
    const bool is_trusted =
        backup.file && (owner == program_.status.st_uid || owner == geteuid() || owner == 0);
    return is_trusted && ElfFile(backup.path()).defect() != Defect::truncated &&
           fingerprint_of(backup.path()) == fingerprint_of(program_.path());
  }

  // The program keeps the attributes that it has now. A file with other names must not be given new ones.
  void restore(const OpenProgram& backup) const {
    const SignalsHeld held;
    const Attributes present = Attributes::of(backup.file, backup_);
    if (present == attributes_ ||
        (backup.status.st_nlink == 1 && present == attributes_.without_privileges())) {
      attributes_.give_to(backup.file, binary_);
      fs::rename(backup_, binary_);
    } else {
      shorten_file(binary_, InputFile(backup.path()).bytes());
      fs::remove(backup_);
    }
  }

  Fd turn_;
  Path binary_;
  Path backup_;
  OpenProgram program_;
  Attributes attributes_;
};

// For example, venv/bin/python leads to an interpreter that other environments share.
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
    throw std::runtime_error(cannot + "it is " + std::string(describe(elf.defect())) +
                             ". Give a compiled program, or start this one with `cudashim run`");
  if (elf.links().needed.count == 0) throw std::runtime_error(cannot + "it is not dynamically linked");

  const Path shim = context.installation.preload();
  if (const auto problem = undo ? std::nullopt : context.installation.why_unusable(shim))
    throw std::runtime_error(cannot + *problem);
  if (!undo && leads_out_of_its_prefix(named, binary)) {
    throw std::runtime_error(cannot + "it is a link to " + binary.string() +
                             ", which other environments may share. To patch that file anyway, give its own "
                             "path. Or use `cudashim run`");
  }
  const Patcher patcher(binary);
  if (!undo) patcher.bind_to(shim);
  const std::string done = undo ? patcher.undo() : "now loads " + shim.string();
  std::cout << printable(named.native()) << ": " << printable(done) << '\n';
  return kFine;
}

}  // namespace cudashim::cli
