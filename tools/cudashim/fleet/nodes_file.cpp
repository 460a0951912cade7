// Reads a list of nodes. Declared in fleet.h.
//
// pdsh and clush put "host: " before each line, and mix the lines of their hosts. So the lines are first
// sorted by host. Each host's lines are then JSON documents, or nvidia-smi's CSV. Everything is read in lower
// case.
#include <unistd.h>

#include <iostream>
#include <map>
#include <nlohmann/json.hpp>

#include "loader/node/gpu_names.h"
#include "tools/cudashim/fleet/fleet.h"
#include "tools/cudashim/support/json_values.h"
#include "tools/cudashim/support/saved_text.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

using nlohmann::json;

struct NodesLine {
  std::size_t number;
  // As it was written, and in lower case without its host.
  std::string_view original;
  std::string_view text;
};

// A node as its file describes it.
struct ListedNode {
  std::string driver;
  // Each GPU's name, and its compute capability, which counts if the name is unknown. Either may be empty.
  std::set<std::pair<std::string, std::string>> gpus = {};
  std::string processor = {};

  auto operator<=>(const ListedNode&) const = default;
};

// The length of the host's name before ": ", or 0.
std::size_t host_length(std::string_view line) {
  const std::size_t end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-[],");
  // A PCI address, such as 00000000:17:00.0, is not one.
  const bool is_address = line.starts_with("0000") && line.find_first_not_of('0') == end;
  return end != std::string_view::npos && line[end] == ':' && !is_address ? end : 0;
}

// clush and dshbak write several hosts as "gpu[01-04,07],login1".
std::size_t count_hosts(std::string_view hosts) {
  std::size_t count = 0;
  std::size_t of_name = 1;
  for (std::size_t at = 0; at < hosts.size(); ++at) {
    if (hosts[at] == ',') count += std::exchange(of_name, 1);
    if (hosts[at] != '[') continue;
    const std::string_view ranges = hosts.substr(at + 1, hosts.find(']', at) - at - 1);
    long in_ranges = 0;
    for (const std::string_view range : split(ranges, ",")) {
      const auto number_at = [&](std::size_t start) {
        return strtol(std::string(range.substr(start, 9)).c_str(), nullptr, 10);
      };
      in_ranges += std::max(number_at(range.find('-') + 1) - number_at(0) + 1, 1L);
    }
    of_name *= static_cast<std::size_t>(in_ranges);
    at += ranges.size();
  }
  return count + of_name;
}

// How many more brackets a line of JSON opens than it closes.
int brackets_opened_in(std::string_view line) {
  int count = 0;
  bool is_in_string = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char next = line[at];
    at += next == '\\';
    is_in_string ^= next == '"';
    if (!is_in_string) count += (next == '{' || next == '[') - (next == '}' || next == ']');
  }
  return count;
}

// Empty ones are kept, so that they match a header's.
std::vector<std::string> fields_of(std::string_view line) {
  std::vector<std::string> fields(1);
  for (const char next : line) {
    if (next == ',' || next == ';' || next == '\t') {
      fields.emplace_back();
    } else if (next != '"') {
      fields.back() += next;
    }
  }
  for (std::string& field : fields) field = std::string(trim(field));
  return fields;
}

// Which field is which, in nvidia-smi's CSV.
struct Columns {
  std::size_t count;
  std::size_t name;
  std::size_t driver;
  std::size_t capability;

  // Nothing unless the fields are a header.
  static std::optional<Columns> named_in(const std::vector<std::string>& fields) {
    const auto index_of = [&](std::initializer_list<std::string_view> names) {
      return static_cast<std::size_t>(std::ranges::find_first_of(fields, names) - fields.begin());
    };
    const Columns columns{fields.size(), index_of({"name", "gpu_name"}),
                          index_of({"driver_version", "driver version"}), index_of({"compute_cap"})};
    return std::max(columns.name, columns.driver) < fields.size() ? std::optional(columns) : std::nullopt;
  }

