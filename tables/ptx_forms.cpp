// Compiles in ptx_forms.inc, which `tools/dev tables` generates.
#include "tables/ptx_forms.h"

namespace cudashim {

FormTable ptx_forms() {
  using namespace std::string_view_literals;
  return {
#include "tables/ptx_forms.inc"
  };
}

}  // namespace cudashim
