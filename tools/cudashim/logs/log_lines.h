// Finds cudashim's JSON lines in logs, among whatever else is there.
//
// A line may have a prefix from journalctl or kubectl, may follow a program's unfinished line, or may be a
// string inside a log collector's own JSON. A log is read in pieces, so it may be of any size.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "loader/support/files.h"

namespace cudashim::cli {

struct LineCounts {
  std::size_t read = 0;
  // Lines of ours that lack their start or their end.
  std::size_t cut = 0;
  // Lines of ours in the text format, which has no fields to count.
  std::size_t text = 0;
  // The programs' own output.
  std::size_t other = 0;
  // A sentence for each file that could not be read to its end.
  std::vector<std::string> unread_files;
};

using VisitLine = std::function<void(const nlohmann::json& line)>;

// Each path is a file, a directory, or "-" for standard input.
LineCounts read_logs(const std::vector<std::string>& paths, const VisitLine& visit);

}  // namespace cudashim::cli
