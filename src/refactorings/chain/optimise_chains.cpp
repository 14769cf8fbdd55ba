#include <fmt/core.h>

#include "refactorings/chain/fusion.hpp"
#include "refactorings/chain/shelf.hpp"
#include "refactorings/chain/shortening.hpp"
#include "refactorings/refusal.hpp"

namespace reparley::library::optimise_chains {
namespace {

bool merge_a_pair(const LayeredChains& chains, LayeredChain& chain) {
  const auto traffic = ChainTraffic::widest(chains, chain);
  for (std::size_t maker = 0; maker < chain.lines.size(); ++maker) {
    for (const Route& route : emissions_of(chain.lines[maker].interceptor)) {
      Merger merger(chains, chain, maker, route);
      if (!merger.obstacle(traffic).empty()) continue;
      merger.merge();
      return true;
    }
  }
  return false;
}

/// Each round takes a line away, so it ends.
Change optimised(const Draft& draft) {
  LayeredChains chains(draft);
  for (LayeredChain& chain : chains.all()) {
    for (bool shorter = true; shorter;) {
      shorter = drop_dead_lines(chains, chain);
      while (merge_a_pair(chains, chain)) shorter = true;
    }
  }
  return chains.change();
}

Change check(const Arguments& arguments, const Draft& draft) {
  const Argument* retire = arguments.option("retire");
  if (retire == nullptr || !as_boolean(*retire)) return optimised(draft);
  if (draft.earlier.size() < 2) {
    refuse(fmt::format("no version lies between the first and `{}`", draft.source.name.text),
           "leave `retire:` out", place_of(*retire));
  }
  const Migration fused = fuse_earlier_migrations(draft);
  Draft shorter = draft;
  Editor(shorter, 0, {}).replace_earlier(fused);

  return [fused, optimise = optimised(shorter)](Editor& editor) {
    editor.replace_earlier(fused);
    optimise(editor);
  };
}

}  // namespace

Refactoring definition() {
  return {.name = "optimise_chains",
          .summary = "Makes every chain as short as it can be made, without changing what it does.",
          .parameters = {.usage = "retire: true or false", .options = {"retire"}},
          .description = R"(It drops dead interceptors and merges pairs, in the layers of all
migrations, until nothing changes. Agents of every version, and conversations that are open on any,
fare as before. So it merges nothing across a version's edge, and it moves no kill.

`retire: true` first fuses all earlier migrations into one, and then a long line of renames becomes
one reaction. The price is the versions between the first and this migration's source:

- No party can speak them. `--speaks` and a deployment that name one are refused.
- Their own propositions and commitments are no longer kept.
- The remaining later versions get new digests. Let every conversation end first, and give all
  parties the new file together.

With `retire:` it refuses a line that has no version between, two earlier migrations that both set up
on `init`, and a name that the first version and the source use for different things.)",
          .example = R"(protocol V1 {
  role Requester, Service;
  message Requester -> Service : request;
}

migration ToV2 from V1 to V2 { rename_message(request, ask); }
migration ToV3 from V2 to V3 { rename_message(ask, order); }
migration ToV4 from V3 to V4 { rename_message(order, purchase); }
migration ToV5 from V4 to V5 { optimise_chains(retire: true); }
)",
          .check = check};
}

}  // namespace reparley::library::optimise_chains
