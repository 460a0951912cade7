// `cudashim patch` makes the shim a program's first dependency, which works like a preload: it answers to
// the driver's SONAME, and its dlopen comes before libc's.
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <iostream>

#include "loader/support/child.h"
#include "loader/support/elf_file.h"
#include "tools/cudashim/commands.h"
#include "tools/cudashim/output_file.h"
#include "tools/cudashim/terminal.h"

namespace cudashim::cli {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> shim_needed_by(const Path& binary) {
  for (const std::string& name : ElfFile(binary).links().needed) {
    if (Path(name).filename() == "libcudashim.so") return name;
  }
  return std::nullopt;
}

void run_patchelf(std::vector<std::string> arguments, const Path& file) {
  arguments.insert(arguments.begin(), "patchelf");
  arguments.push_back(file);
  pid_t child = 0;
  int status = 0;
  if (const int error =
          posix_spawnp(&child, "patchelf", nullptr, nullptr, pointers_to(arguments).data(), environ)) {
    throw std::runtime_error(std::string("cannot run patchelf: ") + strerror(error) +
                             ". Debian, conda-forge and pip all have it");
  }
  if (waitpid(child, &status, 0) < 0 || status != 0)
    throw std::runtime_error("patchelf failed; the program is as it was");
}

// Changes a copy, and puts it in the original's place only if it came out as `wanted`.
void rewrite(const Path& binary, const std::vector<std::string>& arguments,
             const std::optional<std::string>& wanted, const Path& backup = {}) {
  const fs::perms permissions = fs::status(binary).permissions();
  OutputFile copy(binary, fs::perms::owner_all);
  copy.write_at(0, MappedFile(binary).bytes());
  run_patchelf(arguments, copy.draft());
  if (shim_needed_by(copy.draft()) != wanted)
    throw std::runtime_error("patchelf made no change; the program is as it was");

  struct stat status{};
  const bool keeps_owner =
      stat(binary.c_str(), &status) == 0 && chown(copy.draft().c_str(), status.st_uid, status.st_gid) == 0;
  fs::permissions(copy.draft(), keeps_owner ? permissions : permissions & fs::perms::all);
  if (!backup.empty()) {
    OutputFile original(backup, permissions & fs::perms::all);
    original.write_at(0, MappedFile(binary).bytes());
    original.commit();
  }
  copy.commit();
}

}  // namespace

int patch(const Context& context, const Path& named, bool undo) {
  const Path binary = real_path(named);
  const Path backup = binary.string() + ".before-cudashim";
  const ElfFile elf(binary);
  if (elf.defect() == Defect::missing) throw WrongUse("cannot read " + named.string() + ": no such file");
  if (elf.defect() != Defect::none && elf.defect() != Defect::not_library) {
    throw std::runtime_error("cannot patch " + named.string() + ": it is " +
                             std::string(describe(elf.defect())));
  }
  if (elf.links().needed.empty())
    throw std::runtime_error("cannot patch " + named.string() + ": it is not dynamically linked");

  const auto present = shim_needed_by(binary);
  const std::string shim = context.installation.preload();
  std::string done = "bound to " + shim;
  if (undo && present && is_present(backup)) {
    fs::permissions(backup, fs::status(binary).permissions());
    fs::rename(backup, binary);
    done = "restored";
  } else if (undo) {
    if (present) rewrite(binary, {"--remove-needed", *present}, std::nullopt);
    done = present ? "unbound" : "was not patched";
  } else if (!present) {
    rewrite(binary, {"--add-needed", shim}, shim, backup);
  } else if (present != shim) {
    rewrite(binary, {"--replace-needed", *present, shim}, shim);
  }
  std::cout << printable(named.native()) << ": " << printable(done) << '\n';
  return kFine;
}

}  // namespace cudashim::cli
