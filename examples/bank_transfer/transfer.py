"""The bank's procedure `transfer`: it reads one call a line, and writes one answer a line.

A call can come twice, so the books hold each answer under the call's id. These books are in
memory; a real bank commits the id in the same transaction as the money.
"""
import json
import sys
from decimal import Decimal

balances: dict[str, Decimal] = {
    "DE89370400440532013000": Decimal("100.00"),
    "GB82WEST12345698765432": Decimal("0.00"),
}
answers: dict[str, dict[str, str]] = {}


def transfer(debit: str, credit: str, amount: Decimal, currency: str) -> dict[str, str]:
    if debit not in balances or credit not in balances:
        return {"error": "no such account"}
    if currency != "EUR" or amount <= 0:
        return {"error": "only positive amounts in EUR can be transferred"}
    if amount > balances[debit]:
        return {"error": "insufficient funds"}
    balances[debit] -= amount
    balances[credit] += amount
    print(f"bank: {amount} {currency} from {debit} to {credit}, leaving {balances[debit]}",
          file=sys.stderr)
    return {"result": f"TX-{len(answers) + 1:04}"}


for line in sys.stdin:
    call = json.loads(line, parse_float=Decimal, parse_int=Decimal)
    if call["id"] not in answers:
        answers[call["id"]] = transfer(*call["arguments"])
    print(json.dumps({"id": call["id"], **answers[call["id"]]}), flush=True)
