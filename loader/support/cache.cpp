// Entries, their locks and their eviction. Beside an entry NAME there may be:
//
//   NAME.lock       held with flock by the one process that is making the entry
//   NAME.HOST.TID   a draft, until it is renamed into place
//   NAME.trial      a mark that a process relies on the entry; left behind, it shows that the process died
//
// A failure here is a miss or repeated work, never an error. Storing also evicts, by mtime, what is over
// the size limit or has not been used for 90 days.
#include "loader/support/cache.h"

#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <random>
#include <tuple>

#include "loader/support/host.h"
#include "loader/support/text.h"
#include "loader/support/write_signals.h"

namespace cudashim {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kFormat = "cudashim-cache-1";
constexpr std::uint64_t kBlockSize = 4096;
constexpr std::chrono::seconds kUnusedLimit = 90 * 24h;
// Each is a round trip to a file server.
constexpr std::size_t kMostExamined = 256;
constexpr const char* kTrialSuffix = ".trial";

// CUDASHIM_CACHE_DIR may hold the user's other files. Ours are KIND-DIGEST, perhaps with a suffix.
bool is_entry_name(std::string_view name) {
  name = name.substr(0, name.find('.'));
  const std::size_t dash = name.find('-');
  const std::string_view kind = name.substr(0, dash);
  constexpr std::array kKinds{"probe", "version", "compiler", "code", "repair", "package"};
  return std::ranges::count(kKinds, kind) > 0 && name.size() == dash + 1 + kDigestLength &&
         name.find_first_not_of("0123456789abcdef", dash + 1) == std::string_view::npos;
}

// The kernel drops the lock when its holder dies. Where the file system has no locks, or the holder
// outlasts our patience, the caller goes on without: that only repeats work.
class EntryLock {
 public:
  EntryLock(int directory, const std::string& entry, std::chrono::seconds patience)
      : directory_(directory), name_(entry + ".lock") {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!held_ && std::chrono::steady_clock::now() < deadline) {
      file_ = Fd(openat(directory, name_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600));
      if (!file_) return;
      if (flock(file_.get(), LOCK_EX | LOCK_NB) == 0) {
        // The last holder may have unlinked this file after we opened it.
        struct stat status{};
        held_ = fstat(file_.get(), &status) == 0 && status.st_nlink > 0;
      } else if (errno == EWOULDBLOCK || errno == EINTR) {
        // Unlike sleep_for, this returns at a signal, so a fast timer cannot keep it from ending.
        usleep(10'000);
      } else {
        return;
      }
    }
  }

  ~EntryLock() {
    if (!held_) return;
    unlinkat(directory_, name_.c_str(), 0);
    // Closing would not do: a child forked meanwhile shares the lock.
    flock(file_.get(), LOCK_UN);
  }

 private:
  int directory_;
  std::string name_;
  Fd file_;
  bool held_ = false;
};

}  // namespace

Cache::Cache(const Settings& settings) : size_limit_(settings.cache_size) {
  if (!is_setuid() && size_limit_ > 0) std::tie(path_, directory_) = open_cache_directory(settings.cache_dir);
}

std::optional<std::string> Cache::load(const std::string& name) const {
  const Fd file = open_regular(name.c_str(), directory_.get());
  if (!file || !is_private(file)) return std::nullopt;
  auto bytes = read_all(file, size_limit_);
  const std::size_t header = kFormat.size() + kDigestLength;
  if (!bytes || bytes->size() < header || !bytes->starts_with(kFormat)) return std::nullopt;
  const std::string_view entry = *bytes;
  if (entry.substr(kFormat.size(), kDigestLength) != digest({name, entry.substr(header)}))
    return std::nullopt;

  // trim() goes by mtime. Once a day is enough, and spares a file server the writes of a large job.
  struct stat status{};
  if (fstat(file.get(), &status) == 0 && std::chrono::seconds(time(nullptr) - status.st_mtime) > 24h) {
    futimens(file.get(), nullptr);
  }
  bytes->erase(0, header);
  return bytes;
}

