// The cache has a small entry for the findings of each PTX, and a large one for each fatbin entry that is
// made of it. So `check` and observing, which need only the findings, share those with the shim and store
// little.
#include "loader/repair/lowerings.h"

#include "loader/rules_digest.h"
#include "loader/support/json.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

using namespace std::chrono_literals;
using nlohmann::json;

// Smaller code is lowered again in less time than a file server takes to open a file.
constexpr std::size_t kSmallestCachedCode = std::size_t{8} << 10;
// The largest real modules take under a second. After this, a process does the work itself.
constexpr std::chrono::seconds kPatience = 10s;

// A rule is stored as its place in this list, which is the same wherever the key is.
std::vector<const Rule*> all_rules() { return rules_after({}); }

// As CBOR, since a form may hold bytes that are not UTF-8.
std::string as_bytes(const json& fields) {
  std::string bytes;
  json::to_cbor(fields, bytes);
  return bytes;
}

std::string encode_findings(const PtxFindings& findings) {
  json fields{{"rules", json::array()}, {"unknown", json::array()}};
  const std::vector<const Rule*> rules = all_rules();
  for (const Rule* rule : findings.rewritten)
    fields["rules"].push_back(std::ranges::find(rules, rule) - rules.begin());
  for (const auto& [form, line] : findings.unknown)
    fields["unknown"].push_back({{"form", form}, {"line", line}});
  if (findings.narrowed) fields["narrowed"] = findings.narrowed->str();
  if (const auto& obstacle = findings.obstacle) {
    fields["obstacle"] = {{"feature", obstacle->feature},
                          {"needs", obstacle->needs.str()},
                          {"needs_driver", obstacle->needs_driver},
                          {"line", obstacle->line}};
  }
  return as_bytes(fields);
}

PtxFindings decode_findings(const std::string& bytes) {
  const json fields = json::from_cbor(bytes);
  PtxFindings findings;
  for (const json& place : fields.at("rules")) findings.rewritten.push_back(all_rules().at(place));
  for (const json& form : fields.at("unknown"))
    findings.unknown.push_back({form.at("form"), form.at("line")});
  findings.narrowed = Arch::parse(fields.value("narrowed", ""));
  if (const auto obstacle = fields.find("obstacle"); obstacle != fields.end()) {
    findings.obstacle = {obstacle->at("feature"), PtxIsa::parse(obstacle->value("needs", "")).value(),
                         obstacle->at("needs_driver"), obstacle->at("line")};
  }
  return findings;
}

std::string encode_obstacle(const std::optional<RetargetObstacle>& obstacle) {
  return as_bytes(
      obstacle ? json{{"kind", obstacle->kind}, {"what", obstacle->what}, {"line", obstacle->line}} : json());
}

std::optional<RetargetObstacle> decode_obstacle(const std::string& bytes) {
  const json fields = json::from_cbor(bytes);
  if (fields.is_null()) return std::nullopt;
  return RetargetObstacle{fields.at("kind"), fields.at("what"), fields.at("line")};
}

}  // namespace

std::string Lowerings::remembered(const StoredCode& code, const std::string& recipe,
                                  const std::function<std::string()>& make) {
  if (!cache_ || code.bytes.size() < kSmallestCachedCode) return make();
  std::string& of_code = digests_[code.address()];
  if (of_code.empty()) of_code = digest({code.header, code.bytes});
  const std::string name = "repair-" + digest({kRulesDigest, of_code, recipe});
  return cache_().load_or_make(name, kPatience, [](std::string_view) { return true; }, make).value();
}

LoweredPtx& Lowerings::lowered(const PtxSource& source, PtxIsa isa) {
  const std::tuple key(source.address(), source.target(), isa);
  if (const auto known = done_.find(key); known != done_.end()) return known->second;
  LoweredPtx result;
  const auto lower = [&] {
    result = lower_ptx(source.text(), isa);
    return encode_findings(result.findings);
  };
  if (source.isa() > isa)
    result.findings = decode_findings(remembered(source.stored(), "findings " + source.recipe(isa), lower));
  if (keep_ == Keep::findings || result.findings.obstacle) std::string().swap(result.text);
  return done_.emplace(key, std::move(result)).first->second;
}

const std::optional<RetargetObstacle>& Lowerings::retarget_obstacle(const PtxSource& source, Arch target) {
  const std::pair key(source.address(), target);
  if (const auto known = retarget_obstacles_.find(key); known != retarget_obstacles_.end())
    return known->second;
  const auto find = [&] {
    const std::string text = source.text();
    return encode_obstacle(read_ptx_header(text)
                               ? find_retarget_obstacle(text, target)
                               : RetargetObstacle{RetargetObstacle::Kind::form, "its header", 1});
  };
  const std::string recipe = fmt::format("obstacle for {} {}", target.str(), source.recipe(source.isa()));
  auto obstacle = decode_obstacle(remembered(source.stored(), recipe, find));
  return retarget_obstacles_[key] = std::move(obstacle);
}

const PtxFindings& Lowerings::findings(const PtxSource& source, PtxIsa isa) {
  return lowered(source, isa).findings;
}

std::string Lowerings::text(const PtxSource& source, PtxIsa isa) {
  if (source.isa() <= isa) return source.text();
  LoweredPtx& known = lowered(source, isa);
  // It is handed over and not copied, since it may take tens of megabytes and is seldom needed twice.
  if (!known.text.empty()) return std::exchange(known.text, {});
  const bool needs_only_a_header = known.findings.rewritten.empty() && !known.findings.narrowed;
  return needs_only_a_header ? with_version(source.text(), isa) : lower_ptx(source.text(), isa).text;
}

}  // namespace cudashim
