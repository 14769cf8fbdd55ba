#include "chain_runtime/transport/control.hpp"

#include <gmock/gmock.h>

#include <future>

namespace reparley {
namespace {

class Control : public ::testing::Test {
 protected:
  Control() { gate->admit({access.keys.own.public_key()}); }

  std::future<Result<Json>> call(const Json& request, Duration limit = std::chrono::minutes(1)) {
    return std::async(std::launch::async, ask, access, request, limit);
  }

  ControlRequest next_request() {
    while (true) {
      if (auto request = server->receive()) return *std::move(request);
      Watchlist list;
      server->watch(list);
      list.wait();
    }
  }

  std::shared_ptr<Gate> gate = std::make_shared<Gate>(SecretKey::generate(), "an operator");
  std::optional<ControlServer> server{gate};
  ControlAccess access{*server->listen({"tcp://127.0.0.1:*"}),
                       {SecretKey::generate(), gate->secret().public_key()}};
};

TEST_F(Control, GivesEachCallerItsOwnAnswerInAnyOrder) {
  auto first = call(Json::integer(1));
  const ControlRequest one = next_request();
  auto second = call(Json::integer(2));
  server->answer(next_request(), Error{"no", "not now"});
  server->answer(one, one.body);
  EXPECT_EQ(*first.get(), Json::integer(1));
  EXPECT_EQ(second.get().error(), (Error{"no", "not now"}));
}

TEST_F(Control, TakesARequestUpToItsLimit) {
  const auto of_size = [](std::size_t size) {
    return Json::trusted('"' + std::string(size - 2, 'x') + '"');
  };
  EXPECT_EQ(call(of_size(largest_control_request + 1)).get().error().code, "limit");
  auto answer = call(of_size(largest_control_request));
  const ControlRequest request = next_request();
  EXPECT_EQ(request.body.text().size(), largest_control_request);
  server->answer(request, Json());
  EXPECT_TRUE(answer.get());
}

TEST_F(Control, AnswersWhatIsNoJson) {
  auto answer = call(Json::trusted("{"));
  while (answer.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
    ASSERT_FALSE(server->receive());
  }
  EXPECT_EQ(answer.get().error().code, "bad-json");
}

TEST_F(Control, SaysWhyThereIsNoAnswer) {
  const ControlAccess right = access;
  access.keys.own = SecretKey::generate();
  EXPECT_EQ(call(Json()).get().error().code, "key-refused");
  EXPECT_EQ(gate->take_refusals().size(), 1);
  access.keys = {right.keys.own, SecretKey::generate().public_key()};
  EXPECT_EQ(call(Json()).get().error().code, "handshake-failed");
  access = right;
  auto cut_off = call(Json());
  next_request();
  EXPECT_THAT(call(Json(), std::chrono::seconds(1)).get().error().message,
              ::testing::HasSubstr("did not answer within 1s"));
  server.reset();
  EXPECT_EQ(cut_off.get().error().code, "no-answer");
  EXPECT_EQ(call(Json()).get().error().code, "unreachable");
}

}  // namespace
}  // namespace reparley
