/* PayViaCheck for SPIN: three agents, the eleven interceptors, and a queue for each pair of chains.
   K payments share one account, which the payer waits for. A chain handles one event at a time.
   It checks only that every payment arrives. */

#define BIT(i) (1 << (i))
#define HAS(set, i) ((set & BIT(i)) != 0)

mtype = {ini, promise, pay, open, acct, choose, deposit, confirm, check, redeem, payB};

chan from_payer = [2 * K] of {mtype, byte};
chan to_payer = [1] of {mtype, byte};
chan to_payee = [2 * K] of {mtype, byte};
chan payer_bank = [K + 1] of {mtype, byte};
chan bank_payer = [K + 1] of {mtype, byte};
chan payer_payee = [2 * K] of {mtype, byte};
chan payee_bank = [K] of {mtype, byte};
chan bank_payee = [K] of {mtype, byte};

bit opened;
byte promised, paid, payments_seen; /* Sets of payments. */

#define OFFER(i) \
  :: d_step { i < K && ready && !HAS(promised, i) -> promised = promised | BIT(i); from_payer!promise, i } \
  :: d_step { i < K && HAS(promised, i) && !HAS(paid, i) -> paid = paid | BIT(i); from_payer!pay, i }

active proctype Payer() {
  bit ready;
end:
  do
  :: d_step { to_payer?ini, _ -> ready = 1 }
  OFFER(0) OFFER(1) OFFER(2) OFFER(3) OFFER(4) OFFER(5)
  od
}

active proctype PayerChain() {
  byte i;
end:
  do
  :: d_step { !opened -> opened = 1; payer_bank!open, 0 }
  :: d_step { bank_payer?acct, _ -> to_payer!ini, 0 }
  :: d_step { from_payer?promise, i -> payer_payee!choose, i; i = 0 }
  :: d_step { from_payer?pay, i -> payer_bank!deposit, i; i = 0 }
  :: d_step { bank_payer?confirm, i -> payer_payee!check, i; i = 0 }
  od
}

active proctype BankChain() {
  byte i;
end:
  do
  :: d_step { payer_bank?open, _ -> bank_payer!acct, 0 }
  :: d_step { payer_bank?deposit, i -> bank_payer!confirm, i; i = 0 }
  :: d_step { payee_bank?redeem, i -> bank_payee!payB, i; i = 0 }
  od
}

active proctype PayeeChain() {
  byte i;
end:
  do
  :: d_step { payer_payee?choose, i -> to_payee!promise, i; i = 0 }
  :: d_step { payer_payee?check, i -> payee_bank!redeem, i; i = 0 }
  :: d_step { bank_payee?payB, i -> to_payee!pay, i; i = 0 }
  od
}

active proctype Payee() {
  byte i;
end:
  do
  :: d_step { to_payee?promise, _ }
  :: d_step { to_payee?pay, i -> payments_seen = payments_seen | BIT(i); i = 0 }
  :: timeout -> assert(payments_seen == BIT(K) - 1); break
  od
}
