#include "chain_runtime/codec/link_frame.hpp"

#include "chain_runtime/codec/json_reader.hpp"
#include "support/json_builder.hpp"

namespace reparley {
namespace {

ObjectBuilder with_cursor(const Cursor& cursor) {
  ObjectBuilder out;
  out.add("seq", cursor.seq).add("mark", cursor.mark);
  return out;
}

Cursor read_cursor(const JsonReader& in) { return {in["seq"].number(), in["mark"].text()}; }

LinkFrame read_frame(const JsonReader& in) {
  LinkFrame frame{in["format"].number(), in["from"].text(), in["to"].text()};
  if (frame.format != LinkFrame::current_format) return frame;
  frame.lane = in["lane"].number();
  frame.store = in["store"].text();
  if (const auto known = in.find("peer_store")) frame.peer_store = known->text();
  frame.received = read_cursor(in["received"]);
  frame.acked = in["acked"].number();
  frame.hello = in["hello"].flag();
  if (const auto why = in.find("halted"))
    frame.halted = {(*why)["code"].text(), (*why)["message"].text()};
  frame.after = read_cursor(in["after"]);
  for (const JsonReader& parcel : in["parcels"].elements()) {
    frame.parcels.push_back({read_cursor(parcel), parcel["item"].json()});
    if (frame.parcels.back().cursor.seq != frame.after.seq + frame.parcels.size()) {
      in.fail({"bad-frame", "its parcels are not numbered in a row"});
    }
  }
  return frame;
}

}  // namespace

std::string encode(const LinkFrame& frame) {
  std::vector<Json> parcels;
  parcels.reserve(frame.parcels.size());
  for (const auto& [cursor, item] : frame.parcels) {
    parcels.push_back(with_cursor(cursor).add("item", item).build());
  }
  // Absent members are written as null, so that a reader finds each before it reaches the parcels.
  const auto& why = frame.halted;
  return ObjectBuilder()
      .add("format", frame.format)
      .add("from", frame.from)
      .add("to", frame.to)
      .add("lane", frame.lane)
      .add("store", frame.store)
      .add("peer_store", frame.peer_store ? Json::string(*frame.peer_store) : Json())
      .add("received", with_cursor(frame.received).build())
      .add("acked", frame.acked)
      .add("hello", frame.hello)
      .add("halted",
           why ? ObjectBuilder().add("code", why->code).add("message", why->message).build()
               : Json())
      .add("after", with_cursor(frame.after).build())
      .add("parcels", Json::list(parcels))
      .text();
}

Result<LinkFrame> decode_link_frame(std::string_view bytes) {
  const auto json = Json::parse(bytes, deepest_encoding);
  if (!json) return json.error();
  return JsonReader::read(*json, read_frame);
}

}  // namespace reparley
