#include "loader/support/cache.h"

#include <unistd.h>

#include <fstream>

#include "loader/driver/probe.h"
#include "loader/repair/compile_job.h"
#include "loader/support/text.h"
#include "tests/unit/catch.h"

namespace cudashim {
namespace {

namespace fs = std::filesystem;

struct Directory {
  Directory() {
    settings.cache_dir = fs::temp_directory_path() / ("cudashim-test-" + std::to_string(getpid()));
  }
  Directory(const Directory&) = delete;
  Directory& operator=(const Directory&) = delete;
  ~Directory() { fs::remove_all(settings.cache_dir); }

  Settings settings;
};

std::string name(int number) { return "code-" + digest({std::to_string(number)}); }

}  // namespace

TEST_CASE_METHOD(Directory, "the cache drops its oldest entries to stay within its size, and nothing else") {
  settings.cache_size = 35'000;
  const Cache cache(settings);
  std::ofstream(cache.directory() / "notes.txt") << std::string(50'000, 'n');
  for (int number = 0; number < 5; ++number) {
    cache.store(name(number), std::string(10'000, 'x'));
    fs::last_write_time(cache.directory() / name(number),
                        fs::file_time_type::clock::now() - std::chrono::hours(9 - number));
  }
  CHECK(cache.entries().size() == 3);
  CHECK_FALSE(cache.load(name(1)));
  CHECK(cache.load(name(2)));
  CHECK(fs::exists(cache.directory() / "notes.txt"));
}

TEST_CASE_METHOD(Directory, "an entry under another's name is a miss") {
  const Cache cache(settings);
  cache.store(name(1), "one");
  fs::copy(cache.directory() / name(1), cache.directory() / name(2));
  CHECK(cache.load(name(1)) == "one");
  CHECK_FALSE(cache.load(name(2)));
}

TEST_CASE_METHOD(Directory, "the entries that a release stored are read") {
  const Cache cache(settings);
  const Path stored =
      Path(CUDASHIM_SOURCE) / "tests/released" / GENERATE("092f0c6", "52ca4b3", "9fe726b") / "cache";
  const auto load = [&](std::string_view kind) {
    const std::string entry = list_directory(stored, kind).at(0);
    std::ofstream(cache.directory() / entry) << read_file(stored / entry).value();
    fs::permissions(cache.directory() / entry, fs::perms::owner_all);
    return cache.load(entry).value();
  };
  CHECK(decode_reply(load("compiler-")).value().version == CudaVersion{12, 9});

  // A probe's name depends on the machine, so its value goes under one of this machine's.
  watch_first_init(settings, {}, "libcuda.so.1", {}, [] { return 803; });
  const std::string entry = list_directory(cache.directory(), "probe-").at(0);
  cache.store(entry, load("probe-"));
  const ProbeResult probe = cached_probe(Context({}), cache, {}, "libcuda.so.1", {});
  CHECK((probe.works() && probe.gpus.at(0).arch == Arch{80}));
}

TEST_CASE("a digest tells where one part ends") { CHECK(digest({"ab", "c"}) != digest({"a", "bc"})); }

}  // namespace cudashim
