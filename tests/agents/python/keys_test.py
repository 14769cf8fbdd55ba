import os
import traceback
from unittest import mock

import zmq

from reparley import Client
from scripted_chain import PATIENCE, ChainTest


class Keys(ChainTest):
    def setUp(self):
        self.chain_key, chain_secret = zmq.curve_keypair()
        self.public, self.secret = zmq.curve_keypair()
        self.chain = self.new_chain(chain_secret)
        self.keys = {"chain_key": self.chain_key, "secret_key": self.secret}

    def set(self, **variables):
        patch = mock.patch.dict(os.environ, variables)
        patch.start()
        self.addCleanup(patch.stop)

    def assert_let_in(self, client, chain=""):
        client.send("a", "c", chain=chain)
        self.assertEqual(self.chain.judge_key(True), self.public)
        self.chain.acknowledge(self.chain.receive(seq=1))
        client.flush(PATIENCE)

    def assert_refused(self, client, reason):
        error = self.error_of(client.receive, PATIENCE)
        self.assertEqual(error.code, "key-refused")
        self.assertIn(reason, str(error))
        self.assertNotIn(self.secret.decode(), str(error))

    def test_come_from_the_options_first(self):
        self.set(REPARLEY_CHAIN_KEY="not this", REPARLEY_AGENT_SECRET="nor this")
        self.assert_let_in(self.new_client(self.chain.address, **self.keys))

    def test_come_from_the_environment_as_a_file_held_them(self):
        self.set(REPARLEY_AGENT=self.chain.address,
                 REPARLEY_CHAIN_KEY=self.chain_key.decode() + "\r\n",
                 REPARLEY_AGENT_SECRET=f"\ufeff {self.secret.decode()}\n")
        self.assert_let_in(self.new_client())

    def test_of_a_further_chain_have_its_name(self):
        client = self.new_client(self.new_chain().address)
        self.set(REPARLEY_AGENT_MY_SHOP_2=self.chain.address,
                 REPARLEY_CHAIN_KEY_MY_SHOP_2=self.chain_key.decode(),
                 REPARLEY_AGENT_SECRET=self.secret.decode())
        client.connect("my-shop.2")
        self.assert_let_in(client, "my-shop.2")

    def test_of_one_chain_are_not_used_for_another(self):
        self.set(REPARLEY_CHAIN_KEY=self.chain_key.decode(),
                 REPARLEY_AGENT_SECRET=self.secret.decode())
        plain = self.new_chain()
        client = self.new_client(self.chain.address)
        client.connect("plain", plain.address)
        plain.deliver("a", 1)
        self.assertEqual(client.receive(PATIENCE).type, "a")
        self.assert_raises_code("no-address", client.connect, "secret")

    def test_must_be_two(self):
        for option, missing in (("chain_key", "AGENT_SECRET"), ("secret_key", "CHAIN_KEY")):
            error = self.error_of(Client, self.chain.address, **{option: self.keys[option]})
            self.assertEqual(error.code, "bad-key")
            self.assertIn("REPARLEY_" + missing, str(error))

    def test_that_are_malformed_are_not_quoted(self):
        most = self.secret[:35]
        for option in self.keys:
            for end in (b"", b"aaaaaa", b"aaaa~", b"#####", b"aaaa\xff", b"\0aaaa"):
                keys = self.keys | {option: most + end}
                error = self.error_of(Client, self.chain.address, **keys)
                self.assertEqual(error.code, "bad-key")
                self.assertIn(option, str(error))
                self.assertNotIn(most.decode(), "".join(traceback.format_exception(error)))

    def test_that_are_refused_are_an_error_and_lose_nothing(self):
        client = self.new_client(self.chain.address, **self.keys)
        client.send("a", "c")
        self.chain.judge_key(False)
        self.assert_refused(client, self.public.decode())
        flushed = self.meanwhile(client.flush)
        self.chain.judge_key(True)
        self.chain.acknowledge(self.chain.receive(seq=1))
        flushed.result()

    def test_of_another_chain_are_an_error(self):
        self.keys["chain_key"] = zmq.curve_keypair()[0]
        self.assert_refused(self.new_client(self.chain.address, **self.keys), "chain_key")

    def test_on_one_side_only_are_an_error(self):
        self.assert_refused(self.new_client(self.chain.address), "has no keys")
        self.assert_refused(self.new_client(self.new_chain().address, **self.keys), "not let in")
