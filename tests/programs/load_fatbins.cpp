// usage: load_fatbins FILE OFFSET SIZE
// Loads each fatbin of a section as a library, as cudart does when a process starts.
#include <cuda.h>
#include <fcntl.h>
#include <sys/mman.h>

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>

int main(int /*count*/, char** arguments) {
  const std::size_t start = std::stoul(arguments[2]);
  const std::size_t end = start + std::stoul(arguments[3]);
  const auto* file =
      static_cast<const char*>(mmap(nullptr, end, PROT_READ, MAP_PRIVATE, open(arguments[1], O_RDONLY), 0));
  int failures = cuInit(0) == CUDA_SUCCESS ? 0 : 1;
  for (std::size_t offset = start; offset < end; ++offset) {
    if (file[offset] == 0) continue;
    CUlibrary library = nullptr;
    CUlibraryOption preserved = CU_LIBRARY_BINARY_IS_PRESERVED;
    void* yes = &preserved;
    if (cuLibraryLoadData(&library, file + offset, nullptr, nullptr, 0, &preserved, &yes, 1) != CUDA_SUCCESS)
      ++failures;
    cuLibraryUnload(library);
    printf("image=%p\n", static_cast<const void*>(file + offset));
    std::uint64_t size = 0;
    memcpy(&size, file + offset + 8, sizeof size);
    offset += 15 + size;
  }
  printf("failures=%d\n", failures);
  return 0;
}
