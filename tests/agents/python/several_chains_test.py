from scripted_chain import PATIENCE, ChainTest


class SeveralChains(ChainTest):
    def setUp(self):
        self.own, self.shop = self.new_chain(), self.new_chain()
        self.client = self.new_client(self.own.address)
        self.client.connect("shop", self.shop.address)

    def test_are_each_numbered_and_acknowledged_on_their_own(self):
        self.shop.deliver("a", 7)
        self.assertEqual(self.client.receive(PATIENCE).chain, "shop")
        self.own.deliver("b", 7)
        self.assertEqual(self.client.receive(PATIENCE).chain, "")
        self.assertEqual(self.shop.receive()["ack"], 7)
        self.client.send("c", "c")
        self.client.send("d", "c", chain="shop")
        self.assertEqual(self.own.receive(seq=1)["type"], "c")
        self.assertEqual(self.shop.receive(seq=1)["type"], "d")

    def test_one_is_acknowledged_only_once_the_other_has_stored_the_answer(self):
        self.own.deliver("request", 1)
        self.client.receive(PATIENCE)
        self.client.send("order", "c", chain="shop")
        received = self.meanwhile(self.client.receive)
        order = self.shop.receive()
        self.assertEqual(self.shop.receive(), order)
        self.assertTrue(self.own.is_silent())
        self.shop.acknowledge(order)
        self.assertEqual(self.own.receive()["ack"], 1)
        self.shop.deliver("last", 1)
        self.assertEqual(received.result().type, "last")

    def test_take_turns(self):
        for chain, name in ((self.own, ""), (self.shop, "shop")):
            self.client.send("marker", "c", chain=name)
            for seq in (1, 2, 3):
                chain.deliver("a", seq)
            chain.acknowledge(chain.receive())
        self.client.flush(PATIENCE)
        chains = [self.client.receive(0).chain for _ in range(6)]
        self.assertIn(chains, (["", "shop"] * 3, ["shop", ""] * 3))

    def test_need_names_and_addresses_of_their_own(self):
        self.assert_raises_code("misuse", self.client.connect, "shop", self.new_chain().address)
        self.assert_raises_code("misuse", self.client.connect, "b", self.shop.address)
        self.assert_raises_code("no-address", self.client.connect, "nowhere")
        self.assert_raises_code("bad-message", self.client.send, "a", "c", chain="b")
