#include <algorithm>

#include "loader/image/ptx_lexer.h"
#include "loader/image/ptx_lowering.h"
#include "loader/image/ptx_statements.h"
#include "loader/support/text.h"
#include "tests/unit/catch.h"

namespace cudashim {
namespace {

const std::string kHeader = ".version 9.4\n.target sm_90\n";

std::string lowered(const std::string& body, PtxIsa isa = {7, 8}) {
  const LoweredPtx result = lower_ptx(kHeader + body, isa);
  REQUIRE_FALSE(result.obstacle);
  REQUIRE(result.text.starts_with(".version " + isa.str() + '\n'));
  REQUIRE(std::ranges::count(result.text, '\n') == std::ranges::count(kHeader + body, '\n'));
  return result.text.substr(kHeader.size());
}

}  // namespace

TEST_CASE("the header is found behind comments, and only there") {
  const auto header =
      read_ptx_header("\r\n// .version 1.0\r\n/* .version 2.0 */ .version\t8.10 .target debug, sm_90a");
  REQUIRE(header);
  CHECK(header->isa == PtxIsa{8, 10});
  CHECK(header->target == Arch{90, Arch::Scope::exact});
  for (const char* text : {"", ".version", ".version 8", ".version 8.0", "x .version 8.0 .target sm_80",
                           "/* .version 8.0 .target sm_80"}) {
    CHECK_FALSE(read_ptx_header(text));
  }
}

TEST_CASE("comments, strings and names that look like features stay as they are") {
  const std::string body =
      "// fence.acquire.gpu;\n/* .pragma \"frequency 1\"; */\n"
      ".file 1 \"C:\\elect.sync;\\\"\n.global .b8 elect[2] = {1, 2};\nclmad: bra clmad;\n";
  CHECK(lowered(body) == body);
}

TEST_CASE("a statement over several lines keeps the lines after it in place") {
  CHECK(lowered("@!p fence // why\r\n .acquire .gpu\r\n;\r\nret;") == "@!p fence.acq_rel.gpu;\n\n\r\nret;");
}

TEST_CASE("an instruction on the same line as .loc is seen") {
  CHECK(lowered(".loc 1 2 3, function_name f, inlined_at 1 1 1 fence.release.sys;")
            .ends_with(" 1 fence.acq_rel.sys;"));
}

TEST_CASE("a pragma loses only its newer strings") {
  CHECK(lowered(R"(.pragma "nounroll", "frequency 3";)") == R"(.pragma "nounroll";)");
}

TEST_CASE("a feature that the target knows is left alone") {
  CHECK(lowered("fence.acquire.gpu;", {8, 6}) == "fence.acquire.gpu;");
  CHECK(lowered("fence.mbarrier_init.release.cluster;", {8, 0}) == "fence.mbarrier_init.release.cluster;");
  const std::string store = "cp.async.bulk.global.shared::cta.bulk_group [x], [a], 16;";
  CHECK(lowered(store, {8, 0}) == store);
}

TEST_CASE("a vector atomic reads all its sources before it writes a result") {
  CHECK(lowered("@p atom.add.v2.f32 {a, _}, [x+-8], {b, a};") ==
        "{ .reg .b32 %cudashim_t<2>; @p atom.add.f32 %cudashim_t0, [x+(-8)+0], b;"
        " @p atom.add.f32 %cudashim_t1, [x+(-8)+4], a; @p mov.b32 a, %cudashim_t0; }");
}

TEST_CASE("of several obstacles the hardest is named, with its line") {
  const auto obstacle =
      lower_ptx(kHeader + "clmad.lo.u64 a, b, c, d;\n.entry k(.param .b8 p[5000]) {}", {8, 0}).obstacle;
  REQUIRE(obstacle);
  CHECK(obstacle->needs_driver);
  CHECK(describe(*obstacle) == "kernel parameters over 4352 bytes (line 4) needs PTX 8.1");
}

TEST_CASE("a form with no exact equivalent is an obstacle") {
  CHECK(lower_ptx(kHeader + "red.add.noftz.v2.f16 [x], {a, b};", {8, 0}).obstacle);
  CHECK(lower_ptx(kHeader + "atom.add.v2.f32 v, [x], w;", {8, 0}).obstacle);
  CHECK(lower_ptx(kHeader + "st.v4.b64 [x], {a, _, b, c};", {8, 7}).obstacle);
  CHECK(lower_ptx(kHeader + "ld.volatile.v4.b64 {a, _, b, c}, [x];", {8, 7}).obstacle);
  CHECK(lower_ptx(kHeader + "max.abs.f32 a, b, c, d;", {8, 7}).obstacle);
}

TEST_CASE("directives are seen without spaces between them") {
  CHECK(lower_ptx(kHeader + ".entry k() {} .visible.func f() { ld.param::entry.b32 a, [x]; }", {8, 2})
            .obstacle);
  CHECK(lower_ptx(kHeader + ".visible.entry k(.param .b8 p[8000]) {}", {8, 0}).obstacle);
  CHECK(lower_ptx(kHeader + ".reg.b128 x;", {8, 2}).obstacle);
}

TEST_CASE("a percent sign starts a register or takes a remainder") {
  CHECK(lowered("ld.param::func.b32%r, [x+96 % 64];") == "ld.param.b32 %r, [x+96% 64];");
}

TEST_CASE("parameters are counted with their alignment") {
  CHECK(parameter_bytes(".entry k(.param .u8 a, .param .align 16 .b8 b[0x20], .param .u16 c)") == 50);
  CHECK(parameter_bytes(".entry k(.param .u32 a, .param .u64 .ptr .global .align 1024 b)") == 16);
  CHECK(parameter_bytes(".entry k(.param .b8 a[0b101], .param .b8 b[010])") == 13);
  CHECK(parameter_bytes(".entry k()") == 0);
}

TEST_CASE("text that stops anywhere is lowered without a crash") {
  const std::string text = kHeader +
                           ".entry k(.param .b8 p[8]) .language 3 { @!p atom.add.v2.f32 {a, b}, [x], {c, d}; "
                           ".pragma \"frequency 1\"; } .section .a { }";
  for (std::size_t size = kHeader.size(); size < text.size(); ++size) {
    CHECK(lower_ptx(text.substr(0, size), {7, 8}).text.starts_with(".version 7.8"));
  }
}

}  // namespace cudashim
