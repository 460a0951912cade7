// What a file holds that bears on whether it runs. Reading it runs none of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "loader/image/image.h"
#include "loader/support/files.h"
#include "tables/driver_api.h"

namespace cudashim::cli {

enum class Processor : std::uint8_t { x86_64, aarch64, other };
std::string_view name_of(Processor processor);

struct Contents {
  enum class Kind : std::uint8_t { other, ptx, cubin, tile_ir, fatbin, binary, driver };

  Path name;
  Kind kind = Kind::other;
  // They point into the file's bytes.
  std::vector<Image> modules;

  // The CUDA runtime that it is, holds or links; 0 for none.
  int runtime_major = 0;
  // The newest of the driver's functions that it must bind.
  const DriverFunction* newest_import = nullptr;
  std::string stubs_on_run_path;
  // The name under which it is, or links, a copy of the driver that the shim cannot stand in for.
  std::string renamed_driver;
  std::optional<DriverVersion> driver_version;
  // NVRTC and NVVM make PTX of their own version while a program runs.
  std::optional<CudaVersion> generates_ptx;
  // nvJitLink refuses the code of a compiler that is newer than itself.
  std::optional<CudaVersion> links_code_up_to;
  // It opens the driver by name, and has no GPU code in a form that we know. Such a file may pack or make its
  // own.
  bool only_opens_driver = false;
  // Of a binary.
  std::optional<Processor> processor;
  std::string damage;

  // These four hold for a binary that does not concern CUDA as well.
  bool is_program = false;
  // Python can import it.
  bool is_extension = false;
  std::string soname;
  std::vector<std::string> needed;
  // A driver function's name that it defines for itself, although it is no driver. cuew does that.
  std::string clashing_symbol;
  // What it holds that is not judged, such as "LTO code".
  std::string unsupported_code;
  const MappedFile* file = nullptr;

  bool concerns_cuda() const { return kind != Kind::other; }
};

Contents read_contents(const Path& path, const MappedFile& file);

std::string_view name_of(Contents::Kind kind);

}  // namespace cudashim::cli
