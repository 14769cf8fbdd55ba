#include "chain_runtime/launcher/signals.hpp"

#include <sys/signalfd.h>

#include <csignal>
#include <system_error>

namespace reparley {

Signals::Signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGCHLD, SIGPIPE, SIGXFSZ}) sigaddset(&signals, number);
  // Under `nohup` it is ignored, and should stay so.
  struct sigaction hangup{};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);
  // If it were ignored, the status of a child would be lost.
  std::signal(SIGCHLD, SIG_DFL);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  pending_ = Descriptor(signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC));
  if (!pending_) throw std::system_error(errno, std::generic_category(), "signalfd");
}

bool Signals::stop_requested() {
  signalfd_siginfo signal{};
  while (read(pending_.number(), &signal, sizeof signal) > 0) {
    // SIGPIPE and SIGXFSZ are taken only so that the write that raised them fails instead.
    const auto number = signal.ssi_signo;
    if (number == SIGINT || number == SIGTERM || number == SIGHUP) stop_requested_ = true;
  }
  return stop_requested_;
}

}  // namespace reparley
