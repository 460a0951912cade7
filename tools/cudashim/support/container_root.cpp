// Resolves a path one component at a time, so that `..` and absolute links stay inside the root. The image's
// glibc version is read from the symbol versions in its libc; nothing in it is run.
#include "tools/cudashim/support/container_root.h"

#include <algorithm>
#include <deque>
#include <stdexcept>

#include "loader/support/elf_file.h"
#include "loader/support/text.h"
#include "tables/directories.h"

namespace cudashim::cli {
namespace {

// The newest symbol version that a file defines or needs: 17 for GLIBC_2.17.
int newest_glibc_in(const ElfFile& elf) {
  const auto section = elf.section(".dynstr");
  const std::string strings =
      section ? elf.read(section->offset, std::min<std::size_t>(section->size, 1 << 24)) : "";
  int newest = 0;
  for (const std::string_view text : split(strings, {"\0", 1})) {
    if (text.starts_with("GLIBC_2."))
      newest = std::max(newest, static_cast<int>(strtol(&text[8], nullptr, 10)));
  }
  return newest;
}

}  // namespace

Path ContainerRoot::resolve(const Path& inside) const {
  Path here = root_;
  std::deque<Path> rest(inside.begin(), inside.end());
  for (int links = 0; !rest.empty();) {
    const Path step = rest.front();
    rest.pop_front();
    if (step == "/") {
      here = root_;
    } else if (step == "..") {
      if (here != root_) here = here.parent_path();
    } else if (std::error_code ignored; std::filesystem::is_symlink(here / step, ignored)) {
      if (++links > 40)
        throw std::runtime_error(inside.string() + " in " + root_.string() + " is a loop of symbolic links");
      const Path target = std::filesystem::read_symlink(here / step);
      rest.insert(rest.begin(), target.begin(), target.end());
    } else if (step != "." && !step.empty()) {
      here /= step;
    }
  }
  return here;
}

std::optional<std::string> ContainerRoot::why_unable_to_load(const std::vector<Path>& files) const {
  const auto library = [&](const char* name) -> std::optional<Path> {
    for (const char* directory : kLoaderDefaultDirectories) {
      if (Path file = resolve(Path(directory) / name); ElfFile(file).defect() == Defect::none) return file;
    }
    return std::nullopt;
  };
  const auto libc = library("libc.so.6");
  const int has = libc ? newest_glibc_in(ElfFile(*libc)) : 0;
  if (has == 0)
    return "it has no glibc for " CUDASHIM_MACHINE
           ", which NVIDIA's driver needs too. Use a base image with glibc, such as Debian or Ubuntu";
  for (const Path& file : files) {
    const ElfFile elf(file);
    const std::string advice = ". Use cudashim's tarball or wheel, which needs only glibc 2.17";
    if (const int needs = newest_glibc_in(elf); needs > has) {
      return fmt::format("its glibc is 2.{}, and this build needs 2.{}{}", has, needs, advice);
    }
    for (const char* name : elf.links().needed) {
      if (!library(name)) return fmt::format("it lacks {}, which this build needs{}", name, advice);
    }
  }
  return std::nullopt;
}

}  // namespace cudashim::cli
