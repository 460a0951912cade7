// The two compilers that are libraries. The calls are those of nvPTXCompiler.h and nvJitLink.h.
#include <map>

#include "loader/support/child.h"
#include "tools/helper/helper.h"

namespace cudashim::helper {
namespace {

// Each output has one function for its size and one for its bytes.
std::string fetch(const CalledLibrary& library, const std::string& getter, const std::string& size_getter,
                  void* handle) {
  std::size_t size = 0;
  if (library.call(size_getter, handle, &size) != 0 || size == 0) return {};
  std::string bytes(size, '\0');
  library.call(getter, handle, bytes.data());
  return bytes;
}

// `name` gives the symbol for one of the library's functions.
template <class Name>
void collect(const CalledLibrary& library, Name name, const std::string& output, void* handle,
             CompileReply& reply) {
  for (const std::string log : {"GetErrorLog", "GetInfoLog"}) {
    const std::string text = fetch(library, name(log), name(log + "Size"), handle);
    reply.log += text.substr(0, text.find('\0'));
  }
  if (reply.succeeded) reply.cubin = fetch(library, name(output), name(output + "Size"), handle);
  reply.succeeded = !reply.cubin.empty();
}

// Every release adds a set of symbols with its version in their names, and keeps the older sets.
CudaVersion nvjitlink_version(const CalledLibrary& library) {
  CudaVersion newest;
  for (int major = 12; major < 20; ++major) {
    for (int minor = 0; minor < 20; ++minor) {
      if (library.has(fmt::format("__nvJitLinkCreate_{}_{}", major, minor))) newest = {major, minor};
    }
  }
  return newest;
}

// As nvJitLinkInputType numbers them.
int nvjitlink_type(CodeInput::Type type) {
  using enum CodeInput::Type;
  const std::map<CodeInput::Type, int> numbers{{cubin, 1}, {ptx, 2}, {fatbin, 4}, {object, 5}, {archive, 6}};
  return numbers.at(type);
}

// It takes one set of options for all its inputs, and ptxas multiplies a limit that it is given twice.
std::vector<std::string> nvjitlink_options(const CompileJob& job) {
  const CodeInput* compiled = nullptr;
  for (const CodeInput& input : job.inputs) {
    if (input.type == CodeInput::Type::cubin) continue;
    if (compiled && compiled->options != input.options) {
      throw std::runtime_error("it cannot give " + compiled->name + " and " + input.name +
                               " different JIT options");
    }
    compiled = &input;
  }
  std::vector<std::string> options{"-arch=" + job.arch.str()};
  for (const std::string& option : (compiled ? *compiled : job.inputs.front()).options) {
    if (option == "--device-debug") options.emplace_back("-g");
    if (option == "--verbose") options.emplace_back("-verbose");
    if (compiled) options.push_back("-Xptxas=" + option);
  }
  return options;
}

}  // namespace

CompileReply run_driver_jit(const CompileJob& job) {
  const CalledLibrary library(job.compiler.c_str());
  CompileReply reply;
  if (job.inputs.empty()) {
    unsigned major = 0;
    unsigned minor = 0;
    reply.succeeded = library.call("nvPTXCompilerGetVersion", &major, &minor) == 0;
    reply.version = {static_cast<int>(major), static_cast<int>(minor)};
    return reply;
  }
  const CodeInput& input = job.inputs.front();
  std::vector<std::string> options = input.options;
  options.push_back("--gpu-name=" + gpu_name(job));
  if (job.only_checks) options.emplace_back("--compile-only");
  void* handle = nullptr;
  if (library.call("nvPTXCompilerCreate", &handle, input.bytes.size(), input.bytes.c_str()) != 0)
    return reply;
  const int result = library.call("nvPTXCompilerCompile", handle, static_cast<int>(options.size()),
                                  pointers_to(options).data());
  if (job.only_checks) {
    // Making no code counts as a failed compile, so only the empty log tells that the PTX is valid.
    constexpr int kCompilationFailure = 3;
    const std::string errors =
        fetch(library, "nvPTXCompilerGetErrorLog", "nvPTXCompilerGetErrorLogSize", handle);
    return verdict(errors.empty() && (result == 0 || result == kCompilationFailure),
                   errors.substr(0, errors.find('\0')));
  }
  reply.succeeded = result == 0;
  collect(
      library, [](const std::string& function) { return "nvPTXCompiler" + function; }, "GetCompiledProgram",
      handle, reply);
  return reply;
}

CompileReply run_nvjitlink(const CompileJob& job) {
  const CalledLibrary library(job.compiler.c_str());
  CompileReply reply;
  reply.version = nvjitlink_version(library);
  reply.succeeded = reply.version.major > 0;
  if (job.inputs.empty()) return reply;

  const auto name = [&](const std::string& function) {
    return fmt::format("__nvJitLink{}_{}_{}", function, reply.version.major, reply.version.minor);
  };
  const std::vector<std::string> options = nvjitlink_options(job);
  void* handle = nullptr;
  reply.succeeded = library.call(name("Create"), &handle, static_cast<std::uint32_t>(options.size()),
                                 pointers_to(options).data()) == 0;
  for (const CodeInput& input : job.inputs) {
    const std::size_t size = input.bytes.size() + (input.type == CodeInput::Type::ptx ? 1 : 0);
    reply.succeeded = reply.succeeded && library.call(name("AddData"), handle, nvjitlink_type(input.type),
                                                      input.bytes.c_str(), size, input.name.c_str()) == 0;
  }
  // It compiles each input as that is added.
  if (job.only_checks && handle)
    return verdict(reply.succeeded, fetch(library, name("GetErrorLog"), name("GetErrorLogSize"), handle));
  reply.succeeded = reply.succeeded && library.call(name("Complete"), handle) == 0;
  if (handle) collect(library, name, "GetLinkedCubin", handle, reply);
  return reply;
}

}  // namespace cudashim::helper
