#include "chain_runtime/launcher/worker.hpp"

#include <fmt/core.h>
#include <sys/socket.h>

#include <array>
#include <cstring>

#include "chain_runtime/codec/json_reader.hpp"
#include "chain_runtime/launcher/console.hpp"

namespace reparley {
namespace {

constexpr Duration first_pause_after_death(25);
constexpr int most_deaths_in_a_row = 8;

/// A process that has listened for this long ends a row of deaths.
constexpr Duration sound_life = std::chrono::seconds(1);

}  // namespace

Status Worker::start() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return Error{"cannot-start", fmt::format("cannot start {}: {}", party_, std::strerror(errno))};
  }
  line_.emplace(Descriptor(ends[0]));
  auto process = ChildProcess::start(
      {.command = command_, .input = Descriptor(ends[1]), .orphan_signal = SIGTERM});
  if (!process) return process.error();
  process_.emplace(*std::move(process));
  const Json earlier = listening_ ? encode(*listening_) : Json();
  for (const std::string_view text :
       {std::string_view(files_->path), std::string_view(files_->deployment),
        std::string_view(files_->spec), earlier.text()})
    line_->send_text(text);
  if (was_asked_) ask();
  return {};
}

Status Worker::advance() {
  if (!process_) return Clock::now() >= next_start_ ? start() : Status();
  const auto status = process_->status();  // First, so that its last words are read.
  while (const auto report = line_->receive()) {
    if (Status taken = take_report(*report); !taken) return taken;
  }
  if (!status) return {};
  if (const auto signal = process_->fatal_signal()) return note_death(*signal);
  was_stopped_ = *status == 0;
  if (was_stopped_) return {};
  return Error{"party-died", fmt::format("{}: its process ended with status {}", party_, *status)};
}

Status Worker::take_report(const Json& report) {
  if (auto listening = decode_listening(report)) {
    listening_ = *std::move(listening);
    listening_since_ = Clock::now();
    return {};
  }
  return JsonReader::read(report, [&](const JsonReader& in) {
    if (const auto code = in.find("code")) in.fail({code->text(), in["message"].text()});
    faults_ = in["faults"].number();
    if (const auto inputs = in.find("inputs")) answer_ = Tally{inputs->number(), faults()};
    return std::monostate();
  });
}

Status Worker::note_death(int signal) {
  const auto now = Clock::now();
  if (now - std::exchange(listening_since_, {}).value_or(now) >= sound_life) deaths_in_a_row_ = 0;
  const std::string death =
      fmt::format("its process was killed by signal {} ({})", signal, strsignal(signal));
  if (++deaths_in_a_row_ == most_deaths_in_a_row) {
    return Error{"party-died", fmt::format("{}: {}, and has died {} times in a row", party_, death,
                                           deaths_in_a_row_)};
  }
  log_line(party_, fmt::format("warning[party-killed]: {}, and is started again", death));
  next_start_ = now + first_pause_after_death * (1 << (deaths_in_a_row_ - 1));
  earlier_faults_ += std::exchange(faults_, 0);
  answer_.reset();
  process_.reset();
  line_.reset();
  return {};
}

void Worker::watch(Watchlist& list) const {
  if (line_) return line_->watch(list);
  list.wake_within(std::chrono::ceil<Duration>(next_start_ - Clock::now()));
}

void Worker::ask() {
  was_asked_ = true;
  answer_.reset();
  if (line_) line_->send(Json::empty_object());
}

void Worker::ask_to_stop() {
  if (process_) process_->ask_to_stop();
}

}  // namespace reparley
