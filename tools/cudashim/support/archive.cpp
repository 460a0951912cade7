#include "tools/cudashim/support/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "loader/support/text.h"

namespace cudashim::cli {
namespace {

constexpr std::size_t kPieceSize = std::size_t{256} << 10;

class Reader {
 public:
  // Each format that is named here is linked in, with the libraries that it needs.
  Reader() {
    for (const auto support :
         {archive_read_support_format_zip_seekable, archive_read_support_format_tar,
          archive_read_support_format_ar, archive_read_support_format_cpio, archive_read_support_filter_rpm,
          archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
          archive_read_support_filter_lzma, archive_read_support_filter_zstd})
      support(handle_.get());
  }

  void open(const Fd& file) const { check(archive_read_open_fd(handle_.get(), file.get(), kPieceSize)); }

  // On the member that `outer` is at.
  void open(Reader& outer) const {
    const auto read = [](archive* inner, void* source, const void** piece) -> la_ssize_t {
      Reader& from = *static_cast<Reader*>(source);
      const la_ssize_t size = from.fill();
      if (size < 0) archive_copy_error(inner, from.handle_.get());
      *piece = from.buffer_.data();
      return size;
    };
    check(archive_read_open(handle_.get(), &outer, nullptr, read, nullptr));
  }

  // Null at the end.
  archive_entry* next() const {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(handle_.get(), &entry);
    check(status);
    return status == ARCHIVE_EOF ? nullptr : entry;
  }

  std::string_view read() {
    const la_ssize_t size = fill();
    if (size < 0) check(ARCHIVE_FATAL);
    return {buffer_.data(), static_cast<std::size_t>(size)};
  }

 private:
  la_ssize_t fill() { return archive_read_data(handle_.get(), buffer_.data(), buffer_.size()); }

  // A warning is about such things as a name's encoding.
  void check(int status) const {
    if (status >= ARCHIVE_WARN && status != ARCHIVE_RETRY) return;
    const char* why = archive_error_string(handle_.get());
    throw BadArchive(fmt::format("it is cut short, or is no package or archive ({})", why ? why : "no data"));
  }

  std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
  std::string buffer_ = std::string(kPieceSize, '\0');
};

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
    member.type = ArchiveMember::Type::link;
    member.target = Path(member.name).parent_path() / target;
  } else if (const char* first = archive_entry_hardlink(entry); first && archive_entry_size(entry) == 0) {
    member.type = ArchiveMember::Type::link;
    member.target = first;
  } else if (archive_entry_filetype(entry) == AE_IFREG) {
    member.type = ArchiveMember::Type::file;
  }
  return member;
}

class Tour {
 public:
  Tour(ArchiveLimits limits, const std::function<void(const ArchiveMember&)>& visit)
      : limits_(limits), visit_(visit) {}

  void go_through(Reader& reader, bool is_outermost) {
    while (archive_entry* entry = reader.next()) {
      ArchiveMember member = describe_member(entry);
      if (++members_ > limits_.members)
        throw BadArchive(fmt::format("it has more than {} files, which is the limit", limits_.members));
      if (is_outermost && member.type == ArchiveMember::Type::file && is_payload(member.name)) {
        Reader inner;
        inner.open(reader);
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
  }

 private:
  void count(std::uint64_t size) {
    if (size > (limits_.gibibytes << 30) - bytes_)
      throw BadArchive(fmt::format("it unpacks to more than {} GiB, which is the limit", limits_.gibibytes));
    bytes_ += size;
  }

  ArchiveLimits limits_;
  const std::function<void(const ArchiveMember&)>& visit_;
  std::uint64_t bytes_ = 0;
  std::size_t members_ = 0;
};

}  // namespace

void for_each_member(const Path& archive, ArchiveLimits limits,
                     const std::function<void(const ArchiveMember&)>& visit) {
  const Fd file = open_regular(archive.c_str());
  if (!file) throw BadArchive(errno == EINVAL ? "it is not a regular file" : strerror(errno));
  Reader reader;
  reader.open(file);
  Tour(limits, visit).go_through(reader, true);
}

}  // namespace cudashim::cli
