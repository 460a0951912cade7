// libarchive's reader, with every checksum of the compression verified.
//
// libarchive ignores gzip's checksum, and stops at a tar archive's end mark, before that of xz or zstd. So
// the compression is undone in layers of its own, which can be read to their end.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "tools/cudashim/support/archive.h"

struct archive_entry;

namespace cudashim::cli {

// Gives the next piece of a stream, which lasts until the next call, and at the end nothing.
using Stream = std::function<std::string_view()>;

// Everything here throws BadArchive.
class ArchiveReader {
 public:
  explicit ArchiveReader(const Fd& file);
  explicit ArchiveReader(Stream packed);

  // Null at the end.
  archive_entry* next();
  // The next piece of the present member.
  std::string_view read();
  // The next piece of what follows the last member. The checksums come at its end.
  std::string_view read_rest() { return unpacked_ ? unpacked_() : std::string_view(); }
  // Of a tar archive, after its last member.
  bool lacks_end_mark() const;

 private:
  class Layer;

  void open(Stream packed);

  Stream unpacked_;
  std::shared_ptr<Layer> members_;
};

}  // namespace cudashim::cli
