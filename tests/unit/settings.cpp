#include "loader/support/settings.h"

#include "loader/support/text.h"
#include "tests/unit/catch.h"

namespace cudashim {
namespace {

Settings from_variable(const std::string& name, const std::string& value) {
  return parse_settings(
      [&](const char* asked) { return name == asked ? std::optional(value) : std::nullopt; }, {});
}

Settings from_file(const std::string& text) {
  return parse_settings([](const char*) { return std::nullopt; }, {{"site.toml", text}});
}

}  // namespace

TEST_CASE("sizes take the usual units") {
  const auto size = [](const char* text) { return from_variable("CUDASHIM_CACHE_SIZE", text).cache_size; };
  CHECK(size("4096") == 4096);
  CHECK(size("500m") == std::uint64_t{500} << 20);
  CHECK(size(" 1.5 GiB ") == std::uint64_t{3} << 29);
  CHECK(size("2KB") == 2048);
  for (const char* bad : {"-1G", "lots", "1,5G", "1e3", "nan", "99999999999T"}) {
    CHECK(from_variable("CUDASHIM_CACHE_SIZE", bad).warnings.size() == 1);
    CHECK(size(bad) == Settings{}.cache_size);
  }
}

TEST_CASE("a file takes TOML's own types, and keys in any spelling") {
  const Settings settings =
      from_file("Require-GPU = true\nCUDASHIM_CACHE_SIZE = 100\nprobe = false\nsearch_path = ['/a', '/b c']");
  CHECK(settings.warnings.empty());
  CHECK(settings.require_gpu);
  CHECK(settings.cache_size == 100);
  CHECK_FALSE(settings.probe);
  CHECK(settings.search_path == std::vector<Path>{"/a", "/b c"});
}

TEST_CASE("a mistake that leaves the switch in doubt means off, with one line") {
  for (const std::string line : {"log = info", "disable = 'perhaps'", "observe = 1.5", "Observe = false",
                                 "observe = true", "[cudashim]\ndisable = true", "[disable]"}) {
    const Settings settings = from_file("observe = true\ncompot = 'off'\n" + line);
    CHECK(settings.mode == Mode::off);
    REQUIRE(settings.warnings.size() == 1);
    CHECK(settings.warnings[0].starts_with("site.toml:"));
  }
  CHECK(from_variable("CUDASHIM_OBSERVE", "ture").mode == Mode::off);
  CHECK(from_file("observe = true\ndisable = false").mode == Mode::observe);
  CHECK(from_file("disable = true\nobserve = true").mode == Mode::off);
}

TEST_CASE("one bad line of a file costs one warning and no other setting") {
  for (const std::string line : {"compot = 'off'", "ptx = 'sometimes'", "ptx = 1.5", "[section]"}) {
    const Settings settings = from_file("compat = 'off'\n" + line);
    REQUIRE(settings.warnings.size() == 1);
    CHECK(contains(settings.warnings[0], "site.toml"));
    CHECK(settings.compat == CompatPolicy::off);
  }
}

}  // namespace cudashim
