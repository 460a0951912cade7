// usage: time_repairs PREFIX PTX
#include <cstdio>

#include "loader/image/ptx_lexer.h"
#include "loader/image/recompiler.h"
#include "tests/bench/stopwatch.h"

int main(int /*count*/, char** arguments) {
  using namespace cudashim;
  const std::string ptx(MappedFile(arguments[2]).bytes());
  std::string tenfold;
  for (int copy = 0; copy < 10; ++copy) tenfold += ptx;
  printf("lower=%f\n", median_nanoseconds(21, [&] { lower_ptx(ptx, {8, 2}); }));
  printf("lower_tenfold=%f\n", median_nanoseconds(21, [&] { lower_ptx(tenfold, {8, 2}); }));

  Context context({arguments[1]});
  const PtxUnit unit{ptx, {}, read_ptx_header(ptx)->target};
  const auto compile = [&] { Recompiler(context, {}, {12, 2}).compile(unit, {}, false); };
  printf("hit=%f\n", median_nanoseconds(21, compile));
  context.settings.cache_size = 0;
  printf("compile=%f\n", median_nanoseconds(5, compile));
  return 0;
}
