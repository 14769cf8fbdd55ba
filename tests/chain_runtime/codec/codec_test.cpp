#include "chain_runtime/codec/codec.hpp"

#include <gmock/gmock.h>

#include "chain_runtime/codec/link_frame.hpp"
#include "chain_runtime/codec/parcel_items.hpp"
#include "chain_runtime/codec/state_memo.hpp"
#include "testing/programs.hpp"

namespace reparley {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

Json json(std::string_view text) { return *Json::parse(text); }

class PayCodec : public ::testing::Test {
 protected:
  Facts some_facts() const {
    Facts facts;
    facts.raise(program->version(0).propositions[0].fact, 3);
    facts.raise(program->version(1).commitments[0].fact(Milestone::created), 1);
    return facts;
  }

  Envelope envelope() const {
    const MessageRule* pay = program->find_message(0, "payMsg");
    return {.message = program->find_message(1, "depositMsg"),
            .payload = {json(R"({"n": 19.90})"), json(R"({"trace":"t"})")},
            .facts = some_facts(),
            .stands_for = {pay},
            .origin = {pay->sender, pay, 7},
            .hops = 2};
  }

  LinkItem letter() const { return {"main", "c1", Letter{envelope(), 9, 7}}; }

  std::unique_ptr<const Program> program = testing::program_of(testing::pay_via_check());
  Codec codec{*program};
};

TEST_F(PayCodec, WritesALetterByName) {
  EXPECT_EQ(
      codec.encode(letter()).without("digest").text(),
      R"({"engagement":"main","conversation":"c1","entry":9,"cause":7,"kind":"envelope",)"
      R"("version":"PayViaCheck","type":"depositMsg","origin":{"role":"Payer","serial":7,)"
      R"("message":{"version":"Pay","type":"payMsg"}},"hops":2,)"
      R"("facts":{"Pay.promise":3,"PayViaCheck.CpayB.created":1},)"
      R"("stands_for":[{"version":"Pay","type":"payMsg"}],"meta":{"trace":"t"},"body":{"n": 19.90}})");
}

TEST_F(PayCodec, ReadsBackWhatItWrites) {
  const Notice notice{1, *program->find_role("Bank"), envelope().origin, {"error-reached", "no"}};
  for (const LinkItem& item : {letter(), LinkItem{"main", "", notice},
                               LinkItem{"main", "", Readiness{{"a", "b"}, 0, 1}}}) {
    EXPECT_EQ(*codec.decode_item(codec.encode(item).with("later", json("[1]"))), item);
  }
  for (const Event& event : std::vector<Event>{envelope(), AgentMessage{"x", {Json()}, 3}, Init{4},
                                               Deadline{&program->version(1).commitments[2]},
                                               Timeout{"t"}, Expiry{"s"}}) {
    EXPECT_EQ(*codec.decode_event(codec.encode(event)), event);
  }
  const Envelope sent = envelope();
  const Held timer{"t", "payMsg", sent.payload, sent.facts, sent.stands_for, sent.origin, 2};
  Held part = timer;
  part.expires = Instant(std::chrono::days(20'000));
  const EngagementState state{.setup = {.known = some_facts(),
                                        .agent = {{{0, {}}, {1, some_facts()}}, {some_facts()}},
                                        .variables = {{"last", json("1.50")}, {"none", Json()}},
                                        .kept = {part},
                                        .timers = {timer}},
                              .ready = 1,
                              .initiating = true};
  EXPECT_EQ(*codec.decode_engagement(codec.encode(state)), state);
}

TEST_F(PayCodec, DoesNotDependOnTheOrderOfDeclarations) {
  std::string text = testing::pay_via_check();
  const std::string_view declared = "prop promise, pay;";
  const auto reordered =
      testing::program_of(text.replace(text.find(declared), declared.size(), "prop pay, promise;"));
  const auto item = Codec(*reordered).decode_item(codec.encode(letter()));
  ASSERT_TRUE(item) << item.error().message;
  const Facts& facts = std::get<Letter>(item->content).envelope.facts;
  EXPECT_EQ(facts.count(reordered->version(0).propositions[1].fact), 3);
}

TEST_F(PayCodec, KeepsLaterVersionsOutOfAnOldConversation) {
  const Envelope old{.message = program->find_message(0, "payMsg"), .facts = some_facts()};
  EXPECT_THAT(codec.encode(Event(old)).text(), Not(HasSubstr("PayViaCheck")));
}

TEST_F(PayCodec, RefusesWhatItCannotMatchToItsProgram) {
  const std::vector<std::array<std::string, 3>> faults{
      {"version", R"("PayViaCoin")", "unknown-version"},
      {"digest", R"("00")", "unknown-version"},
      {"type", R"("payMsg")", "unknown-name"},
      {"facts", R"({"Pay.paid":1})", "unknown-name"},
      {"kind", R"("poem")", "unknown-name"},
      {"origin", R"({"role":"Mint","serial":1})", "unknown-name"},
      {"origin", "{}", "bad-frame"},
      {"hops", "-1", "bad-frame"},
      {"meta", "[]", "bad-frame"},
      {"stands_for", "[7]", "bad-frame"},
      {"entry", "1e3", "bad-frame"}};
  for (const auto& [key, value, code] : faults) {
    const auto item = codec.decode_item(codec.encode(letter()).with(key, json(value)));
    ASSERT_FALSE(item) << key;
    EXPECT_EQ(item.error().code, code) << key;
  }
}

TEST_F(PayCodec, WritesALetterShortIfAnEarlierOneIsLikeIt) {
  std::vector<LinkItem> items(6, letter());
  const auto envelope_of = [&](int i) -> Envelope& {
    return std::get<Letter>(items[i].content).envelope;
  };
  items[1].conversation = "c2";
  envelope_of(1).origin.serial = 8;
  envelope_of(2).payload = {json("[]")};
  envelope_of(3).facts = {};
  items[4].engagement = "other";
  envelope_of(5).hops = 1;
  ItemWriter writer(codec);
  ListBuilder list;
  for (std::size_t i = 0; i < items.size(); ++i) writer.write(items[i], i, list);
  const Json parcel = list.take();
  EXPECT_THAT(parcel.text(),
              HasSubstr(R"([0,"c2",9,7,8,{"n": 19.90},{"trace":"t"}],[0,"c1",9,7,7,[]],{)"));
  ItemReader reader(codec, parcel);
  for (std::size_t i = items.size(); i-- > 0;) EXPECT_EQ(*reader.read(i), items[i]) << i;
}

TEST_F(PayCodec, RefusesAShortLetterThatIsMalformed) {
  const Json readiness = codec.encode(LinkItem{"main", "", Readiness{}});
  for (const char* item :
       {"[]", R"([0,"c",1,1,1])", R"([1,"c",1,1,1,{}])", R"([2,"c",1,1,1,{}])", R"([0,7,1,1,1,{}])",
        R"([0,"c",-1,1,1,{}])", R"([0,"c",1,1,1,{},[]])", R"(["0","c",1,1,1,{}])"}) {
    const std::array items{codec.encode(letter()), readiness, json(item)};
    EXPECT_FALSE(ItemReader(codec, Json::list(items)).read(2)) << item;
  }
  EXPECT_FALSE(ItemReader(codec, json("[]")).read(0));
}

TEST_F(PayCodec, RemembersStatesWithoutMixingThemUp) {
  StateMemo memo(codec);
  for (std::uint32_t count = 1; count < 10'000; ++count) {
    ConversationState state;
    state.known.raise(0, count % 5000 + 1);
    if (count % 7 == 0) state.variables["n"] = Json::integer(count);
    ASSERT_EQ(memo.encode(state), codec.encode(state));
    ASSERT_EQ(*memo.decode(codec.encode(state)), state);
  }
}

TEST(LinkFrame, ReadsBackWhatItWrites) {
  LinkFrame frame{.from = "a", .to = "b", .store = "s"};
  EXPECT_EQ(*decode_link_frame(encode(frame)), frame);
  frame = {1,        "a",
           "b",      0,
           "s",      "t",
           {4, "m"}, 2,
           true,     Error{"c", "d"},
           {2, "n"}, {{2, {3, "o"}, json("[ 1, 2 ]")}, {4, {4, "p"}, json("[3]")}}};
  EXPECT_EQ(*decode_link_frame(encode(frame)), frame);
}

TEST(LinkFrame, GivesOnlyTheEndsOfAnotherFormat) {
  EXPECT_EQ(*decode_link_frame(R"({"format":2,"from":"a","to":"b","store":[]})"),
            (LinkFrame{2, "a", "b"}));
}

TEST(LinkFrame, RefusesWhatIsNone) {
  for (const std::string& bytes :
       {std::string(), std::string("[]"), std::string(R"({"format":1,"from":"a","to":"b"})"),
        encode(LinkFrame{.parcels = {{2, {2, "m"}, Json()}}}),
        encode(LinkFrame{.parcels = {{0, {2, "m"}, Json()}}}),
        encode(LinkFrame{.parcels = {{1, {2, "m"}, Json()}, {2, {3, "m"}, Json()}}})}) {
    EXPECT_FALSE(decode_link_frame(bytes)) << bytes;
  }
}

}  // namespace
}  // namespace reparley
