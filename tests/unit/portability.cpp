// What ties PTX to its target, beyond the forms that tests/forms holds to real compilers.
#include "loader/ptx/portability.h"

#include "tests/unit/catch.h"

namespace cudashim {
namespace {

// What a kernel's body ties it to Turing with, in words; empty if it would do on Pascal.
std::string hazard_in(const std::string& body, const std::string& functions = "") {
  const auto tie = find_retarget_obstacle(
      ".version 8.0 .target sm_75 .address_size 64\n" + functions +
          ".entry k(.param .u64 in, .param .u32 count) { .reg .b32 t, n, a, b; .reg .b64 at; .reg .pred p, q;"
          " .shared .b32 flag; .local .b32 own; mov.u32 t, %tid.x; ld.param.u32 n, [count]; ld.param.u64 at, "
          "[in];\n" +
          body + "\nret; }",
      {61});
  if (tie) CHECK(tie->kind == RetargetObstacle::Kind::lockstep);
  return tie ? tie->what : "";
}

const std::string& shuffle() {
  static const std::string text = "shfl.sync.down.b32 a, a, 1, 31, -1; ";
  return text;
}

std::string limit_in(const std::string& original, const std::string& rest, Arch target) {
  const auto tie =
      find_retarget_obstacle(".version 8.0 .target sm_" + original + " .address_size 64\n" + rest, target);
  return tie ? tie->what : "";
}

}  // namespace

TEST_CASE("a loop that may wait on memory is refused before Volta") {
  using Catch::Contains;
  CHECK_THAT(hazard_in("again: atom.global.cas.b32 a, [at], 0, 1; setp.ne.u32 p, a, 0; @p bra again;"),
             Contains("lock"));
  CHECK_THAT(hazard_in("again: ld.volatile.shared.u32 a, [flag]; setp.eq.u32 p, a, 0; @p bra again;"),
             Contains("ld.volatile"));
  CHECK_THAT(
      hazard_in("again: membar.gl; ld.global.u32 a, [at]; setp.ne.u32 p, a, 0; @p bra out; bra again; out:"),
      Contains("wait"));
  CHECK_THAT(hazard_in("again: atom .exch.b32 a, [at], 1; setp.ne.u32 q, a, 0; @q bra busy; mov.u32 b, 1; "
                       "busy: setp.eq.u32 p, b, 0; @p bra again;"),
             Contains("lock"));
  CHECK_THAT(
      hazard_in("",
                ".func (.reg .b32 r) take(.reg .b64 x) { atom.exch.b32 r, [x], 1; add.u32 r, r, 0; ret; }"),
      Contains("lock"));
  CHECK_THAT(hazard_in("again: mad.wide.u32 at, b, 4, at; ld.global.u32 a, [at]; setp.eq.u32 q, a, 0; @q bra "
                       "same; add.u32 b, b, 1; "
                       "same: membar.gl; setp.lt.u32 p, b, t; @p bra again;"),
             Contains("membar.gl"));
  CHECK_THAT(hazard_in("", ".func (.reg .b32 r) peek(.reg .b64 x) { membar.gl; ld.u32 r, [x]; ret; }"),
             Contains("membar.gl"));
  CHECK_THAT(hazard_in("call elsewhere;", ".extern .func elsewhere();"), Contains("call"));
}

TEST_CASE("a loop that only works through memory is not") {
  CHECK(hazard_in("again: ld.global.u32 a, [at]; add.u64 at, at, 4; setp.ne.u32 p, a, 0; @p bra again;")
            .empty());
  CHECK(
      hazard_in("again: atom.global.add.u32 a, [at], 1; add.u32 t, t, 32; setp.lt.u32 p, t, n; @p bra again;")
          .empty());
  CHECK(hazard_in("again: ld.shared.u32 a, [flag]; add.u32 b, b, a; sub.u32 n, n, 1; setp.ne.u32 p, n, 0; @p "
                  "bra again;")
            .empty());
  CHECK(hazard_in("again: st.shared.u32 [flag], b; add.u32 b, b, 1; ld.global.u32 a, [at]; setp.lt.u32 p, b, "
                  "a; @p bra again;")
            .empty());
  CHECK(hazard_in("ld.global.u32 a, [at]; membar.gl; st.global.u32 [at+4], a;").empty());
  CHECK(hazard_in("atom.global.add.u32 a, [at], 1; st.global.u32 [at+4], a;").empty());
}

TEST_CASE("an instruction for the whole warp is refused where the warp may have diverged") {
  const std::string by_thread = "setp.lt.u32 p, t, 5; ";
  for (const std::string& body : {
           by_thread + "@p bra skip; " + shuffle() + "skip: mov.u32 b, 1;",
           by_thread + "@p " + shuffle(),
           by_thread + "@p ret; " + shuffle(),
           by_thread + "@p bra other; bra done; other: bar.warp.sync -1; done: mov.u32 b, 1;",
           by_thread + "@p bra cold; back: mov.u32 b, 1; ret; cold: activemask.b32 a; bra back;",
           by_thread + "@p bra skip; barrier.sync 0; skip: mov.u32 b, 1;",
           "again: " + shuffle() + "add.u32 t, t, 32; setp.lt.u32 p, t, n; @p bra again;",
           // The thread's number decides by way of a branch, of memory, and of its own stack.
           by_thread + "mov.u32 b, 0; @p bra set; mov.u32 b, 1; set: setp.eq.u32 q, b, 0; @q bra skip; " +
               shuffle() + "skip:",
           "mad.wide.u32 at, t, 4, at; ld.global.u32 b, [at]; setp.eq.u32 q, b, 0; @q bra skip; " +
               shuffle() + "skip:",
           "st.local.u32 [own], t; ld.local.u32 b, [own]; setp.eq.u32 q, b, 0; @q bra skip; " + shuffle() +
               "skip:",
           "{ setp.lt.u32 p, n, 5; @p bra skip; skip: } { " + by_thread + "@p bra skip; " + shuffle() +
               "skip: }",
       }) {
    CAPTURE(body);
    CHECK_THAT(hazard_in(body), Catch::Contains("diverged"));
  }
  CHECK_THAT(hazard_in("", ".func f() { .reg .b32 a; " + shuffle() + "ret; }"), Catch::Contains("callers"));
}

TEST_CASE("and taken where all its threads are together") {
  const std::string by_thread = "setp.lt.u32 p, t, 5; ";
  for (const std::string& body : {
           shuffle(),
           by_thread + "@p bra join; mov.u32 a, 1; join: " + shuffle(),
           "again: add.u32 t, t, 32; setp.lt.u32 p, t, n; @p bra again; " + shuffle() + "bar.sync 0;",
           "mov.u32 b, %ctaid.x; setp.lt.u32 p, b, n; @p bra skip; " + shuffle() + "skip:",
           "again: " + shuffle() + "sub.u32 n, n, 1; setp.ne.u32 p, n, 0; @p bra again;",
           by_thread + "@p bra leave; bar.sync 0; leave:",
       }) {
    CAPTURE(body);
    CHECK(hazard_in(body).empty());
  }
}

TEST_CASE("a kernel must fit the new target's limits") {
  using Catch::Contains;
  CHECK(limit_in("90a", ".entry k() { .shared .b32 a[12288]; ret; }", {90}).empty());
  CHECK_THAT(limit_in("90a", ".entry k() { .shared .v2.b32 a[3][2049]; ret; }", {90}),
             Contains("shared memory"));
  CHECK_THAT(
      limit_in("90a", ".extern .shared .b8 a[60000]; .entry k() { .reg .b32 x; ld.shared.b32 x, [a]; ret; }",
               {90}),
      Contains("shared memory"));
  const std::string two =
      ".shared .b8 a[32768]; .shared .b8 b[32768]; .entry k() { .reg .b32 x; ld.shared.b32 x, [a]; ";
  CHECK(limit_in("90a", two + "ret; } .entry l() { .reg .b32 x; ld.shared.b32 x, [b]; ret; }", {90}).empty());
  CHECK_THAT(limit_in("90a", two + "ld.shared.b32 x, [b+4]; ret; }", {90}), Contains("65536 bytes"));
  CHECK_THAT(limit_in("80", ".entry k() .maxntid 256, 2, 1 .minnctapersm 4 { ret; }", {75}),
             Contains("4 blocks of 512"));
  CHECK(limit_in("80", ".entry k() .maxntid 256, 2, 1 .minnctapersm 4 { ret; }", {70}).empty());
  CHECK(find_retarget_obstacle(".version 8.1 .target sm_70 .entry k(.param .b8 a[5000]) { ret; }", {61})
            .has_value());
}

}  // namespace cudashim
