from decimal import Decimal, localcontext

from reparley import Raw
from scripted_chain import PATIENCE, ChainTest


class Bodies(ChainTest):
    def setUp(self):
        self.chain = self.new_chain()
        self.client = self.new_client(self.chain.address)
        self.count = 0

    def received(self, body):
        self.chain.send(b'{ "type":"m", "b\\u006fdy" : %s ,"meta":{"k" :1.0}}' % body.encode())
        return self.client.receive(PATIENCE)

    def sent(self, *body):
        self.client.send("m", "c", *body)
        self.count += 1
        while f'"seq":{self.count},' not in (frame := self.chain.receive_text()):
            pass
        return frame.partition('"body":')[2][:-1]

    def test_numbers_survive_a_receive_and_a_send(self):
        for number in ("19.90", "-0.0", "0.00000001", "100", "9007199254740993", "1E+999999",
                       "0." + "123456789" * 9, "9" * 400, "9" * 5000):
            with self.subTest(number[:20]), localcontext() as context:
                context.prec = 2
                text = '{"z":[%s],"a":"é\\"}"}' % number
                self.assertEqual(self.sent(self.received(text).body), text)

    def test_no_number_is_read_as_a_float(self):
        message = self.received("[19.90, 7, 1e2]")
        self.assertEqual(repr(message.body), "[Decimal('19.90'), 7, Decimal('1E+2')]")
        self.assertEqual(repr(message.meta), "{'k': Decimal('1.0')}")

    def test_raw_text_travels_byte_for_byte(self):
        text = '{"b" : 1.9e1,\t"a":["\\u00e9}", -0]}'
        message = self.received(text)
        self.assertEqual((message.body_text, message.meta_text), (text, '{"k" :1.0}'))
        self.assertEqual(self.sent(Raw(message.body_text)), text)
        self.assertEqual(self.sent({"was": Raw(text)}), '{"was":%s}' % text)

    def test_values_of_python_become_json(self):
        self.assertEqual(self.sent(), "{}")
        self.assertEqual(self.sent(None), "null")
        self.assertEqual(self.sent("{}"), '"{}"')
        self.assertEqual(self.sent((True, 0.1, 10**5000)), "[true,0.1,1%s]" % ("0" * 5000))

    def test_a_number_past_decimal_can_still_be_passed_on_as_text(self):
        text = "1e" + "9" * 30
        message = self.received(text)
        self.assert_raises_code("limit", lambda: message.body)
        self.assertEqual(self.sent(Raw(message.body_text)), text)

    def test_refuses_what_could_never_pass_and_spends_no_number_on_it(self):
        cycle = []
        cycle.append(cycle)
        refused = {
            "bad-json": [float("nan"), Decimal("Infinity"), {1: 2}, {3}, b"x", "\ud800", Raw(""),
                         Raw("{"), Raw('1,"seq":9'), Raw("NaN"), Raw('{"a":1,"a":2}')],
            "limit": [cycle, Raw("[" * 129 + "]" * 129), Raw("[" * 100_000), "x" * 4 * 1024 * 1024]}
        for code, bodies in refused.items():
            for body in bodies:
                self.assert_raises_code(code, self.client.send, "m", "c", body)
        for names in (("", "c"), ("m", ""), ("m", 7), ("m", "\ud800")):
            self.assert_raises_code("bad-message", self.client.send, *names)
        self.assert_raises_code("limit", self.client.send, "m", "é" * 513)
        self.assert_raises_code("bad-message", self.client.send, "m", "c", meta=[])
        self.assertEqual(self.sent(Raw("[" * 128 + "]" * 128)).count("["), 128)

    def test_limits_can_be_set(self):
        client = self.new_client(self.new_chain().address, max_bytes=6, max_depth=1)
        client.send("m", "c", [10], meta={})
        self.assert_raises_code("limit", client.send, "m", "c", [100], meta={})
        self.assert_raises_code("limit", client.send, "m", "c", [Raw("[]")])
