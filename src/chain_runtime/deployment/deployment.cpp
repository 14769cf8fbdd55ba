#include "chain_runtime/deployment/deployment.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>
#include <memory>
#include <sstream>

#include "support/json_builder.hpp"
#include "support/spelling.hpp"
#include "support/text_file.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

constexpr std::size_t kibibyte = 1024;
constexpr std::size_t mebibyte = 1024 * kibibyte;
constexpr std::size_t largest_file = 4 * mebibyte;
constexpr std::size_t largest_spec = 1024 * mebibyte;
constexpr std::size_t deepest_spec = 1024;
constexpr std::size_t longest_queue = 1'000'000'000;
constexpr std::size_t most_rows = 1'000'000'000;
constexpr std::size_t longest_party_name = 64;

bool is_safe_file_name(std::string_view name) {
  if (name.empty() || name.size() > longest_party_name) return false;
  if (name.starts_with('.') || name.starts_with('-')) return false;
  while (const auto character = first_character(name)) {
    const char32_t code = character->code;
    if (!continues_identifier(code) && code != '-' && code != '.') return false;
    name.remove_prefix(character->size);
  }
  return name.empty();
}

/// "512 KiB", "16MiB" or "1000".
std::optional<std::int64_t> parse_size(std::string_view text) {
  static const std::map<std::string, std::size_t> units{
      {"", 1}, {"b", 1}, {"kib", kibibyte}, {"mib", mebibyte}};
  std::uint32_t count = 0;
  const auto [end, problem] = std::from_chars(text.begin(), text.end(), count);
  const std::string rest = with_plain_spaces({end, text.end()});
  const auto unit = units.find(lower_case(rest.starts_with(' ') ? rest.substr(1) : rest));
  if (problem != std::errc{} || unit == units.end()) return std::nullopt;
  return static_cast<std::int64_t>(count * unit->second);
}

/// The number that `text` starts with, in its own digits, if JSON can spell it that way.
std::optional<Json> number_as_written(std::string_view text) {
  std::string digits(text.substr(0, text.find_first_of(" \t\r\n,]}#")));
  std::erase(digits, '_');
  const auto number = Json::parse(digits.starts_with('+') ? digits.substr(1) : digits);
  return number ? std::optional(*number) : std::nullopt;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines{text.substr(0, text.find('\n'))};
  while (lines.back().size() < text.size()) {
    text.remove_prefix(lines.back().size() + 1);
    lines.push_back(text.substr(0, text.find('\n')));
  }
  return lines;
}

struct Entry {
  Name key;
  const toml::node* value = nullptr;
};

/// The entries of a table, in the order written.
struct Section {
  Name name;
  std::vector<Entry> entries;

  const Entry* find(std::string_view key) const {
    const auto found =
        std::ranges::find_if(entries, [&](const Entry& entry) { return entry.key.text == key; });
    return found == entries.end() ? nullptr : &*found;
  }
};

/// Each function that takes an entry takes null for an absent one, and gives nothing for it.
class Reader {
 public:
  Reader(std::shared_ptr<const SourceFile> file, Diagnostics& diagnostics)
      : file_(std::move(file)),
        lines_(lines_of(file_->text)),
        folder_(std::filesystem::path(file_->name).parent_path()),
        absolute_folder_(std::filesystem::absolute(file_->name).parent_path()),
        diagnostics_(diagnostics) {}

  std::optional<Deployment> read() {
    try {
      const toml::table root = toml::parse(file_->text);
      return deployment(section_of({"the deployment", {file_, 0, 1}}, root));
    } catch (const toml::parse_error& error) {
      std::string message(error.description());
      if (message.starts_with("Error")) message.front() = 'e';
      report("syntax", std::move(message), place_of(error.source()));
      return std::nullopt;
    }
  }

