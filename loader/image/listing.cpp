// Which GPUs some images have code for, from their headers.
#include "loader/image/image.h"

#include "loader/image/cubin.h"
#include "loader/ptx/lexer.h"
#include "loader/support/text.h"

namespace cudashim {

void CodeListing::add(const Image& image) {
  if (image.kind == Image::Kind::cubin) cubins.insert(read_cubin_header(image.bytes)->arch);
  if (image.kind == Image::Kind::tile_ir) tile_ir.insert(image.tile_ir_version());
  if (image.kind == Image::Kind::ptx) {
    const PtxHeader header = *read_ptx_header(image.bytes);
    ptx.emplace(header.target, header.isa);
  }
  image.for_each_fatbin([&](const Fatbin& fatbin) {
    fatbin.for_each_entry([&](const FatbinEntry& entry) {
      if (entry.is_cubin()) cubins.insert(entry.arch());
      if (entry.is_ptx()) ptx.emplace(entry.arch(), entry.isa());
      if (entry.is_tile_ir()) tile_ir.insert(entry.tile_ir_version());
    });
  });
}

std::string CodeListing::str() const {
  std::vector<std::string> parts;
  if (!cubins.empty()) parts.emplace_back("machine code for");
  for (const Arch arch : cubins) parts.back() += ' ' + arch.str();
  for (const auto& [target, isa] : ptx) parts.push_back("PTX " + isa.str() + " for " + target.str());
  for (const CudaVersion version : tile_ir) parts.push_back("Tile IR " + version.str());
  return join(parts, "; ");
}

}  // namespace cudashim
