// `cudashim lower` rewrites the PTX in a file for an older driver. Programs for CUDA 11 need it: their
// runtime loads kernels through a private table of the driver, where the shim cannot repair them.
#include <iostream>
#include <map>
#include <set>

#include "loader/advice/gpu_code.h"
#include "loader/image/embedded.h"
#include "loader/image/image.h"
#include "loader/repair/coverage.h"
#include "loader/support/text.h"
#include "tables/architectures.h"
#include "tables/releases.h"
#include "tools/cudashim/commands/commands.h"
#include "tools/cudashim/doctor/node_report.h"
#include "tools/cudashim/predict/machine.h"
#include "tools/cudashim/support/changes.h"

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
  return Target::of_driver(release->cuda);
}

std::vector<Arch> gpus_for(const std::vector<std::string>& names, PtxIsa isa) {
  std::vector<Arch> gpus;
  for (const std::string& name : names) {
    gpus.push_back(parse_gpu(name).arch);
    if (const auto since = first_isa_with(gpus.back()); since > isa)
      throw std::runtime_error(fmt::format("--isa {} is too old for the {}, which came with PTX {}",
                                           isa.str(), name, since->str()));
  }
  return gpus;
}

Compilers local_compilers(const Context& context, const Cache& cache) {
  const std::vector<Path> files = compiler_files(context.settings, compiler_search(decide(context)));
  return {{}, ask_compilers(context, cache, files)};
}

Attributes attributes_of_output(const Path& input, const Path& output) {
  const auto mode = static_cast<mode_t>(std::filesystem::status(input).permissions()) & 0777;
  Attributes attributes = Attributes::for_writing(output, mode);
  // A program must run even if its name was taken beforehand, as by mktemp.
  attributes.mode |= mode & S_IXUSR;
  return attributes;
}

class Lowerer {
 public:
  Lowerer(const Context& context, const Path& input, const Target& target, bool force,
          const OutputFile& output)
      : settings_(context.settings),
        input_(input),
        target_(target),
        force_(force),
        output_(output),
        toolchain_(context, [&context](const Cache& cache) { return local_compilers(context, cache); }) {}

  void run() {
    const Image image = Image::in_file(bytes_);
    if ((image.kind == Image::Kind::ptx && bytes_.size() <= kImageLimit) ||
        (image.kind == Image::Kind::fatbin && image.bytes.size() == bytes_.size())) {
      const auto lowered = lower(image, Destination::file);
      output_.write_at(0, lowered ? lowered->bytes() : bytes_);
    } else {
      lower_embedded();
    }
    for (const Arch gpu : target_.gpus) {
      if (!served_.contains(gpu))
        throw BadImage("it has no code that such a driver could run on " + gpu.str() + why_unserved_ +
                       ". Get a build for that GPU");
    }
  }

  void print_summary(const Path& output) const {
    std::vector<std::string> names =
        mapped(findings_.rewritten, [](const Rule* rule) { return std::string(rule->name); });
    std::cout << printable(output.native()) << ": lowered " << changed_ << " of "
              << counted(modules_, "module") << " to PTX " << target_.isa.str()
              << (names.empty() ? "" : "; rewrote " + join(names, ", ")) << '\n';
    for (const Rule* rule : findings_.rewritten)
      std::cout << "  " << rule->name << ": " << rule->reason << '\n';
    for (const std::string& remark : remarks_) std::cout << "  " << printable(remark) << '\n';
  }

 private:
  std::string why_unreadable() const {
    if (bytes_.starts_with(Fatbin::kMagic))
      return "the size in the fatbin's header does not match the file, or is over the limit of 2 GiB. It is "
             "probably cut short, so build or download it again";
    if (const Image image = Image::in_file(bytes_); image.kind == Image::Kind::tile_ir)
      return about_tile_ir(image.tile_ir_version());
    if (bytes_.size() > kImageLimit)
      return "it is over the limit of 2 GiB. Split its code into several files";
    if (bytes_.starts_with("\xef\xbb\xbf") || bytes_.starts_with("\xff\xfe")) {
      return "it starts with a byte order mark, which no PTX compiler accepts; save it as plain ASCII";
    }
    return "it is neither a fatbin, nor an ELF file, nor PTX. Give a compiled program or library, or the "
           "output of `nvcc -ptx` or `nvcc -fatbin`";
  }

  void lower_embedded() {
    const ElfFile elf(input_);
    if (elf.defect() == Defect::not_elf) throw BadImage(why_unreadable());
    for (const Arch gpu : target_.gpus) coverage_[gpu] = coverage_of_file(input_, gpu, false);
    output_.write_at(0, bytes_);
    // Only the fatbins that nvcc has embedded. A program loads any others itself, and the shim repairs those.
    for (const Fatbin& fatbin : embedded_fatbins(elf, file_, Sections::nvccs)) lower_in_place(fatbin);
    if (modules_ == 0)
      throw BadImage(elf.defect() == Defect::truncated
                         ? "it is truncated"
                         : "it holds no fatbin or PTX, and machine code cannot be changed. Build it again "
                           "with PTX, which nvcc -arch=sm_XX includes");
  }

  // A library may have modules for other GPUs. It is enough if any module has code for a GPU.
  void note_gpus_served(const Image& image) {
    for (const Arch& gpu : target_.gpus) {
      const Assessment needs = assess(image, target_.for_gpu(gpu));
      if (needs.fault == Fault::newer_tile_ir) throw BadImage(about_tile_ir(needs.tile_ir));
      if (needs.fault == Fault::none || needs.may_be_repaired()) served_.insert(gpu);
    }
  }