  // Without a header, the values must show it. Nothing if they leave it open.
  static std::optional<Columns> shown_by(const std::vector<std::string>& fields) {
    // The field with the highest rank above 0, if only one has it.
    const auto best_by = [&](auto rank_of) {
      const std::vector<int> ranks = mapped(fields, rank_of);
      const auto best = std::ranges::max_element(ranks);
      return *best > 0 && std::ranges::count(ranks, *best) == 1
                 ? static_cast<std::size_t>(best - ranks.begin())
                 : fields.size();
    };
    const auto as_name = [](const std::string& field) {
      if (field.empty() || !isalpha(static_cast<unsigned char>(field.front())) || field.starts_with("gpu-"))
        return 0;
      const bool has_brand =
          contains(" nvidia tesla quadro grid geforce titan ", ' ' + field.substr(0, field.find(' ')) + ' ');
      return has_brand ? 2 : 1;
    };
    // A power limit, such as 300.00, looks like a driver's version of two numbers.
    const auto as_driver = [](const std::string& field) {
      return !DriverVersion::parse(field) || field.ends_with(".00")
                 ? 0
                 : static_cast<int>(std::ranges::count(field, '.'));
    };
    const auto as_capability = [](const std::string& field) {
      return int(field.size() <= 4 && CudaVersion::parse(field));
    };
    const Columns columns{fields.size(), best_by(as_name), best_by(as_driver), best_by(as_capability)};
    return std::max(columns.name, columns.driver) < fields.size() ? std::optional(columns) : std::nullopt;
  }
};

struct GpuLine {
  NodesLine line;
  ListedNode gpu;
};

// By anything that a cloud or NVIDIA's operators put on a node that has one.
bool shows_gpu(const json& node) {
  const auto has_sign = [&](const char* place) {
    for (const auto& [key, value] : value_at(node, place).items()) {
      const bool is_about_gpu = (key.starts_with("nvidia.com/") && !contains(key, ".deploy.")) ||
                                contains(key, "10de.present") ||
                                (contains(key, "accelerator") && contains(value.dump(), "nvidia"));
      if (is_about_gpu && value != "0" && value != "false") return true;
    }
    return false;
  };
  return has_sign("/metadata/labels") || has_sign("/status/capacity");
}

class NodesReader {
 public:
  NodesReader(const std::string& file, const std::string& processor) : fleet_{file}, processor_(processor) {}

  Fleet read(std::string_view original) {
    const std::string lower = lowercase(original);
    std::map<std::string_view, std::vector<NodesLine>> by_host;
    std::vector<NodesLine> lines;
    for (std::size_t number = 1; const std::string_view whole : lines_of(lower)) {
      if (const std::string_view line = trim(whole);
          line.find_first_not_of(",;") != std::string_view::npos && !line.starts_with('#'))
        lines.push_back({number,
                         original.substr(static_cast<std::size_t>(line.data() - lower.data()), line.size()),
                         line});
      ++number;
    }
    const auto is_rule = [&](std::size_t index) {
      return index < lines.size() && lines[index].text.starts_with("-----");
    };
    // `clush -b` and dshbak write the hosts once, between two rules.
    std::string_view heading;
    for (std::size_t index = 0; index < lines.size(); ++index) {
      NodesLine line = lines[index];
      if (is_rule(index) && is_rule(index + 2)) {
        heading = lines[index + 1].text.substr(0, lines[index + 1].text.find(" ("));
        index += 2;
        continue;
      }
      const std::string_view host = line.text.substr(0, host_length(line.text));
      if (!host.empty()) line.text = trim(line.text.substr(host.size() + 1));
      if (!line.text.empty()) by_host[host.empty() ? heading : host].push_back(line);
    }
    for (const auto& [host, of_host] : by_host) read_lines(std::string(host), of_host);
    std::ranges::sort(fleet_.pools, {}, [](const Pool& pool) {
      return std::tuple(pool.driver().cuda, pool.driver().name, pool.archs(), pool.gpu_names(),
                        processor_of(pool.machines.front()));
    });
    for (Pool& pool : fleet_.pools) std::ranges::sort(pool.hosts);
    return std::move(fleet_);
  }

 private:
  void note_unread(const std::string& place, std::string_view why) {
    fleet_.unread.push_back(
        fmt::format("{}{}: {}", fleet_.file == "-" ? "standard input" : fleet_.file, place, why));
  }

  static std::string place_of(const NodesLine& line) {
    return fmt::format(":{} ({})", line.number, line.original.substr(0, 120));
  }

