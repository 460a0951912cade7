// Runs a probe, a trial of one driver library's cuInit, in the helper process, and caches the result as JSON.
//
// An entry's key is the node's fingerprint and the library's identity, so a reboot or a new file means a new
// probe. A success is kept, and so is an error that rules the library out. A hang is kept for five minutes.
// Any other failure serves only the processes that were already waiting for it.
//
// If an application dies in cuInit after a good probe, the probe is repeated. The death proves nothing by
// itself, since a scheduler may have ended the job.
#include "loader/driver/probe.h"

#include <algorithm>

#include "loader/support/child.h"
#include "loader/support/host.h"
#include "loader/support/json.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::system_clock;
using End = ProbeResult::End;
using nlohmann::json;

// cuInit takes over a second per GPU where no persistence daemon keeps them initialised.
constexpr std::chrono::seconds kTimeLimit = 20s;
// Every process would lose 20 s to a hang, so it is remembered. But it may pass, so not for long.
constexpr std::chrono::seconds kHangRemembered = 5min;

json encode(const ProbeResult& result) {
  json gpus = json::array();
  for (const Gpu& gpu : result.gpus) gpus.push_back({{"name", gpu.name}, {"arch", gpu.arch.number}});
  return {{"end", result.end},
          {"init", result.init_result},
          {"cuda", result.cuda.api()},
          {"gpus", gpus},
          {"message", result.loader_message},
          {"finished", std::chrono::nanoseconds(Clock::now().time_since_epoch()).count()}};
}

struct Record {
  ProbeResult result;
  Clock::time_point finished;
};

std::optional<Record> decode(std::string_view text) {
  try {
    const json fields = json::parse(text);
    Record record{{fields.at("end"),
                   fields.at("init"),
                   CudaVersion::from_api(fields.at("cuda")),
                   {},
                   fields.at("message")},
                  Clock::time_point(std::chrono::nanoseconds(fields.at("finished").get<std::int64_t>()))};
    for (const json& gpu : fields.at("gpus"))
      record.result.gpus.push_back({gpu.at("name"), {gpu.at("arch")}});
    return record;
  } catch (const json::exception&) {
    return std::nullopt;
  }
}

ProbeResult ended(End end) {
  ProbeResult result;
  result.end = end;
  return result;
}

// A value of CUDA_VISIBLE_DEVICES; nothing for the whole node.
using Share = std::optional<std::string>;

Share share_of_job() { return environment("CUDA_VISIBLE_DEVICES"); }

std::string entry_for(const Node& node, const Path& library, const Share& share) {
  const std::string of_node =
      digest({fingerprint(node), real_path(library).native(), file_id(library).value_or(FileId{}).str()});
  // A scheduler numbers each job's GPUs from 0.
  return "probe-" + (share ? digest({of_node, *share, job_id().value_or("")}) : of_node);
}

// One probe serves every job of a node, unless one of its GPUs may be to blame: one that refuses forward
// compatibility, or one that is older than the others.
template <class Probe>
ProbeResult for_this_job(Probe probe) {
  ProbeResult of_node = probe(Share());
  const bool has_unlike_gpus = std::ranges::any_of(
      of_node.gpus, [&](const Gpu& gpu) { return gpu.arch != of_node.gpus.front().arch; });
  const Share share = share_of_job();
  if (!share || (of_node.init_result != cu::kCompatNotSupportedOnDevice && !has_unlike_gpus)) return of_node;
  ProbeResult of_job = probe(share);
  of_job.is_for_job = true;
  return std::move(of_job.works() ? of_job : of_node);
}

ProbeResult probe_share(const Context& context, const Path& library, const Share& share) {
  const auto inherited = environment("LD_LIBRARY_PATH");
  const EnvironmentChanges changes{
      {"CUDA_VISIBLE_DEVICES", share},
      // Profilers and debuggers are meant for the application.
      {"CUDA_INJECTION64_PATH", std::nullopt},
      {"LD_PRELOAD", std::nullopt},
      {"LD_LIBRARY_PATH", real_path(library).parent_path().string() + (inherited ? ':' + *inherited : "")},
      // For a shim in /etc/ld.so.preload, should the driver call into it.
      {"CUDASHIM_DISABLE", "0"},
      {"CUDASHIM_OBSERVE", "0"},
      {"CUDASHIM_DRIVER", library},
      {"CUDASHIM_PROBE", "off"},
  };
  context.log.debug("probing " + library.string());
  const ChildResult child = run_helper(context, {"probe", library}, changes, kTimeLimit);
  if (const auto record = decode(child.reply)) return record->result;
  if (child.end == ChildResult::End::not_started) return ended(End::not_started);
  return ended(child.end == ChildResult::End::timed_out ? End::timed_out : End::crashed);
}

ProbeResult probe_share_once(const Context& context, const Cache& cache, const Node& node,
                             const Path& library, const Share& share, Clock::time_point asked_at) {
  const std::string entry = entry_for(node, library, share);
  const auto is_current = [&](std::string_view text) {
    const auto record = decode(text);
    if (!record) return false;
    if (record->result.works()) return !cache.has_crash_mark(entry);
    if (record->result.never_works()) return true;
    // A result that proves nothing is still used by the processes that were waiting for it.
    const auto lasts = record->result.end == End::timed_out ? kHangRemembered : 0s;
    return record->finished + lasts >= asked_at && record->finished <= Clock::now();
  };
  const auto make = [&]() -> std::optional<std::string> {
    const ProbeResult result = probe_share(context, library, share);
    cache.forget_abandoned(entry);
    return result.end == End::not_started ? std::nullopt : std::optional(to_json(result));
  };
  const auto record = decode(cache.load_or_make(entry, kTimeLimit + 5s, is_current, make).value_or(""));
  return record ? record->result : ended(End::not_started);
}

}  // namespace

std::string to_json(const ProbeResult& result) {
  return encode(result).dump(-1, ' ', false, json::error_handler_t::replace);
}

ProbeResult run_probe(const Context& context, const Path& library) {
  return for_this_job([&](const Share& share) { return probe_share(context, library, share); });
}

ProbeResult probe_visible_gpus(const Context& context, const Path& library) {
  const char* visible = getenv("CUDA_VISIBLE_DEVICES");
  return probe_share(context, library, visible ? Share(visible) : Share());
}

ProbeResult cached_probe(const Context& context, const Cache& cache, const Node& node, const Path& library,
                         Clock::time_point asked_at) {
  return for_this_job(
      [&](const Share& share) { return probe_share_once(context, cache, node, library, share, asked_at); });
}

int watch_first_init(const Settings& settings, const Node& node, const Path& library,
                     const ProbeResult& probe, const std::function<int()>& init) {
  const Cache cache(settings);
  const std::string entry = entry_for(node, library, probe.is_for_job ? share_of_job() : Share());
  ProbeResult result = ended(End::answered);
  cache.with_crash_mark(entry, [&] { result.init_result = init(); });
  if (result.never_works()) cache.store(entry, to_json(result));
  return result.init_result;
}

}  // namespace cudashim
