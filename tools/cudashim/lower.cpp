// `cudashim lower`. The CUDA 11 runtime loads its kernels through a private table that the shim leaves
// alone, so its programs can only be repaired in the file.
#include <algorithm>
#include <iostream>

#include "loader/image/embedded.h"
#include "loader/image/rewrite.h"
#include "loader/support/text.h"
#include "tables/releases.h"
#include "tools/cudashim/commands.h"
#include "tools/cudashim/output_file.h"

namespace cudashim::cli {
namespace {

Target target_for(const std::string& text) {
  const auto isa = PtxIsa::parse(trim(text));
  const Release* release = isa ? first_release_with(*isa) : nullptr;
  if (!release || release->isa != isa) {
    const auto cuda = CudaVersion::parse(trim(text));
    const Release* meant = cuda ? release_of(*cuda) : nullptr;
    throw WrongUse("--isa " + text + " is not a PTX version from " + releases().front().isa.str() + " to " +
                   releases().back().isa.str() +
                   (meant ? "; CUDA " + text + " has PTX " + meant->isa.str() : ""));
  }
  Target target = Target::of_driver(release->cuda);
  target.any_gpu = true;
  return target;
}

class Lowerer {
 public:
  Lowerer(const Path& input, std::string_view bytes, const Target& target, const OutputFile& output)
      : input_(input), bytes_(bytes), target_(target), output_(output) {}

  void run() {
    const Image image = Image::in_file(bytes_);
    if ((image.kind == Image::Kind::ptx && bytes_.size() <= kImageLimit) ||
        image.bytes.size() == bytes_.size()) {
      ++images_;
      const auto lowered = lower(image, false);
      output_.write_at(0, lowered ? lowered->bytes() : bytes_);
      return;
    }
    const ElfFile elf(input_);
    if (elf.defect() == Defect::not_elf) throw BadImage(why_unreadable());
    output_.write_at(0, bytes_);
    for (const Fatbin& fatbin : embedded_fatbins(elf, bytes_)) lower_in_place(fatbin);
    if (images_ == 0)
      throw BadImage(elf.defect() == Defect::truncated ? "it is truncated" : "it holds no fatbin or PTX");
  }

  std::string summary() const {
    const std::string of_images = std::to_string(changed_) + " of " + std::to_string(images_);
    return "lowered " + of_images + (images_ == 1 ? " module" : " modules") + " to PTX " + target_.isa.str() +
           (rewritten_.empty() ? "" : "; rewrote " + join(rewritten_, ", "));
  }

 private:
  std::string why_unreadable() const {
    if (bytes_.starts_with(Fatbin::kMagic))
      return "the fatbin's size is not the file's, or is over the limit of 2 GiB";
    if (bytes_.size() > kImageLimit) return "it is over the limit of 2 GiB";
    if (bytes_.starts_with("\xef\xbb\xbf") || bytes_.starts_with("\xff\xfe")) {
      return "it starts with a byte order mark, which no PTX compiler accepts; save it as plain ASCII";
    }
    return "it is neither a fatbin, nor an ELF file, nor PTX, which starts with .version and .target";
  }

  // Null if it needs nothing.
  std::unique_ptr<Replacement> lower(const Image& image, bool keep_size) {
    const auto fatbin = Fatbin::at(image.bytes);
    if (fatbin && !fatbin->is_whole())
      throw BadImage("a fatbin entry's sizes reach past the end of the fatbin");
    if (!plan_repair(image, target_).needs_rewrite()) return nullptr;
    Lowered lowered = lower_image(image, target_, keep_size);
    if (lowered.obstacle) throw BadImage(describe(*lowered.obstacle));
    for (const std::string_view feature : lowered.rewritten) {
      if (std::ranges::count(rewritten_, feature) == 0) rewritten_.emplace_back(feature);
    }
    ++changed_;
    return std::move(lowered.image);
  }

  // Code and relocations point at each fatbin, so none can move.
  void lower_in_place(const Fatbin& fatbin) {
    ++images_;
    const auto lowered = lower({Image::Kind::fatbin, fatbin.bytes()}, true);
    if (!lowered) return;
    const auto offset = static_cast<std::uint64_t>(fatbin.bytes().data() - bytes_.data());
    if (lowered->bytes().size() > fatbin.bytes().size()) {
      throw BadImage("the fatbin at offset " + std::to_string(offset) +
                     " no longer fits its place: it would grow from " +
                     std::to_string(fatbin.bytes().size()) + " to " +
                     std::to_string(lowered->bytes().size()) +
                     " bytes. Run it under the shim, or rebuild it with nvcc --compress-mode=speed");
    }
    output_.write_at(offset, lowered->bytes());
  }

  const Path& input_;
  std::string_view bytes_;
  const Target& target_;
  const OutputFile& output_;
  std::size_t images_ = 0;
  std::size_t changed_ = 0;
  std::vector<std::string> rewritten_;
};

}  // namespace

int lower(const Path& input, const std::string& isa, const Path& output) {
  const Target target = target_for(isa);
  const MappedFile file(input);
  if (file.bytes().empty())
    throw WrongUse("cannot read " + input.string() + ": " + std::string(describe(ElfFile(input).defect())));

  OutputFile copy(output, std::filesystem::status(input).permissions() & std::filesystem::perms::all);
  Lowerer lowerer(input, file.bytes(), target, copy);
  try {
    lowerer.run();
  } catch (const BadImage& problem) {
    throw std::runtime_error("cannot lower " + input.string() + " to PTX " + target.isa.str() + ": " +
                             problem.what());
  }
  copy.commit();
  std::cout << output.string() << ": " << lowerer.summary() << '\n';
  return kFine;
}

}  // namespace cudashim::cli
