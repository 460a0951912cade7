// How commands change the user's files without losing anything. They take turns. They write every new file
// before they put any in place, so a full disk stops them with nothing changed. And what they have added can
// be taken out again with no free space.
#pragma once

#include <list>
#include <string_view>

#include "tools/cudashim/support/output_file.h"
#include "tools/cudashim/support/temporary.h"

namespace cudashim::cli {

// Waits until no other command has a lock on this file, and locks it. False if its file system has no locks.
bool wait_for_turn(const Fd& file);
// The same for a file or directory that exists, so it needs no space. The turn ends with the descriptor.
[[nodiscard]] Fd take_turn(const Path& path);

// Directories that are removed again at the end, unless something has been put into them.
class NewDirectories {
 public:
  ~NewDirectories();

  // Makes the directory and its parents. False if it was there already.
  bool make(const Path& directory);

 private:
  std::list<Temporary> made_;
};

// Files that appear together. Throws std::runtime_error.
class FileChanges {
 public:
  // A file that exists keeps its attributes, and a new one gets `mode`.
  void add(const Path& path, std::string_view bytes, mode_t mode = 0644);
  // In the order in which they were added.
  void commit();

  NewDirectories directories;

 private:
  std::list<OutputFile> files_;
};

// Gives a file contents that are no longer than its present ones. This works on a full disk too.
void shorten_file(const Path& path, std::string_view bytes);

// Tells the user if the file that is about to be replaced has other names, since those keep the old contents.
void report_hard_links(const Path& path);

}  // namespace cudashim::cli
