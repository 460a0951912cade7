// libarchive can unpack gzip, but it does not verify the CRC and the length at the end of the data. It would
// accept a damaged download, and `compat install` would install a damaged driver. zlib verifies both.
#include "tools/cudashim/support/archive.h"

#define ZLIB_CONST
#include <zlib.h>

#include <memory>

namespace cudashim::cli {
namespace {

class Gunzip {
 public:
  explicit Gunzip(Stream source)
      : source_(std::move(source)), pending_(source_()), is_gzip_(pending_.starts_with("\x1f\x8b")) {
    constexpr int kGzipWithAnyWindow = 16 + MAX_WBITS;
    if (inflateInit2(&state_, kGzipWithAnyWindow) != Z_OK) throw std::bad_alloc();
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
  // False at the end. Several gzip files may follow one another, and padding may follow the last.
  bool unpack_some() {
    if (pending_.empty()) pending_ = source_();
    if (is_between_files_ && !pending_.starts_with('\x1f')) return false;
    state_.next_in = reinterpret_cast<const Bytef*>(pending_.data());
    state_.avail_in = static_cast<uInt>(pending_.size());
    const int status = inflate(&state_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      fail_as_damaged(state_.msg ? state_.msg : "truncated gzip input");
    pending_.remove_prefix(pending_.size() - state_.avail_in);
    is_between_files_ = status == Z_STREAM_END;
    if (is_between_files_) inflateReset(&state_);
    return true;
  }

  Stream source_;
  std::string_view pending_;
  bool is_gzip_;
  bool is_between_files_ = false;
  z_stream state_{};
  std::string buffer_ = std::string(kPieceSize, '\0');
};

}  // namespace

Stream gunzipped(Stream source) {
  return [gunzip = std::make_shared<Gunzip>(std::move(source))] { return gunzip->read(); };
}

}  // namespace cudashim::cli
