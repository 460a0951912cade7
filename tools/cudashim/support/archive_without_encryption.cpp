// A static libarchive would bring in OpenSSL, a third of the tarball, for encrypted zip files alone. It uses
// these two tables of functions only once it has a passphrase, and cudashim gives it none. So the linker gets
// empty ones.

// NOLINTBEGIN(bugprone-reserved-identifier): libarchive's names
extern "C" void* const __archive_cryptor[16]{};
extern "C" void* const __archive_hmac[16]{};
// NOLINTEND(bugprone-reserved-identifier)
