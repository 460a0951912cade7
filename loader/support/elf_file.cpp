// The parts of an ELF file that need its section headers: symbols, their versions, and relocations.
//
// The file may be damaged, so a table that is missing or unreadable gives an empty result. Whether the file
// would load comes from elf_headers.h, but this is stricter: one whose section headers are cut off counts as
// truncated, although the system loader would take it.
#include "loader/support/elf_file.h"

#include <gelf.h>
#include <unistd.h>

#include <map>

#include "loader/support/text.h"

namespace cudashim {
namespace {

// The data of the first section of a type, and the section that holds its strings.
std::pair<Elf_Data*, std::size_t> table_of_type(Elf* elf, Elf64_Word type) {
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section));) {
    GElf_Shdr header{};
    if (gelf_getshdr(section, &header) && header.sh_type == type) {
      return {elf_getdata(section, nullptr), header.sh_link};
    }
  }
  return {};
}

// Loops end by this, and not at libelf's first error. libelf keeps its errors in thread-local storage, and
// glibc ends the process if it cannot allocate that.
template <class Entry>
int entries_in(const Elf_Data* table) {
  return table ? static_cast<int>(table->d_size / sizeof(Entry)) : 0;
}

std::string_view string_at(Elf* elf, std::size_t strings, std::size_t offset) {
  const char* text = elf_strptr(elf, strings, offset);
  return text ? text : "";
}

}  // namespace

std::string_view describe(Defect defect) {
  using enum Defect;
  return look_up(defect, {{none, "an undamaged library"},
                          {missing, "no such file"},
                          {dangling, "a link to a missing file"},
                          {unreadable, "not readable"},
                          {not_regular, "not a regular file"},
                          {empty, "an empty file"},
                          {not_elf, "not an ELF file, so not a library"},
                          {other_machine, "built for another machine: a different processor, or 32 bits"},
                          {not_library, "not a shared library"},
                          {truncated, "truncated"}});
}

void ElfFile::Close::operator()(Elf* elf) const { elf_end(elf); }

ElfFile::ElfFile(const Path& path) {
  struct stat status{};
  file_ = Fd(open_regular(path.c_str(), status));
  headers_ = read_elf_headers(file_.get(), status, arena_);
  if (arena_.has_run_out()) throw std::bad_alloc();
  if (defect() == Defect::missing && is_present(path)) headers_.defect = Defect::dangling;
  if (defect() == Defect::none && !headers_.has_all_sections) headers_.defect = Defect::truncated;
  // Read, not mapped: a file that shrinks under us must not raise SIGBUS.
  elf_version(EV_CURRENT);
  if (file_ && defect() != Defect::not_elf) elf_.reset(elf_begin(file_.get(), ELF_C_READ, nullptr));
}

std::vector<ElfFile::Symbol> ElfFile::dynamic_symbols() const {
  std::vector<Symbol> symbols;
  const auto [table, strings] = table_of_type(elf_.get(), SHT_DYNSYM);
  GElf_Sym symbol{};
  for (int index = 1; index < entries_in<Elf64_Sym>(table) && gelf_getsym(table, index, &symbol); ++index) {
    symbols.push_back({string_at(elf_.get(), strings, symbol.st_name), symbol.st_value,
                       symbol.st_shndx != SHN_UNDEF, GELF_ST_BIND(symbol.st_info) == STB_WEAK});
  }
  return symbols;
}

std::vector<ElfFile::Import> ElfFile::imports() const {
  std::map<int, Import> sources;
  const auto [needs, strings] = table_of_type(elf_.get(), SHT_GNU_verneed);
  // Each record gives the distance to the next, and the last 0.
  GElf_Verneed need{};
  for (int offset = 0; gelf_getverneed(needs, offset, &need); offset += static_cast<int>(need.vn_next)) {
    GElf_Vernaux version{};
    for (int at = offset + static_cast<int>(need.vn_aux); gelf_getvernaux(needs, at, &version);
         at += static_cast<int>(version.vna_next)) {
      sources[version.vna_other] = {
          {}, string_at(elf_.get(), strings, version.vna_name), string_at(elf_.get(), strings, need.vn_file)};
      if (version.vna_next == 0 || version.vna_next > needs->d_size) break;
    }
    if (need.vn_next == 0 || need.vn_next > needs->d_size) break;
  }
  Elf_Data* versions = table_of_type(elf_.get(), SHT_GNU_versym).first;
  std::vector<Import> found;
  int index = 0;
  for (const Symbol& symbol : dynamic_symbols()) {
    GElf_Versym version = 0;
    gelf_getversym(versions, ++index, &version);
    if (!symbol.defined && !symbol.weak) found.emplace_back(sources[version]).symbol = symbol.name;
  }
  return found;
}

std::set<std::string_view> ElfFile::imports_bound_at_load(bool with_calls) const {
  const std::vector<Symbol> symbols = dynamic_symbols();
  std::set<std::string_view> found;
  for (const Section& table : sections()) {
    if (table.name != ".rela.dyn" && !(with_calls && table.name == ".rela.plt")) continue;
    Elf_Data* const relocations =
        elf_getdata_rawchunk(elf_.get(), static_cast<std::int64_t>(table.offset), table.size, ELF_T_RELA);
    GElf_Rela relocation{};
    for (int index = 0;
         index < entries_in<Elf64_Rela>(relocations) && gelf_getrela(relocations, index, &relocation);
         ++index) {
      if (const std::size_t symbol = GELF_R_SYM(relocation.r_info) - 1; symbol < symbols.size())
        found.insert(symbols[symbol].name);
    }
  }
  return found;
}

std::vector<std::string_view> ElfFile::defined_versions() const {
  std::vector<std::string_view> names;
  const auto [versions, strings] = table_of_type(elf_.get(), SHT_GNU_verdef);
  GElf_Verdef version{};
  for (int offset = 0; gelf_getverdef(versions, offset, &version);
       offset += static_cast<int>(version.vd_next)) {
    if (GElf_Verdaux name{}; gelf_getverdaux(versions, offset + static_cast<int>(version.vd_aux), &name))
      names.push_back(string_at(elf_.get(), strings, name.vda_name));
    if (version.vd_next == 0 || version.vd_next > versions->d_size) break;
  }
  return names;
}

std::vector<ElfFile::Section> ElfFile::sections() const {
  std::vector<Section> found;
  std::size_t names = 0;
  if (elf_getshdrstrndx(elf_.get(), &names) != 0) return found;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section));) {
    GElf_Shdr header{};
    if (!gelf_getshdr(section, &header) || header.sh_type == SHT_NOBITS) continue;
    found.push_back(
        {string_at(elf_.get(), names, header.sh_name), header.sh_offset, header.sh_size, header.sh_addr,
         header.sh_type == SHT_PROGBITS,
         header.sh_type == SHT_PROGBITS && (header.sh_flags & (SHF_ALLOC | SHF_EXECINSTR)) == SHF_ALLOC});
  }
  return found;
}

std::optional<ElfFile::Section> ElfFile::section(std::string_view name) const {
  const std::vector<Section> all = sections();
  const auto found = std::ranges::find(all, name, &Section::name);
  return found == all.end() ? std::nullopt : std::optional(*found);
}

std::string ElfFile::read_at_address(std::uint64_t address, std::size_t size) const {
  GElf_Phdr segment{};
  for (int index = 0; gelf_getphdr(elf_.get(), index, &segment); ++index) {
    const std::uint64_t inside = address - segment.p_vaddr;
    if (segment.p_type == PT_LOAD && inside < segment.p_filesz) return read(segment.p_offset + inside, size);
  }
  return {};
}

}  // namespace cudashim
