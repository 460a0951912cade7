// Walks the members of an archive with libarchive, and counts them and their bytes against the limits.
//
// libarchive stops reading at a tar archive's end mark, and so never reaches the checksum of xz or zstd
// behind it. Therefore one reader undoes the compression, another reads the members, and the first is read to
// its end.
#include "tools/cudashim/support/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <cstring>
#include <memory>

#include "loader/support/text.h"
#include "tools/cudashim/support/output_file.h"

#ifdef CUDASHIM_STATIC_LIBARCHIVE
// A static libarchive would bring in OpenSSL, a third of our tarball, only for encrypted zip files. It uses
// these tables of functions only when it has a passphrase, and it gets none from us. So empty tables are
// enough. NOLINTBEGIN(bugprone-reserved-identifier): libarchive's names
extern "C" void* const __archive_cryptor[16]{};
extern "C" void* const __archive_hmac[16]{};
// NOLINTEND(bugprone-reserved-identifier)
#endif

namespace cudashim::cli {
namespace {

constexpr const char* kUnpackIt = "If you trust the file, unpack it yourself, and give the directory";

// One of libarchive's readers. It gets only the formats that it needs, since each brings libraries with it.
class Reader {
 public:
  using Formats = std::initializer_list<int (*)(archive*)>;

  Reader(Formats formats, const Fd& file) {
    for (const auto support : formats) support(handle_.get());
    check(archive_read_open_fd(handle_.get(), file.get(), kPieceSize));
  }

  Reader(Formats formats, Stream source) : source_(std::move(source)) {
    for (const auto support : formats) support(handle_.get());
    check(archive_read_open(handle_.get(), this, nullptr, pull, nullptr));
  }

  // Null at the end.
  archive_entry* next() const {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(handle_.get(), &entry);
    check(status);
    return status == ARCHIVE_EOF ? nullptr : entry;
  }

  std::string_view read() {
    const la_ssize_t size = archive_read_data(handle_.get(), buffer_.data(), buffer_.size());
    if (size < 0) check(ARCHIVE_FATAL);
    return {buffer_.data(), static_cast<std::size_t>(size)};
  }

  int format() const { return archive_format(handle_.get()) & ARCHIVE_FORMAT_BASE_MASK; }

  bool lacks_end_mark() const {
    return format() == ARCHIVE_FORMAT_TAR &&
           archive_filter_bytes(handle_.get(), 0) == archive_read_header_position(handle_.get());
  }

 private:
  // libarchive is C, so an exception must not pass through it.
  static la_ssize_t pull(archive* /*handle*/, void* reader, const void** start) {
    Reader& self = *static_cast<Reader*>(reader);
    try {
      const std::string_view piece = self.source_();
      *start = piece.data();
      return static_cast<la_ssize_t>(piece.size());
    } catch (const std::exception&) {
      self.failure_of_source_ = std::current_exception();
      return -1;
    }
  }

  // Warnings are ignored. They are about such things as the encoding of a name.
  void check(int status) const {
    if (failure_of_source_) std::rethrow_exception(failure_of_source_);
    if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY)
      fail_as_damaged(archive_error_string(handle_.get()));
  }

