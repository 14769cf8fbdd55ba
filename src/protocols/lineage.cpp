#include "protocols/lineage.hpp"

#include <fmt/format.h>
#include <sodium/crypto_hash_sha256.h>

#include <algorithm>
#include <array>

#include "protocols/notation.hpp"

namespace reparley {
namespace {

using Lines = std::vector<std::string>;

void add_lines(Lines& lines, const Protocol& protocol) {
  lines.push_back("protocol " + to_text(protocol.name));
  for (const Name& role : protocol.roles) lines.push_back("role " + to_text(role));
  for (const Name& proposition : protocol.propositions) {
    lines.push_back("prop " + to_text(proposition));
  }
  for (const Commitment& commitment : protocol.commitments) {
    lines.push_back("commitment " + to_text(in_canonical_order(commitment)));
  }
  for (const Message& message : protocol.messages) {
    lines.push_back("message " + to_text(in_canonical_order(message)));
  }
}

void add_lines(Lines& lines, const Migration& migration) {
  for (const Mapping& mapping : migration.mappings) {
    for (const Name& to : mapping.to) {
      lines.push_back(fmt::format("map {} -> {}", to_text(mapping.from), to_text(to)));
    }
  }
  for (const RoleMapping& mapping : migration.role_mappings) {
    lines.push_back(fmt::format("map role {} -> {}", to_text(mapping.from), to_text(mapping.to)));
  }
}

std::string digest_of(Lines lines) {
  std::ranges::sort(lines);
  const std::string text = fmt::to_string(fmt::join(lines, "\n"));
  std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
  crypto_hash_sha256(hash.data(), reinterpret_cast<const unsigned char*>(text.data()), text.size());
  return fmt::format("{:02x}", fmt::join(hash.begin(), hash.begin() + 8, ""));
}

}  // namespace

std::vector<std::string> digests_of(const Lineage& lineage) {
  std::vector<std::string> digests;
  for (std::size_t i = 0; i < lineage.versions.size(); ++i) {
    Lines lines;
    add_lines(lines, lineage.versions[i]);
    if (i > 0) {
      add_lines(lines, lineage.migrations[i - 1]);
      lines.push_back("after " + digests.back());
    }
    digests.push_back(digest_of(std::move(lines)));
  }
  return digests;
}

}  // namespace reparley
