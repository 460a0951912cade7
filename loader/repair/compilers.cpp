// Searches for ptxas, the driver's JIT library and nvJitLink, and runs them in the helper process under a
// time limit. A success is cached under the job and the identity of the compiler's file.
#include "loader/repair/compilers.h"

#include <unistd.h>

#include <algorithm>

#include "loader/environment/environment.h"
#include "loader/image/cubin.h"
#include "loader/support/child.h"
#include "loader/support/elf_file.h"
#include "loader/support/text.h"
#include "tables/architectures.h"

namespace cudashim {
namespace {

using namespace std::chrono_literals;

std::chrono::seconds time_limit(const CompileJob& job) {
  if (job.inputs.empty()) return 20s;
  // ptxas takes a few seconds for a megabyte, and far longer for one huge kernel.
  std::size_t size = 0;
  for (const CodeInput& input : job.inputs) size += input.bytes.size();
  return std::min<std::chrono::seconds>(2min + 1min * (size >> 18), 2h);
}

}  // namespace

CompilerKind compiler_kind(const Path& path) {
  const std::string name = path.filename();
  if (name.starts_with("libnvJitLink")) return CompilerKind::nvjitlink;
  return name.starts_with("libnvidia-ptxjitcompiler") ? CompilerKind::driver_jit : CompilerKind::ptxas;
}

std::vector<Path> compiler_files(const Settings& settings, const CompilerSearch& search) {
  if (!settings.compiler.empty()) return {real_path(settings.compiler)};
  std::vector<Path> files;
  const auto add = [&](const Path& file) {
    if (is_present(file) && std::ranges::count(files, real_path(file)) == 0) files.push_back(real_path(file));
  };
  for (const Path& file : find_on_path("ptxas")) add(file);
  std::vector<Path> directories;
  for (const Place& place : find_places(search.application, settings)) {
    for (const Path& root : place.roots) add(root / "bin/ptxas");
    for (Path& directory : place.library_directories()) directories.push_back(std::move(directory));
  }
  directories.insert(directories.end(), search.library_directories.begin(), search.library_directories.end());
  for (const char* stem : {"libnvidia-ptxjitcompiler.so", "libnvJitLink.so"}) {
    for (const Path& directory : directories) {
      for (const std::string& name : list_directory(directory, stem)) add(directory / name);
    }
  }
  return files;
}

Compiler read_compiler(const Path& path) {
  return {compiler_kind(path), path, parse_string_in_file(path, kBannerLead, release_in_banner)};
}

CompileReply run_compiler(const Context& context, const Cache& cache, const CompileJob& job) {
  const std::string request = encode(job);
  CompileReply failure;
  const auto run = [&]() -> std::optional<std::string> {
    context.log.debug((job.inputs.empty() ? "asking the version of " : "running ") + job.compiler.string());
    const EnvironmentChanges changes{{"LD_PRELOAD", std::nullopt}, {"CUDA_INJECTION64_PATH", std::nullopt},
                                     {"CUDA_VISIBLE_DEVICES", ""}, {"CUDA_CACHE_DISABLE", "1"},
                                     {"CUDASHIM_PROBE", "off"},    {"CUDASHIM_REQUIRE_GPU", "0"}};
    ChildResult child = run_helper(context, {"compile"}, changes, time_limit(job), request);
    auto reply = decode_reply(child.reply);
    if (reply && reply->succeeded) return std::move(child.reply);
    // A failure is not kept: it may be a full disk or a killed process.
    if (reply) {
      failure = std::move(*reply);
    } else if (child.end == ChildResult::End::timed_out) {
      failure.log = fmt::format("it did not finish in {} s", time_limit(job).count());
    } else {
      failure.log = child.end == ChildResult::End::finished ? "it crashed" : "no process could be started";
    }
    return std::nullopt;
  };
  // Device numbers differ between the nodes that share a file system.
  FileId id = file_id(job.compiler).value_or(FileId{});
  id.device = 0;
  const std::string name = (job.inputs.empty() ? "compiler-" : "code-") + digest({request, id.str()});
  const auto bytes = cache.load_or_make(name, time_limit(job), [](std::string_view) { return true; }, run);
  return decode_reply(bytes.value_or("")).value_or(failure);
}

std::vector<Compiler> ask_compilers(const Context& context, const Cache& cache,
                                    const std::vector<Path>& files) {
  std::vector<Compiler> compilers;
  for (const Path& path : files) {
    Compiler& compiler = compilers.emplace_back(Compiler{compiler_kind(path), path, {}});
    const bool may_run = compiler.kind == CompilerKind::ptxas ? access(path.c_str(), X_OK) == 0
                                                              : ElfFile(path).defect() == Defect::none;
    if (!may_run) continue;
    if (!context.settings.may_start_processes()) {
      compiler = read_compiler(path);
      continue;
    }
    const CompileReply reply = run_compiler(context, cache, {compiler.kind, path, {}, {}});
    if (reply.succeeded) compiler.version = reply.version;
  }
  return compilers;
}

int compiler_major_for(CudaVersion driver, Arch arch) {
  return std::min(driver.major, last_compiler_major(arch).value_or(driver.major));
}

std::optional<std::string> why_unfit(const Compiler& compiler, CudaVersion driver, Arch arch) {
  if (!compiler.version) return "it does not run";
  const std::string is = "it is from CUDA " + compiler.version->str();
  const int major = compiler.version->major;
  if (major != driver.major && major != compiler_major_for(driver, arch))
    return fmt::format("{}, but this driver needs code from CUDA {}", is, driver.major);
  if (!compiler_knows(*compiler.version, arch)) return is + ", which does not support " + arch.str();
  return std::nullopt;
}

}  // namespace cudashim