  Stream source_;
  std::exception_ptr failure_of_source_;
  std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
  std::string buffer_ = std::string(kPieceSize, '\0');
};

// The data of a reader for the "raw" format, which has a single member.
template <class Source>
Stream unwrapped(Reader::Formats formats, const Source& source) {
  const auto reader = std::make_shared<Reader>(formats, source);
  reader->next();
  return [reader] { return reader->read(); };
}

// A .conda is a zip file, and a .deb an ar archive. In a tar archive, such a member is an ordinary file.
bool is_inner_archive(int format, std::string_view name) {
  if (contains(name, "/")) return false;
  if (format == ARCHIVE_FORMAT_AR) return name.starts_with("data.tar");
  return format == ARCHIVE_FORMAT_ZIP && (name.starts_with("pkg-") || name.starts_with("info-")) &&
         name.ends_with(".tar.zst");
}

ArchiveMember describe_member(archive_entry* entry) {
  const char* name = archive_entry_pathname(entry);
  if (!name) name = archive_entry_pathname_utf8(entry);
  ArchiveMember member{name ? name : "?", ArchiveMember::Type::other, {}, {}};
  if (const char* target = archive_entry_symlink(entry)) {
    member.type = ArchiveMember::Type::symbolic_link;
    member.target = target;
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

struct ArchiveWalk {
  void visit_members(Reader& reader, bool is_outermost) {
    while (archive_entry* entry = reader.next()) {
      ArchiveMember member = describe_member(entry);
      limits.take(0, ++members);
      if (is_outermost && member.type == ArchiveMember::Type::file &&
          is_inner_archive(reader.format(), member.name)) {
        visit_compressed([&] { return reader.read(); }, false, false);
        continue;
      }
      // The size in the header counts first, so that a refusal is quick. It may be too small, though.
      auto declared = static_cast<std::uint64_t>(std::max<la_int64_t>(archive_entry_size(entry), 0));
      limits.take(declared);
      member.read = [&] {
        const std::string_view piece = reader.read();
        const std::uint64_t expected = std::min<std::uint64_t>(declared, piece.size());
        declared -= expected;
        limits.take(piece.size() - expected);
        return piece;
      };
      visit(member);
    }
  }

  void visit_compressed(const Stream& compressed, bool is_outermost, bool needs_end_mark) {
    const Stream plain = unwrapped(
        {archive_read_support_format_raw, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
         archive_read_support_filter_lzma, archive_read_support_filter_zstd},
        gunzipped(compressed));
    Reader reader(
        {archive_read_support_format_tar, archive_read_support_format_ar, archive_read_support_format_cpio},
        plain);
    visit_members(reader, is_outermost);
    for (std::string_view rest; !(rest = plain()).empty();) limits.take(rest.size());
    if (needs_end_mark && reader.lacks_end_mark())
      throw BadArchive("it is cut short: the tar archive has no end mark. Download or make it again");
  }

  ArchiveLimits& limits;
  const std::function<void(const ArchiveMember&)>& visit;
  std::size_t members = 0;
};

}  // namespace

void fail_as_damaged(const char* detail) {
  throw BadArchive(
      fmt::format("it is cut short or damaged, or it is not a package or an archive ({}). Check that it is "
                  "the right file, and download it again",
                  detail ? detail : "no data"));
}

void ArchiveLimits::take(std::uint64_t bytes, std::size_t member_count) {
  if (member_count > members)
    throw BadArchive(
        fmt::format("it has more than {} files, which is cudashim's limit. {}", members, kUnpackIt));
  if (bytes > (gibibytes << 30) - used_bytes)
    throw BadArchive(
        fmt::format("it unpacks to more than {} GiB, which is cudashim's limit. {}", gibibytes, kUnpackIt));
  used_bytes += bytes;
}

void ArchiveMember::save_as(const Path& path, std::string_view start) const {
  const Fd file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644));
  if (!file) fail_to_write(path);
  for (std::string_view piece = start; !piece.empty(); piece = read()) {
    if (!write_all(file.get(), piece)) fail_to_write(path);
  }
}

void for_each_member(const Path& archive, ArchiveLimits& limits,
                     const std::function<void(const ArchiveMember&)>& visit, bool needs_end_mark) {
  const Fd file = open_regular(archive.c_str());
  if (!file) throw BadArchive(errno == EINVAL ? "it is not a regular file" : strerror(errno));
  ArchiveWalk walk{limits, visit};
  if (start_of_file(archive).starts_with("PK\x03\x04")) {
    // A zip file is read from its directory, at the end, and libarchive verifies each member.
    Reader zip({archive_read_support_format_zip_seekable}, file);
    walk.visit_members(zip, true);
  } else {
    walk.visit_compressed(unwrapped({archive_read_support_format_raw, archive_read_support_filter_rpm}, file),
                          true, needs_end_mark);
  }
}

}  // namespace cudashim::cli
