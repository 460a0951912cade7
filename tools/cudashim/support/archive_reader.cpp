// A chain of streams: the rpm wrapper, gzip (through zlib), the other compressions, and then tar, ar or cpio.
// A zip file goes straight to libarchive.
#include "tools/cudashim/support/archive_reader.h"

#include <archive.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <exception>
#include <utility>

#include "loader/support/text.h"

namespace cudashim::cli {
namespace {

constexpr std::size_t kPieceSize = std::size_t{256} << 10;

[[noreturn]] void refuse_archive(const char* why) {
  throw BadArchive(
      fmt::format("it is cut short or damaged, or is no package or archive ({})", why ? why : "no data"));
}

// Unpacks gzip, and passes anything else on as it is.
class Gunzip {
 public:
  explicit Gunzip(Stream source) : source_(std::move(source)) {
    constexpr int kGzipWithAnyWindow = 16 + MAX_WBITS;
    if (inflateInit2(&state_, kGzipWithAnyWindow) != Z_OK) throw std::bad_alloc();
    pending_ = source_();
    is_gzip_ = pending_.starts_with("\x1f\x8b");
  }
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip() { inflateEnd(&state_); }

  std::string_view read() {
    if (!is_gzip_) return pending_.empty() ? source_() : std::exchange(pending_, {});
    state_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
    state_.avail_out = kPieceSize;
    while (state_.avail_out > 0 && unpack_some()) {
    }
    return {buffer_.data(), kPieceSize - state_.avail_out};
  }

 private:
  // False at the end. Several gzip files may follow one another, and then padding.
  bool unpack_some() {
    if (pending_.empty()) pending_ = source_();
    if (is_between_files_ && !pending_.starts_with('\x1f')) return false;
    state_.next_in = reinterpret_cast<const Bytef*>(pending_.data());
    state_.avail_in = static_cast<uInt>(pending_.size());
    const int status = inflate(&state_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      refuse_archive(state_.msg ? state_.msg : "truncated gzip input");
    pending_.remove_prefix(pending_.size() - state_.avail_in);
    is_between_files_ = status == Z_STREAM_END;
    if (is_between_files_) inflateReset(&state_);
    return true;
  }

  Stream source_;
  z_stream state_{};
  std::string_view pending_;
  std::string buffer_ = std::string(kPieceSize, '\0');
  bool is_gzip_ = false;
  bool is_between_files_ = false;
};

}  // namespace

// One of libarchive's readers. Each format that is given to one is linked in, with the libraries that it
// needs.
class ArchiveReader::Layer {
 public:
  using Formats = std::initializer_list<int (*)(archive*)>;

  Layer(Formats formats, const Fd& file) : Layer(formats) {
    check(archive_read_open_fd(handle_.get(), file.get(), kPieceSize));
  }

  Layer(Formats formats, Stream source) : Layer(formats) {
    source_ = std::move(source);
    check(archive_read_open(handle_.get(), this, nullptr, pull, nullptr));
  }

  // What is left of `source` when these filters are taken off.
  static Stream without(Formats filters, Stream source) {
    const auto layer = std::make_shared<Layer>(filters, std::move(source));
    layer->next();
    return [layer] { return layer->read(); };
  }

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

  bool lacks_end_mark() const {
    return (archive_format(handle_.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR &&
           archive_filter_bytes(handle_.get(), 0) == archive_read_header_position(handle_.get());
  }

 private:
  explicit Layer(Formats formats) {
    for (const auto support : formats) support(handle_.get());
  }

  // No exception may pass through libarchive.
  static la_ssize_t pull(archive* /*handle*/, void* layer, const void** start) {
    Layer& self = *static_cast<Layer*>(layer);
    try {
      const std::string_view piece = self.source_();
      *start = piece.data();
      return static_cast<la_ssize_t>(piece.size());
    } catch (const std::exception&) {
      self.failure_of_source_ = std::current_exception();
      return -1;
    }
  }

  // A warning is about such things as a name's encoding.
  void check(int status) const {
    if (failure_of_source_) std::rethrow_exception(failure_of_source_);
    if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY) refuse_archive(archive_error_string(handle_.get()));
  }

  Stream source_;
  std::exception_ptr failure_of_source_;
  std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
  std::string buffer_ = std::string(kPieceSize, '\0');
};

ArchiveReader::ArchiveReader(const Fd& file) {
  // A zip file is read from its directory, at the end, and libarchive checks each member.
  std::string buffer(kPieceSize, '\0');
  if (pread(file.get(), buffer.data(), 2, 0) == 2 && buffer.starts_with("PK")) {
    members_ = std::make_shared<Layer>(Layer::Formats{archive_read_support_format_zip_seekable}, file);
    return;
  }
  open([descriptor = file.get(), buffer]() mutable {
    const ssize_t size = TEMP_FAILURE_RETRY(::read(descriptor, buffer.data(), buffer.size()));
    if (size < 0) throw BadArchive(strerror(errno));
    return std::string_view(buffer.data(), static_cast<std::size_t>(size));
  });
}

ArchiveReader::ArchiveReader(Stream packed) { open(std::move(packed)); }

void ArchiveReader::open(Stream packed) {
  const auto gunzip = std::make_shared<Gunzip>(
      Layer::without({archive_read_support_format_raw, archive_read_support_filter_rpm}, std::move(packed)));
  unpacked_ = Layer::without(
      {archive_read_support_format_raw, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
       archive_read_support_filter_lzma, archive_read_support_filter_zstd},
      [gunzip] { return gunzip->read(); });
  members_ =
      std::make_shared<Layer>(Layer::Formats{archive_read_support_format_tar, archive_read_support_format_ar,
                                             archive_read_support_format_cpio},
                              unpacked_);
}

archive_entry* ArchiveReader::next() { return members_->next(); }

bool ArchiveReader::lacks_end_mark() const { return members_->lacks_end_mark(); }

std::string_view ArchiveReader::read() { return members_->read(); }

}  // namespace cudashim::cli
