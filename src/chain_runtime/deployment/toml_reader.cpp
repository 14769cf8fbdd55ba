#include "chain_runtime/deployment/toml_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <sstream>

#include "support/json_builder.hpp"
#include "support/spelling.hpp"
#include "support/text_file.hpp"
#include "support/unicode.hpp"

namespace reparley {
namespace {

/// "512 KiB", "16MiB" or "1000".
std::optional<std::int64_t> parse_size(std::string_view text) {
  static const std::map<std::string, std::size_t> units{
      {"", 1}, {"b", 1}, {"kib", 1024}, {"mib", 1024 * 1024}};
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

bool is_some_text(const std::optional<std::string>& value) {
  return value && !value->empty() && value->find('\0') == std::string::npos;
}

}  // namespace

const TomlReader::Entry* TomlReader::Section::find(std::string_view key) const {
  const auto found =
      std::ranges::find_if(entries, [&](const Entry& entry) { return entry.key.text == key; });
  return found == entries.end() ? nullptr : &*found;
}

TomlReader::TomlReader(std::shared_ptr<const SourceFile> file, Diagnostics& diagnostics)
    : file_(std::move(file)), lines_(lines_of(file_->text)), diagnostics_(diagnostics) {}

std::optional<TomlReader::Section> TomlReader::parse(std::string name) {
  try {
    root_ = toml::parse(file_->text);
    return section_of({std::move(name), {file_, 0, 1}}, root_);
  } catch (const toml::parse_error& error) {
    std::string message(error.description());
    if (message.starts_with("Error")) message.front() = 'e';
    report("syntax", std::move(message), place_of(error.source()));
    return std::nullopt;
  }
}

std::optional<TomlReader::Section> TomlReader::section(const Entry* entry) {
  if (!entry) return std::nullopt;
  if (const toml::table* table = entry->value->as_table()) return section_of(entry->key, *table);
  expected(*entry, "a table, such as [party.alice] or [limits]");
  return std::nullopt;
}

std::vector<TomlReader::Section> TomlReader::subsections(const Entry* entry) {
  std::vector<Section> result;
  for (const Entry& inner : section(entry).value_or(Section{}).entries) {
    if (auto table = section(&inner)) result.push_back(std::move(*table));
  }
  return result;
}

const TomlReader::Entry* TomlReader::required(const Section& table, std::string_view key,
                                              std::string_view example) {
  if (const Entry* entry = table.find(key)) return entry;
  report("missing-key", fmt::format("{} has no `{}`", table.name.text, key), table.name.place,
         fmt::format("add `{} = {}`", key, example));
  return nullptr;
}

void TomlReader::allow_only(const Section& table, const std::vector<std::string>& keys) {
  for (const auto& [key, value] : table.entries) {
    if (std::ranges::find(keys, key.text) != keys.end()) continue;
    report("unknown-key", fmt::format("there is no key `{}` here", key.text), key.place,
           suggest(key.text, keys));
  }
}

std::optional<Name> TomlReader::text(const Entry* entry) {
  if (!entry) return std::nullopt;
  const auto value = entry->value->value_exact<std::string>();
  if (is_some_text(value)) return Name{*value, place_of(*entry)};
  expected(*entry, "a string with some text in it");
  return std::nullopt;
}

std::optional<std::vector<Name>> TomlReader::texts(const Entry* entry, std::string_view what) {
  if (!entry) return std::nullopt;
  const toml::array* list = entry->value->as_array();
  const Place place = place_of(*entry);
  std::vector<Name> result;
  for (std::size_t i = 0; list && i < list->size(); ++i) {
    const auto value = (*list)[i].value_exact<std::string>();
    if (is_some_text(value)) result.push_back({*value, place});
  }
  if (list && result.size() == list->size()) return result;
  expected(*entry, what);
  return std::nullopt;
}

bool TomlReader::flag(const Entry* entry) {
  if (entry && !entry->value->is_boolean()) expected(*entry, "`true` or `false`");
  return entry != nullptr && entry->value->value_or(false);
}

std::optional<std::size_t> TomlReader::count(const Entry* entry, std::size_t most) {
  if (!entry) return std::nullopt;
  return within(*entry, entry->value->value_exact<std::int64_t>(), most,
                fmt::format("a whole number from 1 to {}", most));
}

std::optional<std::size_t> TomlReader::size(const Entry* entry, std::size_t most) {
  if (!entry) return std::nullopt;
  const auto written = entry->value->value_exact<std::string>();
  return within(*entry, written ? parse_size(*written) : entry->value->value_exact<std::int64_t>(),
                most, fmt::format(R"(a size up to {}, such as "8 MiB")", describe_size(most)));
}

std::optional<std::size_t> TomlReader::within(const Entry& entry, std::optional<std::int64_t> value,
                                              std::size_t most, std::string_view what) {
  if (value && *value > 0 && std::cmp_less_equal(*value, most)) return *value;
  expected(entry, what);
  return std::nullopt;
}

std::optional<Duration> TomlReader::duration(const Entry* entry) {
  if (!entry) return std::nullopt;
  const auto parsed = parse_duration(entry->value->value_exact<std::string>().value_or(""));
  if (parsed) return *parsed;
  expected(*entry, R"(a duration, such as "5s")");
  return std::nullopt;
}

std::vector<std::string> TomlReader::command(const Entry* entry) {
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

Json TomlReader::json(const Entry& entry) {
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

Json TomlReader::number(const Entry& entry) {
  const auto from_there =
      std::string_view(file_->text).substr(offset_of(entry.value->source().begin));
  if (auto written = number_as_written(from_there)) return *std::move(written);
  if (const auto* whole = entry.value->as_integer()) return Json::integer(whole->get());
  expected(entry, "only numbers that JSON has");
  return {};
}

void TomlReader::expected(const Entry& entry, std::string_view what) {
  report("bad-value", fmt::format("`{}` takes {}", entry.key.text, what),
         place_of(entry.value->source()));
}

void TomlReader::report(std::string code, std::string message, Place place, std::string fix) {
  diagnostics_.add({std::move(code), std::move(message), std::move(place), std::move(fix)});
}

TomlReader::Section TomlReader::section_of(Name name, const toml::table& table) const {
  Section result{std::move(name)};
  for (const auto& [key, value] : table) {
    result.entries.push_back({{std::string(key.str()), place_of(key.source())}, &value});
  }
  std::ranges::sort(result.entries, {}, [](const Entry& entry) { return entry.key.place.offset; });
  return result;
}

Place TomlReader::place_of(const toml::source_region& region) const {
  const std::uint32_t start = offset_of(region.begin);
  return {file_, start, std::max(offset_of(region.end), start + 1) - start};
}

/// Every key has its place, and `place_at` would count the lines from the top for each.
std::uint32_t TomlReader::offset_of(const toml::source_position& position) const {
  std::string_view rest = lines_[std::clamp<std::size_t>(position.line, 1, lines_.size()) - 1];
  for (auto column = position.column; column > 1 && !rest.empty(); --column) {
    rest.remove_prefix(first_character(rest)->size);
  }
  return static_cast<std::uint32_t>(rest.data() - file_->text.data());
}

}  // namespace reparley
