#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "chain_runtime/host/rig.hpp"
#include "testing/programs.hpp"

namespace reparley::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

std::string told(const Status& status) {
  return status ? "fine" : status.error().code + ": " + status.error().message;
}

TEST(StateFile, OnAFullDiskNothingIsAcknowledgedOrSent) {
  Rig rig(pay());
  rig.start_all();
  rig.crash("alice");
  ASSERT_TRUE(rig.start("alice", "PRAGMA max_page_count = 1"));
  const std::deque frames{
      numbered("promiseMsg", "c1", 1),
      message("payMsg", "c1",
              R"(,"stream":"s","seq":2,"body":")" + std::string(100'000, 'x') + '"')};
  rig.agent("alice").unread = frames;
  EXPECT_THAT(told(rig.turn("alice")), HasSubstr("disk is full"));
  rig.crash("alice");
  rig.start_all();
  EXPECT_THAT(rig.news("alice"), IsEmpty());
  EXPECT_THAT(rig.news("bob"), IsEmpty());

  rig.agent("alice").unread = frames;
  rig.settle();
  EXPECT_THAT(rig.news("alice"), ElementsAre("ack 2"));
  EXPECT_THAT(rig.news("bob"), SizeIs(2));
}

TEST(StateFile, OfAnotherProgramIsLeftAlone) {
  Rig rig(pay());
  std::ofstream(rig.store_of("alice")) << "a shopping list";
  EXPECT_THAT(told(rig.start("alice")), HasSubstr("foreign-state"));
  EXPECT_EQ(contents_of(rig.store_of("alice")), "a shopping list");
  EXPECT_THAT(told(rig.start("bob", "CREATE TABLE recipes (name)")), HasSubstr("foreign-state"));
  EXPECT_THAT(rig.query("bob", "PRAGMA journal_mode"), ElementsAre("delete"));
}

TEST(StateFile, OfALaterReleaseIsRefused) {
  Rig rig(pay());
  rig.start_all();
  rig.crash_all();
  EXPECT_THAT(told(rig.start("alice", "PRAGMA user_version = 2")), HasSubstr("newer-state"));
}

TEST(StateFile, MustMatchThePartyAndItsSpecification) {
  Rig rig(pay_via_check());
  rig.start_all();
  rig.crash_all();
  std::filesystem::rename(rig.store_of("bank"), rig.store_of("bob"));
  EXPECT_THAT(told(rig.start("bob")), HasSubstr("is another party's"));
  EXPECT_THAT(told(rig.start("bob", "UPDATE party SET name = 'bob'")),
              HasSubstr("has played another role"));

  rig.deploy(pay(), {});
  EXPECT_THAT(told(rig.start("alice")), HasSubstr("has run PayViaCheck as version 2"));
  rig.deploy("protocol Pay { role Payer, Payee; message Payer -> Payee : payMsg; }", {});
  EXPECT_THAT(told(rig.start("alice")), HasSubstr("can be migrated, but not edited"));
}

TEST(StateFile, ThatIsDamagedStopsItsParty) {
  Rig rig(pay());
  rig.start_all();
  rig.send("alice", message("promiseMsg", "c1"));
  rig.crash("alice");
  ASSERT_TRUE(rig.start("alice", "UPDATE conversations SET state = '{}'"));
  rig.agent("alice").unread = {message("payMsg", "c1")};
  EXPECT_THAT(told(rig.turn("alice")), HasSubstr("is damaged"));
}

}  // namespace
}  // namespace reparley::testing
