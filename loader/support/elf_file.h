// Reads an ELF file through libelf, without running any of it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "loader/support/elf_headers.h"
#include "loader/support/files.h"

struct Elf;

namespace cudashim {

std::string_view describe(Defect defect);

class ElfFile {
 public:
  struct Symbol {
    std::string_view name;
    std::uint64_t address;
    bool defined;
    bool weak;
  };
  struct Section {
    std::string_view name;
    std::uint64_t offset;
    std::uint64_t size;
    std::uint64_t address;
    bool is_program_data;
    // It is loaded, and is not machine code.
    bool is_loaded_data;
  };
  struct Import {
    std::string_view symbol;
    // Its version, if it has one, and the library that this names.
    std::string_view version;
    std::string_view source;
  };

  explicit ElfFile(const Path& path);

  Defect defect() const { return headers_.defect; }

  // The rest give empty results for what is not ELF. Names live as long as this object.
  std::vector<Symbol> dynamic_symbols() const;
  // The symbols that it cannot do without.
  std::vector<Import> imports() const;
  // Those among them that the loader binds at once. It never looks for one that no relocation names.
  std::set<std::string_view> imports_bound_at_load(bool with_calls) const;
  std::vector<std::string_view> defined_versions() const;
  std::vector<Section> sections() const;
  std::optional<Section> section(std::string_view name) const;
  const Links& links() const { return headers_.links; }
  const Fd& descriptor() const { return file_; }
  std::string read(std::uint64_t offset, std::size_t size) const { return read_part(file_, offset, size); }
  std::string read_at_address(std::uint64_t address, std::size_t size) const;

 private:
  struct Close {
    void operator()(Elf* elf) const;
  };

  Arena arena_;
  Fd file_;
  std::unique_ptr<Elf, Close> elf_;
  ElfHeaders headers_;
};

}  // namespace cudashim
