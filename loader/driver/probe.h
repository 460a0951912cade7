// Some things only cuInit knows: 803, 804, and which GPUs there are. It cannot run in the application,
// whose forked workers it would break and which could never be rid of a driver that failed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "loader/node/node.h"
#include "loader/support/cache.h"
#include "loader/support/context.h"
#include "tables/init_results.h"
#include "tables/versions.h"

namespace cudashim {

struct ProbeResult {
  // The cache stores these numbers.
  enum class End : std::uint8_t { answered = 0, unloadable = 1, crashed = 2, timed_out = 3, not_started = 4 };

  End end = End::not_started;
  int init_result = cu::kSuccess;
  CudaVersion cuda;
  std::vector<Gpu> gpus;
  std::string loader_message;
  // It holds for the GPUs of CUDA_VISIBLE_DEVICES alone, and not for the node.
  bool is_for_job = false;

  bool works() const { return end == End::answered && init_result == cu::kSuccess; }
  // A stub, a kernel module that does not fit, or a GPU without forward compatibility. Other
  // errors may be the node's or the moment's, and say nothing about the library.
  bool never_works() const {
    return end == End::answered && (init_result == cu::kStubLibrary || cu::is_refusal(init_result));
  }
};

std::string to_json(const ProbeResult& result);

// It asks about the whole node, and where that leaves the answer open, about the GPUs that this job sees.
ProbeResult run_probe(const Context& context, const Path& library);

// For exactly what this process sees, be that nothing.
ProbeResult probe_visible_gpus(const Context& context, const Path& library);

// run_probe through the cache, so that the ranks of a job share one run.
ProbeResult cached_probe(const Context& context, const Cache& cache, const Node& node, const Path& library,
                         std::chrono::system_clock::time_point asked_at);

// Runs the application's first cuInit of a library that has passed its probe. If that is refused, or the
// process dies in it, later processes do not go on trusting the probe.
int watch_first_init(const Settings& settings, const Node& node, const Path& library,
                     const ProbeResult& probe, const std::function<int()>& init);

}  // namespace cudashim
