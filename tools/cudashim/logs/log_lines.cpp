// Our lines are flat objects in ASCII, and a quote inside a string is escaped. So wherever `{"` and a letter
// stand, a new line of ours may start, even if the one before it has no end.
#include "tools/cudashim/logs/log_lines.h"

#include <unistd.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "loader/support/text.h"
#include "tools/cudashim/deployed/input_kind.h"
#include "tools/cudashim/support/archive.h"

namespace cudashim::cli {
namespace {

using nlohmann::json;

// Every release has written these fields.
bool is_ours(const json& object) {
  return object.is_object() && std::ranges::all_of(std::array{"event", "outcome", "message", "host", "pid"},
                                                   [&](const char* field) { return object.contains(field); });
}

// The fields are in alphabetical order, and differ between events and releases.
bool is_part_of_ours(std::string_view piece) {
  const auto has = [&](std::string_view text) { return contains(piece, text); };
  return piece.starts_with(R"({"arch")") || piece.starts_with(R"({"cud)") || has(R"("cudashim":)") ||
         has(R"("driver_ptx":)") || (has(R"("event":)") && has(R"("host":)")) ||
         (has(R"("rank":)") && has(R"("time":)"));
}

std::size_t next_object(std::string_view text, std::size_t from) {
  for (std::size_t at = from; (at = text.find("{\"", at)) != std::string_view::npos; ++at) {
    if (at + 2 == text.size() || isalpha(static_cast<unsigned char>(text[at + 2]))) return at;
  }
  return text.size();
}

json object_at_start_of(std::string_view text) {
  return json::parse(text.substr(0, text.rfind('}') + 1), nullptr, false);
}

class LogReader {
 public:
  explicit LogReader(const VisitLine& visit) : visit_(visit) {}

  void read_path(const Path& path, bool was_named) {
    std::error_code problem;
    // Everybody may write a site's log directory, so links to directories and pipes there are not followed.
    if (is_directory(path, problem) && (was_named || !is_symlink(path, problem))) {
      if (access(path.c_str(), R_OK | X_OK) != 0) return note_unread(path, strerror(errno));
      for (const std::string& name : list_directory(path)) read_path(path / name, false);
    } else if (was_named || is_regular_file(path, problem)) {
      const Fd file = was_named
                          ? Fd(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC))
                          : open_regular(path.c_str());
      if (!file) return note_unread(path, strerror(errno));
      try {
        read_file(file);
      } catch (const std::runtime_error& error) {
        note_unread(path, error.what());
      }
    }
  }

  LineCounts counts;

 private:
  void note_unread(const Path& path, std::string_view why) {
    counts.unread_files.push_back(fmt::format("{}: {}", path.string(), why));
  }

  void read_file(const Fd& file) {
    // A progress bar can make a line of gigabytes. Ours would be at its end.
    constexpr std::size_t kLongestLine = std::size_t{1} << 20;
    std::string buffer(kPieceSize, '\0');
    const Stream stream = gunzipped([&] {
      const ssize_t size = read(file.get(), buffer.data(), buffer.size());
      if (size < 0) throw std::system_error(errno, std::generic_category());
      return std::string_view(buffer.data(), static_cast<std::size_t>(size));
    });
    std::string_view piece = stream();
    if (is_compressed(piece))
      throw std::runtime_error("it is compressed, but not with gzip. Unpack it first");
    std::string line;
    for (; !piece.empty(); piece = stream()) {
      for (std::size_t end = 0; (end = piece.find('\n')) != std::string_view::npos;
           piece.remove_prefix(end + 1)) {
        read_line(line.append(piece.substr(0, end)));
        line.clear();
      }
      if (line.append(piece).size() > 2 * kLongestLine) line.erase(0, line.size() - kLongestLine);
    }
    read_line(line);
  }

  // A log collector puts the line into a field of its own JSON, as text or as an object.
  void read_fields(const json& wrapper, int depth) {
    for (const json& value : wrapper) {
      if (is_ours(value)) {
        take(value);
      } else if (value.is_structured() && depth < 4) {
        read_fields(value, depth + 1);
      } else if (value.is_string() && is_part_of_ours(value.get_ref<const std::string&>())) {
        find_ours_in(value.get_ref<const std::string&>(), depth + 1);
      }
    }
  }

  void read_line(std::string& line) {
    // This makes UTF-16 readable, which `>` writes in PowerShell.
    if (line.find('\0') != std::string::npos) std::erase(line, '\0');
    if (trim(line).empty()) return;
    const std::size_t before = counts.read + counts.cut;
    find_ours_in(line, 0);
    if (counts.read + counts.cut == before)
      ++(contains(line, "cudashim: ") || contains(line, "cudashim[") ? counts.text : counts.other);
  }

  void find_ours_in(std::string_view line, int depth) {
    const std::size_t start = line.find("{\"");
    const json whole = start == std::string_view::npos ? json() : object_at_start_of(line.substr(start));
    if (is_ours(whole)) {
      counts.cut += is_part_of_ours(line.substr(0, start));
      return take(whole);
    }
    if (whole.is_object()) return depth < 4 ? read_fields(whole, depth) : void();
    for (std::size_t at = 0, end = 0; at < line.size(); at = end) {
      end = next_object(line, at + 1);
      read_part_of_line(line.substr(at, end - at));
    }
  }

  void read_part_of_line(std::string_view part) {
    if (!is_part_of_ours(part)) return;
    if (const json object = object_at_start_of(part); is_ours(object)) return take(object);
    ++counts.cut;
  }

  void take(const json& line) {
    ++counts.read;
    visit_(line);
  }

  const VisitLine& visit_;
};

}  // namespace

LineCounts read_logs(const std::vector<std::string>& paths, const VisitLine& visit) {
  LogReader reader(visit);
  for (const std::string& path : paths) reader.read_path(path, true);
  return std::move(reader.counts);
}

}  // namespace cudashim::cli
