//===- Watching.cpp - Asking the editor to watch files --------------------===//

#include "Watching.h"

using namespace llvm;
using namespace llvm::lsp;

namespace f16 {
namespace {

/// Not every file, or a build would send an event for each of its outputs.
/// Sources are here since they may be included too.
constexpr StringLiteral Patterns[] = {
    "**/*.{h,hh,hpp,hxx,cuh,inc,inl,ipp,tpp,tcc,def,hlsli,fxh}",
    "**/*.{c,cc,cpp,cxx,cu,hip,hlsl}", "**/compile_commands.json",
    "**/.clang-f16"};

} // namespace

bool fromJSON(const json::Value &Params, Capabilities &Result, json::Path) {
  const json::Object *Level = Params.getAsObject();
  for (StringRef Key : {"capabilities", "workspace", "didChangeWatchedFiles"})
    Level = Level ? Level->getObject(Key) : nullptr;
  Result.WatchesFiles =
      Level && Level->getBoolean("dynamicRegistration").value_or(false);
  return true;
}

void askToWatch(MessageHandler &Handler) {
  json::Array Watchers;
  for (StringRef Pattern : Patterns)
    Watchers.push_back(json::Object{{"globPattern", Pattern}});
  json::Object Registration{
      {"id", "files"},
      {"method", "workspace/didChangeWatchedFiles"},
      {"registerOptions", json::Object{{"watchers", std::move(Watchers)}}}};
  auto Send = Handler.outgoingRequest<json::Value, NoParams>(
      "client/registerCapability",
      [](const json::Value &, Expected<NoParams> Answer) {
        if (!Answer)
          Logger::error("the editor will not watch files: {0}",
                        toString(Answer.takeError()));
      });
  Send(json::Object{{"registrations", json::Array{std::move(Registration)}}},
       "watch");
}

} // namespace f16
