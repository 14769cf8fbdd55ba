#include <gmock/gmock.h>

#include "chain_runtime/edges/native/frames.hpp"

namespace reparley {
namespace {

constexpr MessageLimits limits{.bytes = 20, .depth = 2};

Submission submitted(std::string frame) {
  return std::get<Submission>(read_agent_frame({std::move(frame)}, limits));
}

std::string message_with(std::string_view members) {
  return std::string(R"({"type":"t","conversation":"c",)").append(members) + "}";
}

TEST(NativeFrames, KeepTheBodyAsItWasWritten) {
  for (const auto* body :
       {R"({ "a" : [19.90] })", "null", R"("\u00e9")", R"("eighteen bytes, ok")"}) {
    const Submission submission = submitted(message_with(std::string(R"("body": )") + body));
    EXPECT_FALSE(submission.rejection) << body;
    EXPECT_EQ(submission.payload.body.text(), body);
  }
}

TEST(NativeFrames, TakeAbsentAndNullOptionsAlike) {
  const Submission submission =
      submitted(message_with(R"("meta":null,"engagement":null,"other":1)"));
  EXPECT_FALSE(submission.rejection);
  EXPECT_EQ(submission.payload, Payload{});
}

TEST(NativeFrames, AreRefusedWithTheirBytes) {
  const std::vector<std::pair<std::string, std::string>> frames{
      {"", "bad-frame"},
      {"[]", "bad-frame"},
      {R"({"type":)", "bad-json"},
      {R"({"type":"t"})", "bad-frame"},
      {R"({"type":1,"conversation":"c"})", "bad-frame"},
      {R"({"ack":"1"})", "bad-frame"},
      {message_with(R"("t\u0079pe":"u")"), "bad-json"},
      {message_with(R"("engagement":1)"), "bad-frame"},
      {message_with(R"("meta":[])"), "bad-frame"},
      {message_with(R"("seq":1)"), "bad-frame"},
      {message_with(R"("stream":"s","seq":0)"), "bad-frame"},
      {message_with(R"("body":[[[]]])"), "limit"},
      {message_with(R"("body":"nineteen bytes, too")"), "limit"}};
  for (const auto& [frame, code] : frames) {
    const auto rejection = submitted(frame).rejection;
    ASSERT_TRUE(rejection) << frame;
    EXPECT_EQ(rejection->error.code, code) << frame;
    EXPECT_EQ(rejection->bytes, frame);
  }
}

TEST(NativeFrames, GiveUpTheirSequenceWhenOnlyTheBodyIsBad) {
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  for (const std::string& body : {deep, std::string("\"\xFF\\\",\""),
                                  std::string(R"({"seq":1,"seq":2})"), std::string("NaN")}) {
    const Submission submission =
        submitted(message_with(R"("body":)" + body + R"(,"stream":"s","seq":5)"));
    EXPECT_TRUE(submission.rejection);
    EXPECT_EQ(submission.sequence, (Sequence{"s", 5}));
    EXPECT_EQ(submission.conversation, "c");
  }
}

TEST(NativeFrames, AcknowledgeWithOrWithoutAStream) {
  EXPECT_EQ(std::get<Receipt>(read_agent_frame({R"({"ack":3})"}, limits)).seq, 3);
  EXPECT_EQ(std::get<Receipt>(read_agent_frame({R"({"ack":3,"stream":"s"})"}, limits)).stream, "s");
  EXPECT_EQ(acknowledgement_frame({"s", 3}), R"({"ack":3,"stream":"s"})");
}

TEST(NativeFrames, DeliverWithTheSequenceBeforeTheBody) {
  EXPECT_EQ(delivery_frame(*Json::parse(R"({"type":"t","body":[ 1.0 ]})"), {{"s", 17}}),
            R"({"type":"t","stream":"s","seq":17,"body":[ 1.0 ]})");
  EXPECT_EQ(delivery_frame(*Json::parse(R"({"type":"t"})"), {{"s", 17}, 0}),
            R"({"type":"t","stream":"s","seq":17,"acked":0})");
}

}  // namespace
}  // namespace reparley
