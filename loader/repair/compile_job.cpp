// The wire format between the shim and its helper: each job or reply is one MessagePack array. An encoded job
// is also part of its cache key, so a change of format orphans what is cached.
#include "loader/repair/compile_job.h"

#include "loader/support/json.h"

namespace cudashim {
namespace {

using nlohmann::json;

// MessagePack, whose strings may hold any bytes.
std::string pack(const json& value) {
  std::string bytes;
  json::to_msgpack(value, bytes);
  return bytes;
}

template <class T, class Read>
std::optional<T> unpack(std::string_view bytes, Read read) {
  try {
    return read(json::from_msgpack(bytes));
  } catch (const json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

std::string encode(const CompileJob& job) {
  json inputs = json::array();
  for (const CodeInput& input : job.inputs)
    inputs.push_back(json::array({input.type, input.name, input.bytes, input.options}));
  json fields =
      json::array({job.kind, job.compiler.native(), job.arch.number, job.arch.scope, std::move(inputs)});
  // These bytes are the cache's key, so a field that not every release had is left out where it can be.
  if (job.only_checks) fields.push_back(true);
  return pack(fields);
}

std::string encode(const CompileReply& reply) {
  return pack(json::array({reply.succeeded, reply.version.api(), reply.cubin, reply.log}));
}

std::optional<CompileJob> decode_job(std::string_view bytes) {
  return unpack<CompileJob>(bytes, [](const json& fields) {
    CompileJob job{
        fields.at(0), fields.at(1).get<std::string>(), {fields.at(2), fields.at(3)}, {}, fields.size() > 5};
    for (const json& input : fields.at(4))
      job.inputs.push_back({input.at(0), input.at(1), input.at(2), input.at(3)});
    return job;
  });
}

std::optional<CompileReply> decode_reply(std::string_view bytes) {
  return unpack<CompileReply>(bytes, [](const json& fields) {
    return CompileReply{fields.at(0), CudaVersion::from_api(fields.at(1)), fields.at(2), fields.at(3)};
  });
}

}  // namespace cudashim