void Cache::store(const std::string& name, std::string_view value) const {
  const std::string header = std::string(kFormat) + digest({name, value});
  const std::size_t size = header.size() + value.size();
  if (!directory_ || size > size_limit_) return;
  const NoWriteSignals no_signals;
  const std::string draft = fmt::format("{}.{}.{}", name, host_name(), syscall(SYS_gettid));
  bool written = false;
  {
    const Fd file(openat(directory_.get(), draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (!file) return;
    written = write_all(file.get(), header) && write_all(file.get(), value);
  }
  if (!written || renameat(directory_.get(), draft.c_str(), directory_.get(), name.c_str()) != 0) {
    unlinkat(directory_.get(), draft.c_str(), 0);
  }
  // A library may store thousands of entries, and trimming lists the whole directory. So a process trims at
  // its first store, and then after each sixteenth of the size limit or each 32 entries.
  static constinit std::atomic<std::uint64_t> stores;
  static constinit std::atomic<std::uint64_t> untrimmed_bytes;
  if (stores++ % 32 != 0 && (untrimmed_bytes += std::max<std::uint64_t>(size, kBlockSize)) < size_limit_ / 16)
    return;
  untrimmed_bytes = 0;
  trim(name);
}

std::optional<std::string> Cache::load_or_make(
    const std::string& name, std::chrono::seconds patience,
    const std::function<bool(std::string_view)>& is_current,
    const std::function<std::optional<std::string>()>& make) const {
  if (!directory_) return make();
  if (auto value = load(name); value && is_current(*value)) return value;
  const EntryLock lock(directory_.get(), name, patience);
  if (auto value = load(name); value && is_current(*value)) return value;
  auto value = make();
  if (value) store(name, *value);
  return value;
}

// The processes that rely on the entry share a lock on the mark, and the kernel drops it when they die. The
// mark stays empty until it is locked, so that a new one is not taken for a crash.
void Cache::with_crash_mark(const std::string& name, const std::function<void()>& work) const {
  const std::string mark = name + kTrialSuffix;
  const Fd file(openat(directory_.get(), mark.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600));
  if (file && flock(file.get(), LOCK_SH | LOCK_NB) == 0) {
    const NoWriteSignals no_signals;
    write_all(file.get(), "!");
  }
  work();
  if (file) unlinkat(directory_.get(), mark.c_str(), 0);
}

bool Cache::has_crash_mark(const std::string& name) const {
  // NFS gives an exclusive lock only to a writer.
  const Fd mark(openat(directory_.get(), (name + kTrialSuffix).c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW));
  struct stat status{};
  return mark && flock(mark.get(), LOCK_EX | LOCK_NB) == 0 && fstat(mark.get(), &status) == 0 &&
         status.st_nlink > 0 && status.st_size > 0;
}

void Cache::forget_abandoned(const std::string& name) const {
  if (directory_) unlinkat(directory_.get(), (name + kTrialSuffix).c_str(), 0);
}

std::vector<std::string> Cache::entry_names() const {
  std::vector<std::string> names = directory_ ? list_directory(path_) : std::vector<std::string>();
  std::erase_if(names, [](const std::string& name) { return !is_entry_name(name); });
  return names;
}

std::vector<Cache::Entry> Cache::describe(std::vector<std::string> names) const {
  std::vector<Entry> found;
  for (std::string& name : names) {
    struct stat status{};
    if (fstatat(directory_.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0)
      found.push_back({std::move(name), static_cast<std::uint64_t>(status.st_size), status.st_mtime});
  }
  return found;
}

std::vector<Cache::Entry> Cache::entries() const { return describe(entry_names()); }

bool Cache::remove(const Entry& entry) const {
  return unlinkat(directory_.get(), entry.name.c_str(), 0) == 0;
}

// Of a large cache, each store holds a random sample to its share of the size.
void Cache::trim(const std::string& newest) const {
  const std::vector<std::string> names = entry_names();
  std::vector<std::string> sample;
  std::ranges::sample(names, std::back_inserter(sample), kMostExamined,
                      std::mt19937_64(std::hash<std::string>()(newest)));
  const bool is_complete = sample.size() == names.size();
  const std::uint64_t share = is_complete ? size_limit_ : size_limit_ / names.size() * sample.size();
  std::vector<Entry> newest_first = describe(std::move(sample));
  std::ranges::sort(newest_first, std::greater{}, &Entry::used_at);
  std::uint64_t total = 0;
  for (const Entry& entry : newest_first) {
    const std::chrono::seconds age(time(nullptr) - entry.used_at);
    // Locks and drafts belong to a running process, unless that was killed long ago.
    const bool in_progress = entry.name.find('.') != std::string::npos;
    if (!in_progress) total += std::max(entry.size, kBlockSize);
    const bool has_to_go = in_progress ? age > 24h : total > share || age > kUnusedLimit;
    if (has_to_go && entry.name != newest) remove(entry);
  }
}

}  // namespace cudashim
