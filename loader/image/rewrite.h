// Carries out a plan, and makes a new image. The original is never written.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "loader/image/image.h"
#include "loader/image/plan.h"
#include "loader/image/ptx_lowering.h"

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

struct Lowered {
  // Null if there is an obstacle.
  std::unique_ptr<Replacement> image;
  std::vector<std::string_view> rewritten;
  std::optional<Obstacle> obstacle;
};

// Unpacks and lowers what the target would use. With `keep_size`, a fatbin is compressed and padded to
// its old size if that is possible. Throws BadImage, like the rest of this file.
Lowered lower_image(const Image& image, const Target& target, bool keep_size = false);

struct PtxUnit {
  std::string text;
  std::string_view options;  // from its fatbin entry
  Arch arch;                 // what to compile it for
};

// Makes machine code, or throws.
using CompilePtx = std::function<std::string(const PtxUnit&)>;

// Adds machine code for each GPU that would otherwise use PTX.
std::unique_ptr<Replacement> compile_image(const Image& image, const Target& target,
                                           const CompilePtx& compile);

}  // namespace cudashim
