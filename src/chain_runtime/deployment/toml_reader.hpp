#pragma once

#include <toml++/toml.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocols/name.hpp"
#include "support/diagnostic.hpp"
#include "support/duration.hpp"
#include "support/json.hpp"

namespace reparley {

/// Reads typed values from a TOML file, and reports each mistake at its place. It knows no key.
///
/// Each function that takes an entry takes null for an absent one, and gives nothing for it.
class TomlReader {
 public:
  struct Entry {
    Name key;
    const toml::node* value = nullptr;
  };

  /// The entries of a table, in the order written.
  struct Section {
    Name name;
    std::vector<Entry> entries;

    const Entry* find(std::string_view key) const;
  };

  TomlReader(std::shared_ptr<const SourceFile> file, Diagnostics& diagnostics);

  /// The whole file, under this name. Nothing if it is not TOML.
  std::optional<Section> parse(std::string name);

  std::optional<Section> section(const Entry* entry);
  std::vector<Section> subsections(const Entry* entry);
  const Entry* required(const Section& table, std::string_view key, std::string_view example);
  void allow_only(const Section& table, const std::vector<std::string>& keys);

  std::optional<Name> text(const Entry* entry);
  bool flag(const Entry* entry);
  std::optional<std::size_t> count(const Entry* entry, std::size_t most);
  std::optional<std::size_t> size(const Entry* entry, std::size_t most);
  std::optional<Duration> duration(const Entry* entry);
  std::vector<std::string> command(const Entry* entry);
  Json json(const Entry& entry);

  /// A list of strings, which may be empty. Each has the place of the list. `what` describes it.
  std::optional<std::vector<Name>> texts(const Entry* entry, std::string_view what);

  void expected(const Entry& entry, std::string_view what);
  void report(std::string code, std::string message, Place place, std::string fix = "");
  std::size_t errors() const { return diagnostics_.errors(); }

  Place place_of(const Entry& entry) const { return place_of(entry.value->source()); }

 private:
  Json number(const Entry& entry);
  std::optional<std::size_t> within(const Entry& entry, std::optional<std::int64_t> value,
                                    std::size_t most, std::string_view what);
  Section section_of(Name name, const toml::table& table) const;
  Place place_of(const toml::source_region& region) const;
  std::uint32_t offset_of(const toml::source_position& position) const;

  std::shared_ptr<const SourceFile> file_;
  std::vector<std::string_view> lines_;
  Diagnostics& diagnostics_;
  toml::table root_;
};

}  // namespace reparley