 private:
  std::optional<Deployment> deployment(const Section& root) {
    allow_only(root, {"spec", "state", "sync", "retain", "party", "engagement", "values",
                      "procedure", "limits"});
    Deployment result{.folder = absolute_folder_};
    const auto spec = text(required(root, "spec", "\"protocol.rp\""));
    result.state = folder_ / text(root.find("state")).value_or(Name{"state"}).text;
    const Keeping usual = keeping(root, {});
    for (const Section& table : subsections(root.find("party"))) {
      result.parties.push_back(party(table, usual));
    }
    if (result.parties.empty()) {
      report("missing-key", "the deployment has no party", root.name.place,
             "add a table `[party.NAME]` for each");
    }
    for (const Section& table : subsections(root.find("engagement"))) {
      result.engagements.push_back(engagement(table));
    }
    result.values = settings(root.find("values"));
    for (const Section& table : subsections(root.find("procedure"))) {
      result.procedures.push_back(procedure(table));
    }
    if (const auto table = section(root.find("limits"))) read_limits(*table, result);
    if (!spec) return std::nullopt;
    result.spec = {folder_ / spec->text, spec->place};
    return result;
  }

  Deployment::Party party(const Section& table, const Keeping& usual) {
    if (!is_safe_file_name(table.name.text)) {
      report("bad-name", fmt::format("`{}` cannot name a party's state file", table.name.text),
             table.name.place,
             fmt::format("use up to {} letters, digits, `_`, `-` and `.`, and start with a letter",
                         longest_party_name));
    }
    allow_only(table,
               {"role", "speaks", "agent", "chain", "acks", "command", "sync", "retain", "values"});
    for (const auto* key : {"speaks", "acks", "command"}) {
      if (const Entry* entry = table.find(key); entry && !table.find("agent")) {
        report("no-agent", fmt::format("`{}` has `{}` but no agent", table.name.text, key),
               entry->key.place, R"(add `agent = "tcp://127.0.0.1:*"`, or remove this line)");
      }
    }
    return {.name = table.name,
            .role = text(required(table, "role", "\"ROLE\"")).value_or(Name{}),
            .speaks = text(table.find("speaks")),
            .agent = address(table.find("agent")),
            .chain = address(required(table, "chain", "\"tcp://127.0.0.1:*\"")).value_or(Address{}),
            .acks = flag(table.find("acks")),
            .command = command(table.find("command")),
            .keeping = keeping(table, usual),
            .values = settings(table.find("values"))};
  }

  Keeping keeping(const Section& table, Keeping usual) {
    static const std::map<std::string, Sync> levels{
        {"off", Sync::off}, {"normal", Sync::normal}, {"full", Sync::full}};
    if (const Entry* entry = table.find("sync")) {
      const auto level = levels.find(lower_case(entry->value->value_or(std::string())));
      if (level == levels.end()) expected(*entry, R"("full", "normal" or "off")");
      if (level != levels.end()) usual.sync = level->second;
    }
    usual.retain = duration(table.find("retain")).value_or(usual.retain);
    return usual;
  }

  Deployment::Engagement engagement(const Section& table) {
    if (table.name.text.empty()) report("bad-name", "an engagement needs a name", table.name.place);
    Deployment::Engagement result{.name = table.name};
    for (const Entry& entry : table.entries) {
      result.bindings.push_back({entry.key, text(&entry).value_or(Name{})});
    }
    return result;
  }

  Deployment::Procedure procedure(const Section& table) {
    allow_only(table, {"command", "timeout"});
    Deployment::Procedure result{table.name,
                                 command(required(table, "command", R"(["./program"])"))};
    result.timeout = duration(table.find("timeout")).value_or(result.timeout);
    return result;
  }

  std::vector<Deployment::Setting> settings(const Entry* entry) {
    std::vector<Deployment::Setting> result;
    for (const Entry& line : section(entry).value_or(Section{}).entries) {
      Deployment::Setting& setting = result.emplace_back(Deployment::Setting{line.key, json(line)});
      if (const auto* table = line.value->as_table(); table && table->size() == 1) {
        setting.variable = text(section_of(line.key, *table).find("env"));
      }
    }
    return result;
  }

  Json json(const Entry& entry) {
    const toml::node& node = *entry.value;
    if (const toml::table* table = node.as_table()) {
      ObjectBuilder object;
      for (const Entry& inner : section_of(entry.key, *table).entries) {
        object.add(inner.key.text, json(inner));
      }
      return object.build();
    }
    if (const toml::array* array = node.as_array()) {
      std::vector<Json> elements;
      elements.reserve(array->size());
      for (const toml::node& element : *array) elements.push_back(json({entry.key, &element}));
      return Json::list(elements);
    }
    if (node.is_number()) return number(entry);
    if (const auto* truth = node.as_boolean()) return Json::boolean(truth->get());
    if (const auto* string = node.as_string()) return Json::string(string->get());
    std::ostringstream date;
    date << toml::node_view(node);
    return Json::string(date.str());
  }

  Json number(const Entry& entry) {
    const auto from_there =
        std::string_view(file_->text).substr(offset_of(entry.value->source().begin));
    if (auto written = number_as_written(from_there)) return *std::move(written);
    if (const auto* whole = entry.value->as_integer()) return Json::integer(whole->get());
    expected(entry, "only numbers that JSON has");
    return {};
  }

  std::optional<Duration> duration(const Entry* entry) {
    if (!entry) return std::nullopt;
    const auto parsed = parse_duration(entry->value->value_exact<std::string>().value_or(""));
    if (parsed) return *parsed;
    expected(*entry, R"(a duration, such as "5s")");
    return std::nullopt;
  }

  void read_limits(const Section& table, Deployment& result) {
    allow_only(table, {"message_size", "message_depth", "hops", "queue", "backlog", "rows",
                       "spec_size", "spec_depth"});
    auto& [message, queue, rows, backlog] = result.limits;
    message.bytes = size(table.find("message_size"), highest_limits.bytes).value_or(message.bytes);
    message.depth =
        count(table.find("message_depth"), highest_limits.depth).value_or(message.depth);
    message.hops = count(table.find("hops"), highest_limits.hops).value_or(message.hops);
    queue = count(table.find("queue"), longest_queue).value_or(queue);
    backlog = count(table.find("backlog"), longest_queue).value_or(backlog);
    rows = count(table.find("rows"), most_rows).value_or(rows);
    result.spec_size = size(table.find("spec_size"), largest_spec);
    result.spec_depth = count(table.find("spec_depth"), deepest_spec);
  }

  std::optional<Address> address(const Entry* entry) {
    const auto written = text(entry);
    if (!written) return std::nullopt;
    const auto parsed = parse_address(written->text, absolute_folder_);
    if (!parsed) {
      report(parsed.error().code, parsed.error().message, written->place,
             "use `tcp://127.0.0.1:PORT` or `ipc://PATH`");
      return Address{};
    }
    if (parsed->has_free_port()) return *parsed;
    if (const auto [first, fresh] = addresses_.emplace(parsed->text, written->place); !fresh) {
      report(
          "address-taken",
          fmt::format("{} is given on line {} too", parsed->text, position_of(first->second).line),
          written->place, "give each its own, or let the system pick a port with `:*`");
    }
    return *parsed;
  }

  std::vector<std::string> command(const Entry* entry) {
    if (!entry) return {};
    const toml::array* words = entry->value->as_array();
    if (!words || !words->is_homogeneous(toml::node_type::string)) {
      expected(*entry, R"(a program and its arguments, such as ["./payer", "--once"])");
      return {};
    }
    std::vector<std::string> result;
    for (const toml::node& word : *words) result.push_back(word.as_string()->get());
    return result;
  }

  std::optional<Name> text(const Entry* entry) {
    if (!entry) return std::nullopt;
    const auto value = entry->value->value_exact<std::string>();
    if (value && !value->empty() && value->find('\0') == std::string::npos) {
      return Name{*value, place_of(entry->value->source())};
    }
    expected(*entry, "a string with some text in it");
    return std::nullopt;
  }

  bool flag(const Entry* entry) {
    if (entry && !entry->value->is_boolean()) expected(*entry, "`true` or `false`");
    return entry != nullptr && entry->value->value_or(false);
  }

  std::optional<std::size_t> count(const Entry* entry, std::size_t most) {
    if (!entry) return std::nullopt;
    return within(*entry, entry->value->value_exact<std::int64_t>(), most,
                  fmt::format("a whole number from 1 to {}", most));
  }

  std::optional<std::size_t> size(const Entry* entry, std::size_t most) {
    if (!entry) return std::nullopt;
    const auto written = entry->value->value_exact<std::string>();
    return within(*entry,
                  written ? parse_size(*written) : entry->value->value_exact<std::int64_t>(), most,
                  fmt::format(R"(a size up to {}, such as "8 MiB")", describe_size(most)));
  }

  std::optional<std::size_t> within(const Entry& entry, std::optional<std::int64_t> value,
                                    std::size_t most, std::string_view what) {
    if (value && *value > 0 && std::cmp_less_equal(*value, most)) return *value;
    expected(entry, what);
    return std::nullopt;
  }

  std::optional<Section> section(const Entry* entry) {
    if (!entry) return std::nullopt;
    if (const toml::table* table = entry->value->as_table()) return section_of(entry->key, *table);
    expected(*entry, "a table, such as [party.alice] or [limits]");
    return std::nullopt;
  }

  std::vector<Section> subsections(const Entry* entry) {
    std::vector<Section> result;
    for (const Entry& inner : section(entry).value_or(Section{}).entries) {
      if (auto table = section(&inner)) result.push_back(std::move(*table));
    }
    return result;
  }

  Section section_of(Name name, const toml::table& table) const {
    Section result{std::move(name)};
    for (const auto& [key, value] : table) {
      result.entries.push_back({{std::string(key.str()), place_of(key.source())}, &value});
    }
    std::ranges::sort(result.entries, {},
                      [](const Entry& entry) { return entry.key.place.offset; });
    return result;
  }

  const Entry* required(const Section& table, std::string_view key, std::string_view example) {
    if (const Entry* entry = table.find(key)) return entry;
    report("missing-key", fmt::format("{} has no `{}`", table.name.text, key), table.name.place,
           fmt::format("add `{} = {}`", key, example));
    return nullptr;
  }

  void allow_only(const Section& table, const std::vector<std::string>& keys) {
    for (const auto& [key, value] : table.entries) {
      if (std::ranges::find(keys, key.text) != keys.end()) continue;
      report("unknown-key", fmt::format("there is no key `{}` here", key.text), key.place,
             suggest(key.text, keys));
    }
  }

  void expected(const Entry& entry, std::string_view what) {
    report("bad-value", fmt::format("`{}` takes {}", entry.key.text, what),
           place_of(entry.value->source()));
  }

  void report(std::string code, std::string message, Place place, std::string fix = "") {
    diagnostics_.add({std::move(code), std::move(message), std::move(place), std::move(fix)});
  }

  Place place_of(const toml::source_region& region) const {
    const std::uint32_t start = offset_of(region.begin);
    return {file_, start, std::max(offset_of(region.end), start + 1) - start};
  }

  /// Every key has its place, and `place_at` would count the lines from the top for each.
  std::uint32_t offset_of(const toml::source_position& position) const {
    std::string_view rest = lines_[std::clamp<std::size_t>(position.line, 1, lines_.size()) - 1];
    for (auto column = position.column; column > 1 && !rest.empty(); --column) {
      rest.remove_prefix(first_character(rest)->size);
    }
    return static_cast<std::uint32_t>(rest.data() - file_->text.data());
  }

  std::shared_ptr<const SourceFile> file_;
  std::vector<std::string_view> lines_;
  std::filesystem::path folder_;
  std::string absolute_folder_;
  Diagnostics& diagnostics_;
  std::map<std::string, Place> addresses_;
};

}  // namespace

std::optional<Deployment> read_deployment(const std::string& path, Diagnostics& diagnostics) {
  const auto text = read_text_file(path, largest_file);
  if (!text) {
    diagnostics.add({text.error().code, text.error().message});
    return std::nullopt;
  }
  auto file = std::make_shared<const SourceFile>(SourceFile{path, with_plain_spaces(*text)});
  return Reader(std::move(file), diagnostics).read();
}

}  // namespace reparley
