//===- Input.cpp - Well-formed messages from the editor -------------------===//

#include "Input.h"
#include "../BoundedJSON.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace llvm::lsp;

namespace f16 {
namespace {

constexpr StringLiteral LengthField = "Content-Length:";
constexpr size_t MaxHeaderBytes = 1024;

Expected<json::Value> parseMessage(StringRef Body) {
  Expected<json::Value> Message = parseBoundedJSON(Body);
  if (!Message)
    return make_error<LSPError>("the message is not valid JSON: " +
                                    toString(Message.takeError()),
                                ErrorCode::ParseError);
  const json::Object *Fields = Message->getAsObject();
  if (!Fields || Fields->getString("jsonrpc") != "2.0" ||
      (!Fields->getString("method") && !Fields->get("id")))
    return make_error<LSPError>("the message is not one of JSON-RPC 2.0",
                                ErrorCode::InvalidRequest);
  return Message;
}

} // namespace

LogicalResult Input::readStandardMessage(std::string &Body) {
  std::optional<uint64_t> Length = readHeader();
  if (!Length)
    return failure();
  // The search for the next header skips the body, be the length true or not.
  if (*Length > MaxMessageBytes) {
    Server.reject(nullptr, make_error<LSPError>(
                               formatv("the message is larger than {0} MiB",
                                       MaxMessageBytes >> 20),
                               ErrorCode::InvalidRequest));
    return failure();
  }
  while (Buffer.size() < *Length)
    if (!readMore())
      return failure();
  Body = Buffer.substr(0, *Length);
  Expected<json::Value> Message = parseMessage(Body);
  if (!Message) {
    // It stays in the buffer: if the length was too great, it holds the start
    // of the next message.
    Server.reject(nullptr, Message.takeError());
    return failure();
  }
  Buffer.erase(0, *Length);

  const json::Object &Fields = *Message->getAsObject();
  std::optional<StringRef> Method = Fields.getString("method");
  Error Refusal = Method ? Server.admit(*Method) : Error::success();
  if (!Refusal)
    return success();
  if (const json::Value *Id = Fields.get("id"))
    Server.reject(*Id, std::move(Refusal));
  else
    consumeError(std::move(Refusal));
  return failure();
}

std::optional<uint64_t> Input::readHeader() {
  while (true) {
    size_t Start = StringRef(Buffer).find_insensitive(LengthField);
    if (Start == StringRef::npos) {
      Buffer = StringRef(Buffer).take_back(LengthField.size()).str();
      if (!readMore())
        return std::nullopt;
      continue;
    }
    Buffer.erase(0, Start);
    StringRef Header = StringRef(Buffer).take_front(MaxHeaderBytes);
    size_t End = std::min(Header.find("\n\r\n"), Header.find("\n\n"));
    if (End == StringRef::npos && Header.size() < MaxHeaderBytes) {
      if (!readMore())
        return std::nullopt;
      continue;
    }
    StringRef Value = Header.drop_front(LengthField.size()).split('\n').first;
    uint64_t Length;
    if (End != StringRef::npos && !Value.trim().getAsInteger(10, Length)) {
      Buffer.erase(0, Header.find('\n', End + 1) + 1);
      return Length;
    }
    Buffer.erase(0, LengthField.size());
  }
}

bool Input::readMore() {
  Server.waitForInput();
  char Block[1 << 16];
  size_t Count = expectedToOptional(
                     sys::fs::readNativeFile(sys::fs::getStdinHandle(), Block))
                     .value_or(0);
  Buffer.append(Block, Count);
  Ended = Count == 0;
  return !Ended;
}

} // namespace f16
