// The two algorithms that the OCI image specification registers. Declared in container_image.h.
//
// OpenSSL's newer interface would bring all its algorithms into a static build, which is several megabytes.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <array>

#include "tools/cudashim/deployed/container_image.h"
#include "tools/cudashim/support/output_file.h"

namespace cudashim::cli {
namespace {

template <class State, std::size_t Length>
std::string hash_of(const Path& path, auto start, auto add, auto finish) {
  const InputFile file(path);
  State state;
  start(&state);
  for (std::size_t at = 0; at < file.bytes().size(); at += kPieceSize) {
    const std::string_view piece = file.bytes().substr(at, kPieceSize);
    add(&state, piece.data(), piece.size());
    file.note_read(piece.size());
  }
  std::array<unsigned char, Length> hash{};
  finish(hash.data(), &state);
  return fmt::format("{:02x}", fmt::join(hash, ""));
}

}  // namespace

bool has_digest(const Path& file, std::string_view digest) {
  const std::string_view expected = digest.substr(digest.find(':') + 1);
  if (digest.starts_with("sha256:"))
    return expected ==
           hash_of<SHA256_CTX, SHA256_DIGEST_LENGTH>(file, SHA256_Init, SHA256_Update, SHA256_Final);
  if (digest.starts_with("sha512:"))
    return expected ==
           hash_of<SHA512_CTX, SHA512_DIGEST_LENGTH>(file, SHA512_Init, SHA512_Update, SHA512_Final);
  throw BadArchive(fmt::format(
      "it has the digest {}, but cudashim knows only sha256 and sha512. Save the image again with sha256",
      digest));
}

}  // namespace cudashim::cli
