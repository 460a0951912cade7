// Parses and prints the version types. Parsing is strict: anything before or after the version makes it fail.
#include "tables/versions.h"

#include <fmt/format.h>

#include <charconv>
#include <span>

namespace cudashim {
namespace {

// Reads numbers with dots between them. Returns how many, or 0 if there is anything else.
std::size_t read_dotted(std::string_view text, std::span<int> parts) {
  const char* next = text.data();
  const char* const end = next + text.size();
  for (std::size_t count = 0; count < parts.size(); ++count) {
    std::uint16_t value = 0;
    const auto [stop, error] = std::from_chars(next, end, value);
    if (error != std::errc{}) return 0;
    parts[count] = value;
    if (stop == end) return count + 1;
    if (*stop != '.') return 0;
    next = stop + 1;
  }
  return 0;
}

template <class Version>
std::optional<Version> parse_major_minor(std::string_view text) {
  std::array<int, 2> parts{};
  if (read_dotted(text, parts) != 2) return std::nullopt;
  return Version{parts[0], parts[1]};
}

std::string dotted(int major, int minor) { return fmt::format("{}.{}", major, minor); }

}  // namespace

std::optional<DriverVersion> DriverVersion::parse(std::string_view text) {
  DriverVersion version;
  // Three digits tell a driver's branch from a soname such as libcuda.so.1.1.
  if (read_dotted(text, version.parts_) < 2 || version.branch() < 100) return std::nullopt;
  version.text_ = text;
  return version;
}

std::optional<CudaVersion> CudaVersion::parse(std::string_view text) {
  return parse_major_minor<CudaVersion>(text);
}

std::string CudaVersion::str() const { return dotted(major, minor); }

std::optional<PtxIsa> PtxIsa::parse(std::string_view text) { return parse_major_minor<PtxIsa>(text); }

std::string PtxIsa::str() const { return dotted(major, minor); }

std::optional<Arch> Arch::parse(std::string_view text) {
  if (!text.starts_with("sm_") && !text.starts_with("compute_")) return std::nullopt;
  text.remove_prefix(text.find('_') + 1);
  Arch arch;
  if (text.ends_with('a')) arch.scope = Scope::exact;
  if (text.ends_with('f')) arch.scope = Scope::family;
  if (arch.scope != Scope::portable) text.remove_suffix(1);
  if (read_dotted(text, {&arch.number, 1}) != 1) return std::nullopt;
  return arch;
}

std::string Arch::str() const {
  std::string text = fmt::format("sm_{}", number);
  if (scope != Scope::portable) text += scope == Scope::exact ? 'a' : 'f';
  return text;
}

}  // namespace cudashim
