// Walks an archive's members, descends into the tar archives inside a .conda or a .deb, and counts members
// and unpacked bytes against the limits. archive_reader.h does the decoding.
#include "tools/cudashim/support/archive.h"

#include <archive_entry.h>

#include <cerrno>
#include <cstring>

#include "loader/support/text.h"
#include "tools/cudashim/support/archive_reader.h"

namespace cudashim::cli {
namespace {

bool is_payload(std::string_view name) {
  const bool is_condas =
      (name.starts_with("pkg-") || name.starts_with("info-")) && name.ends_with(".tar.zst");
  return !contains(name, "/") && (is_condas || name.starts_with("data.tar"));
}

ArchiveMember describe_member(archive_entry* entry) {
  const char* name = archive_entry_pathname(entry);
  if (!name) name = archive_entry_pathname_utf8(entry);
  ArchiveMember member{name ? name : "?", ArchiveMember::Type::other, {}, {}};
  if (const char* target = archive_entry_symlink(entry)) {
    member.type = ArchiveMember::Type::symbolic_link;
    member.target = Path(member.name).parent_path() / target;
  } else if (const char* first = archive_entry_hardlink(entry); first && archive_entry_size(entry) == 0) {
    member.type = ArchiveMember::Type::hard_link;
    member.target = first;
  } else if (archive_entry_filetype(entry) == AE_IFREG) {
    member.type = ArchiveMember::Type::file;
  } else if (archive_entry_filetype(entry) == AE_IFDIR) {
    member.type = ArchiveMember::Type::directory;
  }
  return member;
}

class ArchiveWalk {
 public:
  ArchiveWalk(ArchiveLimits limits, const std::function<void(const ArchiveMember&)>& visit)
      : limits_(limits), visit_(visit) {}

  void go_through(ArchiveReader& reader, bool is_outermost) {
    while (archive_entry* entry = reader.next()) {
      ArchiveMember member = describe_member(entry);
      limits_.check(0, ++members_);
      if (is_outermost && member.type == ArchiveMember::Type::file && is_payload(member.name)) {
        ArchiveReader inner([&] { return reader.read(); });
        go_through(inner, false);
        continue;
      }
      // By its header first, so that the refusal is quick; a header may lie, though.
      auto declared = static_cast<std::uint64_t>(std::max<la_int64_t>(archive_entry_size(entry), 0));
      count(declared);
      member.read = [&] {
        const std::string_view piece = reader.read();
        const std::uint64_t expected = std::min<std::uint64_t>(declared, piece.size());
        declared -= expected;
        count(piece.size() - expected);
        return piece;
      };
      visit_(member);
    }
    for (std::string_view rest; !(rest = reader.read_rest()).empty();) count(rest.size());
  }

  std::uint64_t used_bytes() const { return limits_.used_bytes; }

 private:
  void count(std::uint64_t size) {
    limits_.check(size, 0);
    limits_.used_bytes += size;
  }

  ArchiveLimits limits_;
  const std::function<void(const ArchiveMember&)>& visit_;
  std::size_t members_ = 0;
};

}  // namespace

void ArchiveLimits::check(std::uint64_t bytes, std::size_t count) const {
  if (count > members)
    throw BadArchive(fmt::format("it has more than {} files, which is the limit", members));
  if (bytes > (gibibytes << 30) - used_bytes)
    throw BadArchive(fmt::format("it unpacks to more than {} GiB, which is the limit", gibibytes));
}

std::uint64_t for_each_member(const Path& archive, ArchiveLimits limits,
                              const std::function<void(const ArchiveMember&)>& visit, bool needs_end_mark) {
  const Fd file = open_regular(archive.c_str());
  if (!file) throw BadArchive(errno == EINVAL ? "it is not a regular file" : strerror(errno));
  ArchiveReader reader(file);
  ArchiveWalk walk(limits, visit);
  walk.go_through(reader, true);
  if (needs_end_mark && reader.lacks_end_mark()) throw BadArchive("it is cut short: it has no end mark");
  return walk.used_bytes();
}

}  // namespace cudashim::cli
