// Makes the new image for a step of a plan. The original is never written.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "loader/image/image.h"
#include "loader/repair/retargeting.h"

namespace cudashim {

// An image that owns its bytes, in a wrapper if the original had one.
class Replacement {
 public:
  enum class Kind : std::uint8_t { ptx, fatbin, cubin };

  // For fatbins, the parts are in the order of Image::for_each_fatbin.
  Replacement(Kind kind, std::vector<std::string> parts, const FatbinWrapper* original_wrapper = nullptr);
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;

  Kind kind() const { return kind_; }
  // What to give the driver.
  const void* start() const { return wrapper_ ? static_cast<const void*>(&*wrapper_) : bytes().data(); }
  // The code itself. A NUL follows it.
  const std::string& bytes() const { return parts_.front(); }

 private:
  Kind kind_;
  std::vector<std::string> parts_;
  std::vector<const void*> prelinked_;
  std::optional<FatbinWrapper> wrapper_;
};

// Retargets, unpacks and lowers what the target would use; its plan has found no obstacle. Throws BadImage,
// like the rest of this file.
std::unique_ptr<Replacement> rewrite_image(const Image& image, const Target& target, Lowerings& lowerings,
                                           const Retargeting& retargeting = {},
                                           Destination destination = Destination::linker);

// Makes machine code for an architecture, or throws.
using CompilePtx = std::function<std::string(const PtxSource&, Arch)>;

// Adds machine code for each GPU that would otherwise use PTX.
std::unique_ptr<Replacement> compile_image(const Image& image, const Target& target,
                                           const CompilePtx& compile, const Retargeting& retargeting = {},
                                           Destination destination = Destination::linker);

}  // namespace cudashim