  // Throws WrongUse.
  std::size_t make_pool(const ListedNode& node) {
    Pool pool;
    for (const auto& [name, capability] : node.gpus) {
      const bool goes_by_name = capability.empty() || find_gpu_model(name);
      const std::string& processor = node.processor.empty() ? processor_ : node.processor;
      Machine machine{parse_driver(node.driver), parse_gpu(goes_by_name ? name : capability, processor)};
      machine.gpu.takes_compat &= takes_compat(name);
      if (std::ranges::count(pool.machines, machine.gpu.name,
                             [](const Machine& one) { return one.gpu.name; }) == 0)
        pool.machines.push_back(machine);
    }
    std::ranges::sort(pool.machines, {},
                      [](const Machine& one) { return std::pair(one.gpu.arch, one.gpu.name); });
    const bool all_take_compat =
        std::ranges::all_of(pool.machines, [](const Machine& one) { return one.gpu.takes_compat; });
    for (Machine& machine : pool.machines) machine.gpu.takes_compat = all_take_compat;
    const auto key_of = [](const Pool& one) {
      return std::tuple(one.driver().name, one.gpu_names(), one.machines.front().gpu.takes_compat,
                        processor_of(one.machines.front()));
    };
    const auto index = static_cast<std::size_t>(std::ranges::find(fleet_.pools, key_of(pool), key_of) -
                                                fleet_.pools.begin());
    if (index == fleet_.pools.size()) fleet_.pools.push_back(std::move(pool));
    return index;
  }

  // Each description is looked up in the tables only once.
  void add_node(const ListedNode& node, const std::string& host, const std::string& place) {
    const auto [known, is_new] = described_.try_emplace(node);
    auto& [pool, fault] = known->second;
    try {
      if (is_new) pool = make_pool(node);
    } catch (const WrongUse& problem) {
      // These messages start with the name of an option.
      const std::string_view message = problem.what();
      fault = message.substr(message.find(' ') + 1);
    }
    if (!fault.empty()) return note_unread(place, fault);
    fleet_.pools[pool].nodes += count_hosts(host);
    if (!host.empty()) fleet_.pools[pool].hosts.push_back(host);
  }

  void read_kubernetes_node(const json& node) {
    const auto label = [&](const std::string& name) {
      return text_at(node, "/metadata/labels/nvidia.com~1" + name);
    };
    const std::string name = text_at(node, "/metadata/name");
    std::string driver = label("cuda.driver-version.full");
    for (const char* part : {"major", "minor", "rev"}) {
      const std::string number = label("cuda.driver." + std::string(part));
      if (label("cuda.driver-version.full").empty() && !number.empty())
        driver += (driver.empty() ? "" : ".") + number;
    }
    const std::string product = label("gpu.product");
    const std::string capability = label("gpu.compute.major").empty()
                                       ? ""
                                       : label("gpu.compute.major") + '.' + label("gpu.compute.minor");
    const std::string processor = text_at(node, "/metadata/labels/kubernetes.io~1arch");
    if (!driver.empty() && !(product + capability).empty()) {
      add_node({driver,
                {{product.substr(0, product.rfind("-shared")), capability}},
                processor.empty() ? text_at(node, "/status/nodeinfo/architecture") : processor},
               name, ", node " + name);
    } else if (shows_gpu(node)) {
      note_unread(
          ", node " + name,
          "it has a GPU, but not the labels of NVIDIA's GPU feature discovery for its model and its driver");
    } else {
      ++fleet_.nodes_without_gpu;
    }
  }

  void read_doctors_report(const json& report, const std::string& host, const std::string& place) {
    const std::string kernel = text_at(report, "/kernel/version");
    ListedNode node{
        kernel.empty() ? text_at(report, "/selected/cuda") : kernel, {}, text_at(report, "/processor")};
    for (const json& gpu : report.at("gpus")) node.gpus.emplace(text_at(gpu, "/name"), text_at(gpu, "/arch"));
    if (!node.gpus.empty() && !node.driver.empty()) {
      add_node(node, host.empty() ? text_at(report, "/host") : host, place);
    } else if (text_at(report, "/status") == "no-gpu") {
      ++fleet_.nodes_without_gpu;
    } else {
      note_unread(place, "doctor could not tell this node's GPU and driver. Its verdict is: " +
                             text_at(report, "/verdict"));
    }
  }

  void read_document(const json& document, const std::string& host, const std::string& place, int depth = 0) {
    if (document.contains("gpus")) return read_doctors_report(document, host, place);
    if (document.contains("metadata") && !document.contains("items")) return read_kubernetes_node(document);
    const json& items = document.contains("items") ? document.at("items") : document;
    if (!items.is_array() || depth > 4)
      return note_unread(place, "this JSON is from neither `kubectl get nodes` nor `cudashim doctor`");
    for (const json& item : items) read_document(item, host, place, depth + 1);
  }