  static std::string about_tile_ir(CudaVersion version) {
    return "its Tile IR " + version.str() + " cannot be lowered, and needs " + driver_for_tile_ir(version);
  }

  void note_step(const Step& step, const Verification& verification) {
    const std::string verified = describe(verification, step.findings);
    if (verification.result == Verification::Result::unverified && !force_) {
      throw BadImage(verified +
                     ". To have it checked, put a ptxas of that version or later on the PATH. To keep it "
                     "unchecked, use --force");
    }
    if (!verified.empty()) remarks_.insert(verified);
    if (const auto family = step.findings.narrowed) {
      const std::string gpu = Arch{family->number}.str();
      remarks_.insert("narrowed the family target " + family->str() + " to " + gpu +
                      "a, so that PTX now runs on " + gpu + " only");
    }
    for (const Retargeting::Unit& unit : step.retargeting.units) served_.insert(unit.gpu);
    if (!step.retargeting.units.empty())
      remarks_.insert("retargeted PTX from " + describe_targets(step.retargeting));
    findings_.add(step.findings);
    ++changed_;
  }

  // Null if the module needs no change.
  std::unique_ptr<Replacement> lower(const Image& image, Destination destination) {
    ++modules_;
    const auto fatbin = Fatbin::at(image.bytes);
    if (fatbin && !fatbin->is_complete())
      throw BadImage("it is damaged: an entry reaches past the end of its fatbin");
    note_gpus_served(image);
    CodeListing listing;
    listing.add(image);
    if (!listing.tile_ir.empty() && *listing.tile_ir.rbegin() > target_.cuda)
      remarks_.insert(about_tile_ir(*listing.tile_ir.rbegin()));

    const auto has_alternatives = [&](Arch gpu) { return may_try_its_modules(input_, coverage_[gpu]); };
    Lowerings lowerings;
    const RepairRequest request =
        RepairRequest::ahead_of_time(image, target_, settings_.ptx, {settings_.retarget, has_alternatives});
    const Plan plan = plan_repair(request, lowerings, toolchain_.finder());
    if (plan.obstacle)
      throw BadImage(describe(*plan.obstacle) +
                     ". That feature has no older form, so use a newer driver, or build the code without it");
    if (plan.retargeting.hidden_target) throw BadImage(why_not_retargeted(plan.retargeting));
    if (!plan.retargeting.refusal.empty()) why_unserved_ = ": " + plan.retargeting.refusal;
    if (plan.steps.empty()) return nullptr;
    const auto [step, verification] = forecast(request, plan, lowerings, toolchain_);
    if (!step)
      throw BadImage(describe(verification, {}) + "; it has " +
                     describe(plan.steps.front().findings.unknown) +
                     ". Use a newer driver, or build the code without that instruction");
    note_step(*step, verification);
    return rewrite_image(image, target_, lowerings, step->retargeting, destination);
  }

  // Code and relocations point at each fatbin, so none can move.
  void lower_in_place(const Fatbin& fatbin) {
    const auto lowered = lower({Image::Kind::fatbin, fatbin.bytes()}, Destination::same_place);
    if (!lowered) return;
    const auto offset = static_cast<std::uint64_t>(fatbin.bytes().data() - bytes_.data());
    if (lowered->bytes().size() > fatbin.bytes().size()) {
      throw BadImage(
          fmt::format("the fatbin at offset {} no longer fits its place: it would grow from {} to {} bytes. "
                      "Run the original with `cudashim run`, or rebuild it with nvcc --compress-mode=speed",
                      offset, fatbin.bytes().size(), lowered->bytes().size()));
    }
    output_.write_at(offset, lowered->bytes());
  }

  const Settings& settings_;
  const Path& input_;
  const InputFile file_{input_};
  const std::string_view bytes_ = file_.bytes();
  const Target& target_;
  std::map<Arch, Coverage> coverage_;
  bool force_;
  const OutputFile& output_;
  Toolchain toolchain_;
  std::size_t modules_ = 0;
  std::size_t changed_ = 0;
  PtxFindings findings_;
  std::set<std::string> remarks_;
  std::set<Arch> served_;
  std::string why_unserved_;
};

}  // namespace

int lower(const Context& context, const Path& input, const LowerOptions& options, const Path& output) {
  Target target = target_for(options.isa);
  const std::vector<Arch> gpus = gpus_for(options.gpus, target.isa);
  target.gpus = gpus;
  target.any_gpu = gpus.empty();
  if (!open_regular(input.c_str()) || std::filesystem::is_empty(input))
    throw WrongUse("cannot read " + input.string() + ": " + std::string(describe(ElfFile(input).defect())));

  // Commands that write different files of one directory may work at the same time, until they rename them.
  const Path destination = real_path(std::filesystem::absolute(output));
  const bool is_in_place = real_path(input) == destination;
  Fd turn = is_in_place ? take_turn(destination.parent_path()) : Fd();
  OutputFile copy(destination, is_in_place ? Attributes::at(destination).value()
                                           : attributes_of_output(input, destination));
  Lowerer lowerer(context, input, target, options.force, copy);
  try {
    lowerer.run();
  } catch (const BadImage& problem) {
    throw std::runtime_error("cannot lower " + input.string() + " to PTX " + target.isa.str() + ": " +
                             problem.what());
  }
  copy.prepare();
  if (!is_in_place) turn = take_turn(destination.parent_path());
  report_hard_links(destination);
  copy.commit();
  lowerer.print_summary(output);
  return kFine;
}

}  // namespace cudashim::cli