  // Returns how many of the lines it has used.
  std::size_t read_json(const std::string& host, std::span<const NodesLine> lines) {
    std::string text;
    std::size_t count = 0;
    for (int open = 0; count < lines.size() && (count == 0 || open > 0); ++count) {
      open += brackets_opened_in(lines[count].text);
      text += lines[count].text;
    }
    const std::string place = fmt::format(":{}", lines.front().number);
    const json document = json::parse(text, nullptr, false);
    if (document.is_discarded()) {
      note_unread(place, fmt::format("the JSON from this line to line {} is not valid, or is cut short",
                                     lines[count - 1].number));
    } else {
      read_document(document, host, place);
    }
    return count;
  }

  // nvidia-smi prints a line for each GPU. Without a host or a header, nothing shows where a node ends.
  void add_gpu_lines(const std::string& host, const std::optional<NodesLine>& header, bool has_other_headers,
                     const std::vector<GpuLine>& lines) {
    constexpr std::size_t kMostGpusInNode = 16;
    if (lines.empty()) return header ? note_unread(place_of(*header), "no GPU follows this header") : void();
    ListedNode whole = lines.front().gpu;
    bool has_one_driver = true;
    for (const GpuLine& one : lines) {
      has_one_driver &= one.gpu.driver == whole.driver;
      whole.gpus.insert(*one.gpu.gpus.begin());
    }
    // Different GPUs below a file's only header are more likely a table of nodes.
    const bool is_one_answer =
        header && lines.size() <= kMostGpusInNode && (has_other_headers || whole.gpus.size() == 1);
    if (has_one_driver && (!host.empty() || is_one_answer))
      return add_node(whole, host, place_of(lines.front().line));
    for (const GpuLine& one : lines) add_node(one.gpu, host, place_of(one.line));
  }

  void read_lines(const std::string& host, std::span<const NodesLine> lines) {
    std::vector<GpuLine> gpu_lines;
    std::optional<NodesLine> header;
    bool has_other_headers = false;
    for (std::size_t used = 1; !lines.empty(); lines = lines.subspan(std::exchange(used, 1))) {
      const NodesLine& line = lines.front();
      if (line.text.starts_with('{') || line.text == "[" || line.text.starts_with("[{")) {
        used = read_json(host, lines);
        continue;
      }
      const std::vector<std::string> fields = fields_of(line.text);
      if (const auto named = Columns::named_in(fields)) {
        has_other_headers = header.has_value();
        if (host.empty()) add_gpu_lines(host, header, has_other_headers, std::exchange(gpu_lines, {}));
        std::tie(header, columns_) = std::pair(line, named);
      } else if (const auto columns =
                     columns_ && columns_->count == fields.size() ? columns_ : Columns::shown_by(fields)) {
        const std::string capability = columns->capability < fields.size() ? fields[columns->capability] : "";
        gpu_lines.push_back({line, {fields[columns->driver], {{fields[columns->name], capability}}}});
      } else {
        note_unread(place_of(line),
                    "it does not have one GPU's name and one driver's version, like `Tesla T4, 535.104.05`");
      }
    }
    // One header may stand above the lines of all hosts.
    if (host.empty() && gpu_lines.empty() && !has_other_headers) return;
    add_gpu_lines(host, header, has_other_headers, gpu_lines);
  }

  Fleet fleet_;
  const std::string& processor_;
  // The index of each description's pool, or why it has none.
  std::map<ListedNode, std::pair<std::size_t, std::string>> described_;
  // Of the last header.
  std::optional<Columns> columns_;
};

}  // namespace

Fleet read_fleet(const std::string& file, const std::string& processor) {
  parse_processor(processor);
  constexpr std::size_t kLongestFile = std::size_t{1} << 30;
  // It may be a pipe.
  const Fd input(file == "-" ? dup(STDIN_FILENO) : open(file.c_str(), O_RDONLY | O_CLOEXEC));
  const auto bytes = input ? read_all(input, kLongestFile) : std::nullopt;
  if (!bytes) throw WrongUse("cannot read " + file + ": it is missing, unreadable, or larger than 1 GiB");
  Fleet fleet = NodesReader(file, processor).read(plain_text(*bytes));
  for (const std::string& problem : fleet.unread)
    std::cerr << "cudashim: cannot read " << printable(problem) << '\n';
  if (fleet.pools.empty())
    throw WrongUse(
        "--nodes lists no node with a GPU. Give it the output of `kubectl get nodes -o json`, of `nvidia-smi "
        "--query-gpu=name,driver_version --format=csv`, or of `cudashim doctor --json`");
  return fleet;
}

}  // namespace cudashim::cli
